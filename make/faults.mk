# What tests/cli/test_faults.py preloads into the program, to kill it or fill its disk at each write in turn.
ifneq ($(FLAVOUR),windows)
test-programs: $(B)/tests/faults.so
$(B)/tests/faults.so: tests/cli/faults.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -O1 -Wall -Wextra -shared -fPIC -o $@ $< -ldl
endif
