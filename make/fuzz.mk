.PHONY: fuzz fuzzers

FUZZ_SECONDS ?= 600
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/fuzz_*$(ONLY)*.c)))

# As many run at once as there are JOBS.
fuzz:
	@sh scripts/packages.sh build fuzz
	@$(SUBMAKE) FLAVOUR=fuzz CC=clang fuzzers
	@$(SUBMAKE) --keep-going --output-sync $(FUZZERS:fuzz_%=run-fuzzer-%)

# tests/fuzz/fuzz_NAME.c starts from the files in tests/fuzz/seeds/NAME, where there are any.
run-fuzzer-%:
	@echo "FUZZ $*"
	@mkdir -p build/fuzz/corpus/$*
	@build/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
		-artifact_prefix=build/fuzz/$*- build/fuzz/corpus/$* $(wildcard tests/fuzz/seeds/$*)

fuzzers: $(FUZZERS:%=$(B)/%)

$(B)/fuzz_%: $(B)/obj/tests/fuzz/fuzz_%.o $(SDK)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)
