.PHONY: fuzz fuzzers

FUZZ_SECONDS ?= 600
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/fuzz_*$(ONLY)*.c)))

# tests/fuzz/fuzz_NAME.c starts from the files in tests/fuzz/seeds/NAME, where there are any.
fuzz:
	@sh scripts/packages.sh build fuzz
	@$(SUBMAKE) FLAVOUR=fuzz CC=clang fuzzers
	@for name in $(FUZZERS:fuzz_%=%); do \
		mkdir -p build/fuzz/corpus/$$name && \
		build/fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=build/fuzz/$$name- build/fuzz/corpus/$$name \
			$$(find tests/fuzz -type d -path "tests/fuzz/seeds/$$name") || exit 1; \
	done

fuzzers: $(FUZZERS:%=$(B)/%)

$(B)/fuzz_%: $(B)/obj/tests/fuzz/fuzz_%.o $(SDK)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)
