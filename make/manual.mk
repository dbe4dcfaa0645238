# The shells' completion scripts, and the style and scripts of the site that `schema docs` writes.
MANUAL_FILES := $(wildcard cli/completions/* libsdk/manual/site/*)
BUILTIN_FILES := $(sort $(BUILTIN_FILES) $(MANUAL_FILES))
$(B)/generated/builtin.c: $(MANUAL_FILES)
