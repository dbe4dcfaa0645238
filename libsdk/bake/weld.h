/* Finds the vertices that are equal, bit for bit. */
#ifndef RIFT_BAKE_WELD_H
#define RIFT_BAKE_WELD_H

#include "base/memory.h"

/* So many words of 32 bits for each vertex, packed. One with no values is passed over. */
typedef struct RiftWeldStream
{
	const void *values;
	size_t width;
} RiftWeldStream;

/* For each vertex, the first that equals it in every stream, which may be itself. */
uint32_t *rift_weld(const RiftWeldStream *streams, size_t stream_count, size_t vertex_count, RiftArena *arena);

#endif
