.PHONY: bench bench-programs

bench:
	@sh scripts/packages.sh build bench
	@$(SUBMAKE) bench-programs
	@for script in $(sort $(wildcard tests/bench/bench_*$(ONLY)*.py)); do $(PYTHON) $$script || exit 1; done

# Other files in make/ add what their benchmarks need to this target.
bench-programs: all
