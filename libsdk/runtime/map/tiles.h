/* A tile map's layout at runtime. */
#ifndef RIFT_RUNTIME_MAP_TILES_H
#define RIFT_RUNTIME_MAP_TILES_H

#include "format/tiles.h"
#include "riftmod/tiles.h"
#include "runtime/section.h"

struct RiftTiles
{
	const RiftAllocator *allocator;
	RiftTilesInfo info;
	const RiftTileRecord *cells;
	uint32_t name_count;
	const uint32_t *name_offsets;
	const char *names;
};

/* Fills in all but the allocator, and checks all of it. */
bool rift_tiles_read(RiftTiles *tiles, const RiftSection *section, RiftError *error);

#endif
