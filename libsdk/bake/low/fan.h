/* Whether a dense surface can do without one of its vertices. */
#ifndef RIFT_BAKE_LOW_FAN_H
#define RIFT_BAKE_LOW_FAN_H

#include "geom/lanes.h"

#include <stddef.h>

#define RIFT_LARGEST_FAN 16

/* The faces that close around a vertex, in any order. */
typedef struct RiftFan
{
	uint32_t vertex;
	/* Each face's corner there, and its two other vertices. */
	uint32_t corners[RIFT_LARGEST_FAN], from[RIFT_LARGEST_FAN], to[RIFT_LARGEST_FAN];
	/* The same for faces whose texture and colours meet at the vertex. */
	uint32_t sources[RIFT_LARGEST_FAN];
	size_t count;
} RiftFan;

/* The face that ends where this one starts. */
size_t rift_fan_face_before(const RiftFan *fan, size_t face);

/* A face whose `from` can take over the fan, or the fan's count. Positions are in metres. Pads the fan's lists. */
size_t rift_fan_successor(RiftFan *fan, const RiftLanes *positions);

#endif
