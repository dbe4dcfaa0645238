# Templates borrow their items and scenarios from the example, so that each is kept once.
BORROWED_FILES := $(shell find examples/arsenal -name build -prune -o -type f -print 2>/dev/null)
BUILTIN_FILES := $(sort $(BUILTIN_FILES) $(BORROWED_FILES))
$(B)/generated/builtin.c: $(BORROWED_FILES)
