/* Checking all of one bundle's section of a map, which may be a shard. */
#ifndef RIFT_RUNTIME_MAP_VERIFY_H
#define RIFT_RUNTIME_MAP_VERIFY_H

#include "format/map.h"
#include "runtime/section.h"

typedef struct RiftMapLayerTotals
{
	/* The triangles are those of both. */
	uint64_t meshes, instances, triangles;
} RiftMapLayerTotals;

typedef struct RiftMapTotals
{
	const char *name;
	/* With the grid, and the number of cells, models, materials, images and nodes. */
	const RiftMapHeader *header;
	uint64_t objects;
	RiftMapLayerTotals layers[RIFT_MAP_LAYER_COUNT];
} RiftMapTotals;

/* After a true result, nothing in the section will be found damaged. The cost follows the section's size. */
bool rift_map_verify(const RiftSection *section, const RiftAllocator *allocator, RiftMapTotals *totals,
                     RiftError *error);

#endif
