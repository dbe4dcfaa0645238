/* An open map: its shards, and their cells as one list. */
#ifndef RIFT_RUNTIME_MAP_MAP_H
#define RIFT_RUNTIME_MAP_MAP_H

#include "runtime/map/cell.h"

typedef struct RiftCellEntry
{
	uint64_t key;
	const RiftMapCellRecord *record;
	const RiftMapShard *shard;
} RiftCellEntry;

struct RiftMap
{
	const RiftAllocator *allocator;
	RiftMapInfo info;
	RiftMapShard *shards;
	uint32_t shard_count;
	/* By key. A cell's number is its place here. */
	RiftCellEntry *cells;
	/* A binary tree around runs of cells, for search.c. The children of box n are 2n and 2n + 1. */
	RiftBounds *boxes;
	size_t leaf_count;
};

/* The number of the first cell whose key is at least `key`, or the number of cells. */
uint32_t rift_map_first_cell_from(const RiftMap *map, uint64_t key);

/* The section of another kind that goes with the map in one of its shards. NULL if there is none. */
static inline const RiftSection *rift_map_companion(const RiftMap *map, uint32_t shard, uint32_t kind)
{
	const RiftSection *own = map->shards[shard].section;
	return rift_section_find(own->bundle, kind, own->entry.key);
}

/* Unless `number` is below `count`, sets RIFT_ERROR_BAD_ARGUMENT and gives false. */
bool rift_map_has(const char *what, uint32_t number, uint64_t count, RiftError *error);
bool rift_map_read_cell(const RiftMap *map, uint32_t number, RiftCellData *cell, RiftError *error);

#endif
