# The item editor's page.
EDITOR_FILES := $(wildcard libsdk/servers/editor/page/*)
BUILTIN_FILES := $(sort $(BUILTIN_FILES) $(EDITOR_FILES))
$(B)/generated/builtin.c: $(EDITOR_FILES)
