# make SDK=FOLDER    builds the content and the client, and runs it. FOLDER is riftmod's source, after `make` there.
SDK ?= ../riftmod
SDK_BUILD ?= $(SDK)/build
RIFTMOD = "$(SDK_BUILD)/riftmod"

.PHONY: run
run: build/client
	$(RIFTMOD) build
	build/client build

build/frontier.h: $(wildcard schemas/*)
	$(RIFTMOD) schema export -o $@

build/client: client/main.c build/frontier.h
	$(CC) $(CFLAGS) -Ibuild -I"$(SDK)/libsdk/include" -o $@ $< "$(SDK_BUILD)/libriftmod.a" -lmeshoptimizer -lm
