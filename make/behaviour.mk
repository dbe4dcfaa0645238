bench-programs: $(B)/bench/behaviours
$(B)/bench/behaviours: $(B)/obj/tests/bench/behaviours.o $(SDK)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)
