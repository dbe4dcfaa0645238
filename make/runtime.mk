# The library that a game links: static and shared, with only the public calls visible.
.PHONY: runtime

RUNTIME_SOURCES := $(call sources,libsdk/runtime libsdk/format libsdk/geom libsdk/base/os_*.c)
RUNTIME_OBJECTS := $(call objects,$(RUNTIME_SOURCES))
RUNTIME := $(B)/libriftmod.a

ifeq ($(FLAVOUR),windows)
# Whatever links an object that is marked for export would export it too, so the DLL has objects of its own.
SHARED_OBJECTS := $(RUNTIME_SOURCES:%.c=$(B)/obj/dll/%.o) $(B)/obj/resources-dll.o
RUNTIME_SHARED := $(B)/riftmod.dll
RUNTIME_LIBS := -static -L$(WINDOWS_LIBRARIES)/lib -lmeshoptimizer -lstdc++
SHARED_FLAGS := -s -Wl,--no-insert-timestamp,--out-implib,$(B)/libriftmod.dll.a,--output-def,$(B)/riftmod.def

$(B)/obj/dll/%.o: %.c
	@mkdir -p $(@D)
	@$(COMPILE) -DRIFT_BUILD_SHARED -MMD -MP -c -o $@ $<
else
SHARED_OBJECTS := $(RUNTIME_OBJECTS)
RUNTIME_SHARED := $(B)/libriftmod.so
RUNTIME_LIBS := -lmeshoptimizer -lm
SONAME := libriftmod.so.$(firstword $(subst ., ,$(VERSION)))
# A sanitizer's own symbols come from the program, so only a plain build can insist that none is missing.
SHARED_FLAGS := -Wl,-soname,$(SONAME) $(if $(filter release,$(FLAVOUR)),-z defs)

$(RUNTIME_OBJECTS): LANGUAGE += -DRIFT_BUILD_SHARED -fPIC -fvisibility=hidden -fno-semantic-interposition
$(RUNTIME_OBJECTS): make/runtime.mk

all runtime: $(B)/$(SONAME)
$(B)/$(SONAME): | $(RUNTIME_SHARED)
	@ln -sf libriftmod.so $@
endif

all runtime: $(RUNTIME) $(RUNTIME_SHARED)

$(RUNTIME): $(RUNTIME_OBJECTS) $(B)/generated/sources.list
	@rm -f $@
	@$(AR) rcs $@ $(RUNTIME_OBJECTS)

$(RUNTIME_SHARED): $(SHARED_OBJECTS) $(B)/generated/sources.list
	@echo "LINK $@"
	@$(LINK) -shared $(SHARED_FLAGS) -o $@ $(SHARED_OBJECTS) $(RUNTIME_LIBS)

# `riftmod schema export` writes these after the accessors that it generates.
BUILTIN_FILES := $(sort $(BUILTIN_FILES) $(wildcard bindings/*.cs))
$(B)/generated/builtin.c: $(wildcard bindings/*.cs)

.PHONY: bindings
bindings:
	$(PYTHON) scripts/csharp-natives.py libsdk/include/riftmod > bindings/Native.cs

bench-programs: $(B)/bench/lookups
$(B)/bench/lookups: $(B)/obj/tests/bench/lookups.o $(RUNTIME)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lsqlite3 $(RUNTIME_LIBS)

# Mono loads the plain library, since it cannot load one that was built with sanitizers.
.PHONY: plain-runtime
ifeq ($(FLAVOUR),sanitize)
test-programs: $(if $(findstring $(ONLY),export)$(if $(ONLY),,all),plain-runtime)
plain-runtime:
	@$(MAKE) --no-print-directory FLAVOUR=release runtime
endif

test-programs windows-test-programs: $(B)/tests/live_client$(EXE)
$(B)/tests/live_client$(EXE): $(B)/obj/tests/cli/live_client.o $(RUNTIME)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(RUNTIME_LIBS)
