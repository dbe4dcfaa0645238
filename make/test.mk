.PHONY: test test-programs

UNIT_TESTS := $(patsubst tests/unit/%.c,$(B)/tests/%,$(wildcard tests/unit/test_*$(ONLY)*.c))
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))

test:
	@sh scripts/packages.sh build test
	@$(SUBMAKE) FLAVOUR=sanitize test-programs
	@$(PYTHON) tests/run.py build/sanitize $(ONLY)

# Other files in make/ add what their tests need to this target.
test-programs: all $(UNIT_TESTS)

$(B)/obj/tests/%.o: INCLUDES += -Itests
$(B)/obj/tests/%.o: WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)

$(B)/tests/%: $(B)/obj/tests/unit/%.o $(TEST_SUPPORT) $(SDK)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lcmocka $(LIBS)

# Under real caps on memory and time, which the sanitizers would not fit in.
.PHONY: test-limits
test-limits: all $(B)/tests/faults.so
	@EVERY_WRITE=1 $(PYTHON) tests/run.py $(B) limits faults

# The tests of whatever starts threads or shares objects between them, under ThreadSanitizer.
.PHONY: test-threads
THREAD_TESTS := $(or $(ONLY),acoustics bake_report bake_stages build check editor_items fmt frozen item_files live lsp manual \
	map_scenery pack riftbreaker town)
test-threads:
	@sh scripts/packages.sh build test
	@$(SUBMAKE) FLAVOUR=threads all $(addprefix build/threads/,walk tests/live_client) $(patsubst tests/unit/%.c,build/threads/tests/%, \
		$(wildcard $(THREAD_TESTS:%=tests/unit/test_*%*.c)))
	@$(PYTHON) tests/run.py build/threads $(THREAD_TESTS)
