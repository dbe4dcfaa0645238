.PHONY: lint format tidy

C_FILES := $(sort $(shell find $(wildcard cli libsdk tests examples templates) -name build -prune -o -name '*.[ch]' -print))
# FILES=... narrows these targets to some files.
FILES ?= $(C_FILES)
TIDY_STAMPS := $(patsubst %.c,$(B)/tidy/%.ok,$(filter %.c,$(FILES)))
TIDY_FLAGS = $(LANGUAGE) $(INCLUDES) -Itests

format:
	@clang-format -i $(FILES)

lint:
	@clang-format --dry-run -Werror $(FILES)
	@$(SUBMAKE) -k tidy

tidy: $(TIDY_STAMPS)

$(B)/tidy/%_windows.ok: TIDY_FLAGS += --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include

# The template's client includes the accessors that riftmod writes for its game.
$(B)/tidy/templates/game/client/main.ok: $(B)/generated/frontier.h
$(B)/generated/frontier.h: $(PROGRAM)
	@$(PROGRAM) new game $(B)/generated/game > /dev/null
	@cd $(B)/generated/game && ../../riftmod schema export -o ../frontier.h > /dev/null
	@rm -r $(B)/generated/game

$(B)/tidy/%.ok: %.c .clang-tidy | $(B)/generated/commands.h
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@$(CC) -MM -MG -MP -MT $@ -MF $(@:.ok=.d) $(INCLUDES) -Itests $<
	@mv $@.log $@

-include $(TIDY_STAMPS:.ok=.d)
