/* A behaviour's tables once they have been checked and copied. Nothing that plays them checks again. */
#ifndef RIFT_RUNTIME_WORLD_MACHINE_H
#define RIFT_RUNTIME_WORLD_MACHINE_H

#include "format/machine.h"
#include "riftmod/runtime.h"

typedef struct Transition
{
	/* 0 for one that is looked at without an event. */
	RiftName event;
	uint16_t to;
	/* Which of an item's deadlines it waits for, or none. */
	uint16_t timer;
	RiftMachineCode after, guard, action;
	/* Its guard reads what changes by itself, so an item that waits for it cannot sleep. */
	bool is_restless;
} Transition;

typedef struct State
{
	const Transition *transitions, *end;
	RiftMachineCode enter, during, exit;
	/* With those of state 0, which come first. */
	uint16_t timer_count;
	RiftName name;
	/* The most work that one step in it can be, with the rules of state 0 unless it is a mission's. */
	uint32_t weight;
	/* NULL unless its items can take their turns together. */
	struct Batch *batch;
} State;

typedef struct Machine
{
	RiftMachineHeader counts;
	double *constants;
	RiftMachineOp *ops;
	State *states;
	/* The world's name for each of the tables' own. */
	RiftName *names;
	uint16_t *stats;
	RiftMachineVariable *variables;
	/* The most that any state has. */
	uint16_t timer_count;
	/* Some action of it throws, drops or sticks the item. */
	bool moves_item;
	bool is_mission;
} Machine;

/* A size of 0 gives a machine that does nothing. `id` is for messages. */
bool rift_machine_load(RiftWorld *world, const char *id, const void *bytes, size_t size, Machine *machine);

#endif
