#include "bake/low/sets.h"

uint32_t *rift_sets_make(size_t count, RiftArena *arena)
{
	uint32_t *parents = RIFT_NEW_RAW(arena, uint32_t, count);
	for (size_t i = 0; i < count; i++)
		parents[i] = (uint32_t)i;
	return parents;
}

uint32_t rift_set_find(uint32_t *parents, size_t member)
{
	while (parents[member] != member)
		member = parents[member] = parents[parents[member]];
	return (uint32_t)member;
}

void rift_set_join(uint32_t *parents, size_t a, size_t b)
{
	uint32_t first = rift_set_find(parents, a), second = rift_set_find(parents, b);
	parents[RIFT_MAX(first, second)] = RIFT_MIN(first, second);
}

RiftGroups rift_groups_make(const uint32_t *keys, size_t count, size_t key_count, RiftArena *arena)
{
	RiftGroups groups = {RIFT_NEW(arena, uint32_t, key_count + 2), RIFT_NEW_RAW(arena, uint32_t, count)};
	for (size_t i = 0; i < count; i++)
		groups.starts[keys[i] + 2]++;
	for (size_t key = 0; key < key_count; key++)
		groups.starts[key + 2] += groups.starts[key + 1];
	for (size_t i = 0; i < count; i++)
		groups.members[groups.starts[keys[i] + 1]++] = (uint32_t)i;
	return groups;
}
