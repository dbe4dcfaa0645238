/* A mission is a thing whose machine is in many states at once. Each state is one of its blocks. */
#ifndef RIFT_RUNTIME_WORLD_MISSION_H
#define RIFT_RUNTIME_WORLD_MISSION_H

#include "riftmod/mission.h"
#include "runtime/world/world.h"

typedef struct Place
{
	RiftName name;
	RiftVec3 position, facing;
	double radius;
	/* The next with the same name, or NULL. */
	const struct Place *twin;
} Place;

/* What has one of the world's names. */
typedef struct Named
{
	const Place *place;
	uint32_t place_count;
	uint16_t block;
} Named;

/* What a mission's definition adds to its machine. */
typedef struct Plot
{
	LIST_OF(Place) places;
	LIST_OF(Named) named;
	/* For each state: its Objective, Wait or End in the definition, or none. */
	RiftData *written;
} Plot;

/* Block 0 is the mission itself. It is done when won and failed when lost, and `marker` then names the ending. */
typedef struct Block
{
	Tick entered;
	double count, goal;
	RiftName marker;
	uint16_t next_queued;
	/* A RiftBlockStatus. */
	uint8_t status;
	/* A link has led here, and it has yet to begin. */
	bool is_wanted, is_queued;
} Block;

static inline Named named_in(const Plot *plot, RiftName name)
{
	return name && name < plot->named.count ? plot->named.items[name] : (Named){0};
}

/* Indexed by a transition's `timer`, which for a block's own comes after all those of the rules. */
static inline Tick *deadlines_of(const Thing *mission, uint16_t block)
{
	return mission->deadlines + (size_t)block * RIFT_BLOCK_TRANSITIONS;
}

static inline bool has_ended(const Thing *mission)
{
	return mission->blocks[0].status > RIFT_BLOCK_RUNNING;
}

/* mission_plot.c */
/* False after setting the world's error. */
bool rift_plot_read(RiftWorld *world, Kind *kind);
/* Of the places with this name. NULL if there is none. */
const Place *rift_nearest_place(const RiftWorld *world, Thing *mission, RiftName name);

/* mission_blocks.c */
void rift_blocks_play(Turn *turn);
void rift_blocks_deliver(Turn *turn, RiftName event, double value);
/* Any op from SET on. */
void rift_blocks_act(Turn *turn, const RiftMachineOp *op);
/* Adds to the variable `name`, or with an id `name(id)`, if the mission has it. */
void rift_counter_add(const RiftWorld *world, Thing *mission, const char *name, const char *id, double amount);

#endif
