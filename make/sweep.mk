bench-programs: $(B)/bench/calls

$(B)/bench/calls: $(call objects,$(wildcard tests/bench/sweep/*.c)) $(B)/libriftmod.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)
