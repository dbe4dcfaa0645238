bench-programs: $(B)/bench/sound_rays $(B)/bench/sound_calls

# The linker leads the bake's rays through the benchmark, which keeps them.
$(B)/bench/sound_rays: $(B)/obj/tests/bench/sound_rays.o $(SDK)
	@mkdir -p $(@D)
	@$(LINK) -Wl,--wrap=rift_ray_scene_cast_within,--wrap=rift_ray_scene_cast_batch -o $@ $^ -lembree3 $(LIBS)

$(B)/bench/sound_calls: $(B)/obj/tests/bench/sound_calls.o $(B)/libriftmod.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)
