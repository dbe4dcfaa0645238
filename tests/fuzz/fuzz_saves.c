/* The first byte picks an example, and the rest is a saved world or item. What is restored must play and save again. */
#include "pipeline/mount.h"
#include "riftmod/mission.h"
#include "scenario/range.h"
#include "support/fuzz_files.h"

#define MOST_ITEMS 8

static void play(RiftWorld *world)
{
	static const char *const inputs[] = {"trigger", "use", "reload"};
	for (uint32_t tick = 0; tick < 3 * MOST_ITEMS; tick++)
	{
		RiftEvent events[8];
		RiftItemId item = {tick % MOST_ITEMS, 1};
		rift_item_send(world, item, inputs[tick % RIFT_COUNT(inputs)]);
		rift_world_tick(world, events, RIFT_COUNT(events));
		rift_item_models(world, item, &(RiftItemModel){0}, 1);
		rift_mission_objectives(world, item, &(RiftObjective){0}, 1);
		if (tick % 5 == 4)
			rift_item_remove(world, item);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const examples[] = {"examples/arsenal", "examples/cave"};
	static RiftMods *mods[RIFT_COUNT(examples)];
	static RiftTask lasting = {.jobs = 1};
	RiftStr input = {(const char *)data, size};
	size_t example = take_choice(&input, RIFT_COUNT(examples));
	if (!mods[example])
		mods[example] = rift_project_mount(examples[example], &lasting);
	RiftRange range;
	if (!rift_range_open(&range, mods[example], (RiftWorldDef){.max_projectiles = 16, .max_waiting_events = 16}, NULL))
		abort();
	range.planes.items = &(RiftPlane){{0, -0.5, 0}, {0, 1, 0}};
	range.planes.count = 1;
	if (rift_world_restore(range.world, input.data, input.size) ||
	    rift_item_restore(range.world, input.data, input.size).generation)
		play(range.world);
	if (!rift_world_reload(range.world, mods[example]))
		abort();
	rift_world_destroy(range.world);
	return 0;
}
