/* Checks what an item does, and compiles its `Behaviour` block to the tables of format/machine.h. */
#ifndef RIFT_BEHAVIOUR_BEHAVIOUR_H
#define RIFT_BEHAVIOUR_BEHAVIOUR_H

#include "resolve/merge.h"
#include "schema/schema.h"

typedef struct RiftBehaviourOptions
{
	const RiftSchema *schema;
	/* For an id that `spawn` writes without one. */
	RiftStr own_namespace;
	/* Whether a full id is defined, or may be in a mod that this one depends on. NULL takes any. */
	bool (*is_defined)(void *context, RiftStr id);
	/* For one that is not: a defined id that is close to it, or nothing. */
	RiftStr (*nearest_id)(void *context, RiftStr id);
	void *context;
} RiftBehaviourOptions;

/* Remembers the machines that it has compiled. One thread uses it at a time, so make one for each worker. */
typedef struct RiftBehaviours RiftBehaviours;

/* It, and the tables that it gives, live in `arena`. */
RiftBehaviours *rift_behaviours_create(RiftArena *arena, const RiftBehaviourOptions *options, RiftTask *task);

/*
 * For every item that is not abstract, after inheritance: also checks its points, slots, modifiers and animations.
 * Gives the tables, which are empty after an error or for an item with no behaviour. Equal behaviours give equal bytes,
 * mostly at the same address. The item's nodes must last as long as `behaviours`.
 */
RiftStr rift_behaviour_compile(RiftBehaviours *behaviours, const RiftMerged *item);

/* The name of each action that every game has, from index 0. NULL past the last. */
const char *rift_builtin_action(size_t index);

#endif
