# make            the program and the runtime, optimised, in build/
# make demo       build the example town and walk through it
# make play       walk through it in a window
# make test       every test, under ASan and UBSan (ONLY=word picks some)
# make bench      riftmod beside its peers (ONLY=word picks some)
# make lint       clang-format and clang-tidy; `make format` mends the layout
# make lint-js    ESLint and tsc
# make fuzz       each fuzzer for FUZZ_SECONDS
# make windows    build/windows/riftmod.exe; `make test-windows` tests it under Wine
# make install    into PREFIX; `make dist` makes the packages, and `make test-dist` tries them

VERSION := $(shell sed -n 's/.*RIFT_VERSION "\(.*\)"/\1/p' libsdk/base/version.h)

# One set of rules serves each flavour of build, in a folder of its own.
FLAVOUR ?= release
B := $(if $(filter release,$(FLAVOUR)),build,build/$(FLAVOUR))
PYTHON ?= python3
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
FLAGS_release := -O2 -g -DNDEBUG
FLAGS_sanitize := -O1 -g $(SANITIZERS)
FLAGS_threads := -O1 -g -fsanitize=thread
FLAGS_fuzz := -O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link
FLAGS_windows := -O2 -DNDEBUG

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef -Wwrite-strings -Wno-overlength-strings $(if $(WERROR),-Werror)
# Fused multiply-add rounds differently, and the same sources must give the same bytes on every machine.
LANGUAGE := -std=c11 -ffp-contract=off -fno-math-errno

WINDOWS_LIBRARIES ?= build/windows-libraries
ifeq ($(FLAVOUR),windows)
include make/windows-toolchain.mk
else
OTHER_SYSTEM := windows
PACKAGES := libcjson libxml-2.0 lua5.4 libzip libdeflate stb libutf8proc libcmark libmicrohttpd zlib
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lmeshoptimizer -lm -pthread
endif

INCLUDES := -Ilibsdk -Ilibsdk/include -I$(B)/generated $(PACKAGE_FLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(FLAGS_$(FLAVOUR)) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(FLAGS_$(FLAVOUR)) $(LDFLAGS)

sources = $(filter-out %_$(OTHER_SYSTEM).c,$(sort $(shell find $(1) -name '*.c')))
objects = $(patsubst %.c,$(B)/obj/%.o,$(1))
SDK_OBJECTS := $(call objects,$(call sources,libsdk) $(B)/generated/builtin.c)
CLI_OBJECTS := $(call objects,$(call sources,cli))
PROGRAM := $(B)/riftmod$(EXE)
SDK := $(B)/libriftmod-sdk.a

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean FORCE

all: $(PROGRAM)

# From the objects and not the archive, which would hide a name that two files define.
$(PROGRAM): $(CLI_OBJECTS) $(SDK_OBJECTS) $(B)/generated/sources.list
	@echo "LINK $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(LIBS)

$(SDK): $(SDK_OBJECTS) $(B)/generated/sources.list
	@rm -f $@
	@$(AR) rcs $@ $(SDK_OBJECTS)

$(B)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# A list is rewritten only when it differs, so that adding or deleting a file rebuilds what it is part of.
write_list = @mkdir -p $(@D); printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) > $@

$(B)/generated/sources.list: FORCE
	$(call write_list,$(SDK_OBJECTS))

BUILTIN_FILES := $(sort $(shell find schemas templates -name build -prune -o -type f -print 2>/dev/null))
$(B)/generated/builtin.list: FORCE
	$(call write_list,$(BUILTIN_FILES))

$(B)/generated/builtin.c: $(B)/generated/builtin.list $(BUILTIN_FILES) scripts/embed.sh
	@sh scripts/embed.sh $(BUILTIN_FILES) > $@

COMMANDS := $(sort $(basename $(notdir $(wildcard cli/commands/*.c))))
$(B)/generated/commands.h: FORCE
	$(call write_list,$(patsubst %,'COMMAND(%)',$(COMMANDS)))
$(B)/obj/cli/main.o: $(B)/generated/commands.h

clean:
	rm -rf build

include $(sort $(filter-out make/windows-toolchain.mk,$(wildcard make/*.mk)))
-include $(shell find $(B)/obj -name '*.d' 2>/dev/null)
