# make               builds the content and the client with an installed riftmod, and runs it.
# make SDK=FOLDER    does so with riftmod's source, after `make` there.
ifdef SDK
SDK_BUILD ?= $(SDK)/build
RIFTMOD = "$(SDK_BUILD)/riftmod"
RUNTIME = -I"$(SDK)/libsdk/include" "$(SDK_BUILD)/libriftmod.a" -lmeshoptimizer -lm
else
RIFTMOD = riftmod
RUNTIME = $(shell pkg-config --cflags --libs --static riftmod | sed s/-lriftmod/-l:libriftmod.a/)
endif

.PHONY: run
run: build/client
	$(RIFTMOD) build
	build/client build

build/frontier.h: $(wildcard schemas/*)
	$(RIFTMOD) schema export -o $@

build/client: client/main.c build/frontier.h
	$(CC) $(CFLAGS) -Ibuild -o $@ $< $(RUNTIME)
