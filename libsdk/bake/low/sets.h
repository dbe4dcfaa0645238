/* Two ways to sort indices into sets. */
#ifndef RIFT_BAKE_LOW_SETS_H
#define RIFT_BAKE_LOW_SETS_H

#include "base/memory.h"

/* Sets that can be joined, each known by its least member. They start with one member each. */
uint32_t rift_set_find(uint32_t *parents, size_t member);
void rift_set_join(uint32_t *parents, size_t a, size_t b);
uint32_t *rift_sets_make(size_t count, RiftArena *arena);

/* The indices of `keys`, grouped: those with key k are members[starts[k]] up to members[starts[k + 1]]. */
typedef struct RiftGroups
{
	uint32_t *starts, *members;
} RiftGroups;

RiftGroups rift_groups_make(const uint32_t *keys, size_t count, size_t key_count, RiftArena *arena);

#endif
