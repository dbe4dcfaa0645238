# Read in place of the native settings when FLAVOUR is windows.
TARGET := x86_64-w64-mingw32
override CC := $(TARGET)-gcc
override AR := $(TARGET)-ar
EXE := .exe
OTHER_SYSTEM := posix
# MinGW's isfinite and isnan set this warning off on every double.
WARNINGS += -Wno-float-conversion

PACKAGE_FLAGS := $(addprefix -isystem $(WINDOWS_LIBRARIES)/include,/ /cjson /libxml2 /stb) \
	-D__USE_MINGW_ANSI_STDIO=1 -DCJSON_HIDE_SYMBOLS -DLIBXML_STATIC -DUTF8PROC_STATIC -DZIP_STATIC -DCMARK_STATIC_DEFINE
LIBS := -static -s -Wl,--gc-sections,--stack,8388608,--no-insert-timestamp -L$(WINDOWS_LIBRARIES)/lib \
	-lcjson -lxml2 -llua -lzip -lz -ldeflate -lstb -lutf8proc -lcmark -lmicrohttpd -lmeshoptimizer -lstdc++ \
	-lbcrypt -lws2_32 -lshell32
