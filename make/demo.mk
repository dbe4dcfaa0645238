# The example clients, which link only the runtime. `make client` builds the one with a window, and `make play` runs it.
.PHONY: demo client play

WALK := $(B)/walk$(EXE)
CLIENT := $(B)/client$(EXE)
CLIENT_PACKAGES := sdl2 epoxy stb
HAS_CLIENT_PACKAGES := $(shell $(PKG_CONFIG) --exists $(CLIENT_PACKAGES) 2>/dev/null && echo yes)
CLIENT_FLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(CLIENT_PACKAGES)))

demo:
	@sh scripts/packages.sh build
	@$(SUBMAKE) all $(WALK)
	$(PROGRAM) build examples/town -o $(B)/mods/town.rift
	$(WALK) $(B)/mods/town.rift

client:
	@sh scripts/packages.sh build client
	@$(SUBMAKE) all $(CLIENT)

# MAP is town, cave or tile-city. Each has a folder of mods of its own, in which it is the only map.
MAP ?= town
PLAYED := $(B)/mods$(if $(filter town,$(MAP)),,-$(MAP))
play: client
	$(PROGRAM) build examples/$(MAP) -o $(PLAYED)/$(MAP).rift
	$(PROGRAM) build examples/arsenal -o $(PLAYED)/arsenal.rift
	$(CLIENT) $(PLAYED)

$(WALK): $(call objects,examples/walk/walk.c) $(B)/libriftmod.a
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(LIBS)

$(B)/obj/examples/client/%.o: INCLUDES = -Ilibsdk/include $(CLIENT_FLAGS)
$(B)/tidy/examples/client/%.ok: INCLUDES = -Ilibsdk/include $(CLIENT_FLAGS)

$(CLIENT): $(call objects,$(call sources,examples/client)) $(B)/libriftmod.a
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs $(CLIENT_PACKAGES)) -lmeshoptimizer -lm

test-programs windows-test-programs: $(WALK)
ifneq ($(FLAVOUR),windows)
test-programs: $(if $(HAS_CLIENT_PACKAGES),$(CLIENT))
endif
