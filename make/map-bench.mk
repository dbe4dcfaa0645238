bench-programs: $(B)/bench/map_calls

$(B)/bench/map_calls: $(B)/obj/tests/bench/map_calls.o $(B)/libriftmod.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)
