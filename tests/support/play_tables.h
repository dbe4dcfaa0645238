/* Plays a behaviour's or a mission's tables on a gun among a few targets, with no bundle. */
#ifndef RIFT_TESTS_PLAY_TABLES_H
#define RIFT_TESTS_PLAY_TABLES_H

#include "runtime/world/mission.h"
#include "scenario/range.h"

#include <stdlib.h>

static inline RiftItemId spawn_with_machine(RiftWorld *world, Kind *kind)
{
	static double stats[STAT_COUNT + RIFT_MACHINE_MAX_VARIABLES];
	kind->stats = memcpy(stats, kind->stats, STAT_COUNT * sizeof(double));
	kind->stat_count = STAT_COUNT + (size_t)kind->machine.counts.stat_count;
	kind->has_magazine = kind->has_projectile = kind->projectiles_explode = true;
	stats[STAT_MAGAZINE_SIZE] = stats[STAT_MAX_HEALTH] = stats[STAT_DAMAGE] = stats[STAT_SPREAD] = 5;
	stats[STAT_BLAST_RADIUS] = stats[STAT_BLAST_DAMAGE] = stats[STAT_HEAT] = stats[STAT_KICK] = 2;
	Thing *thing = rift_thing_create(world, kind, NULL);
	rift_thing_fill(world, thing);
	return thing->id;
}

/* Whether the runtime took them. */
static inline bool play_tables(const void *bytes, size_t size)
{
	RiftMods *mods = rift_mods_mount(NULL, 0, NULL, NULL);
	RiftRange range;
	if (!rift_range_open(&range, mods, (RiftWorldDef){.max_projectiles = 16, .max_waiting_events = 16}, NULL))
		abort();
	RiftWorld *world = range.world;
	RiftBall target = {rift_body_spawn(world, &(RiftBodyDef){.health = 20, .stagger = 3}), 0.5};
	range.balls.items = &target;
	range.planes.items = &(RiftPlane){{0, -0.5, 0}, {0, 1, 0}};
	range.balls.count = range.planes.count = 1;
	rift_item_place(world, target.item, (RiftXyz){0, 0, 1}, (RiftXyz){0});
	rift_item_set(world, target.item, "team", 2);
	Kind kind = *rift_kind_find(world, "");
	bool is_taken = rift_machine_load(world, "fuzzed", bytes, size, &kind.machine) &&
	                (!kind.machine.is_mission || rift_plot_read(world, &kind));
	RiftItemId gun = is_taken ? spawn_with_machine(world, &kind) : NO_ITEM;
	for (size_t tick = 0; is_taken && tick < 24; tick++)
	{
		RiftEvent events[8];
		rift_item_signal(world, gun, (RiftName)(world->names.count - tick % 8), (double)tick);
		rift_world_tick(world, events, 8);
		rift_mission_objectives(world, gun, &(RiftObjective){0}, 1);
		rift_mission_info(world, gun, &(RiftMissionInfo){0});
	}
	if (!rift_world_reload(world, mods))
		abort();
	rift_world_destroy(world);
	rift_mods_close(mods);
	return is_taken;
}

#endif
