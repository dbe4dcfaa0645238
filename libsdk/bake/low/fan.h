/* Whether a dense surface can do without one of its vertices. */
#ifndef RIFT_BAKE_LOW_FAN_H
#define RIFT_BAKE_LOW_FAN_H

#include "geom/lanes.h"

#include <stddef.h>

#define RIFT_LARGEST_FAN 16

/* The faces that close around a vertex, each by its corner there and the two other vertices. */
typedef struct RiftFan
{
	uint32_t vertex;
	uint32_t corners[RIFT_LARGEST_FAN], from[RIFT_LARGEST_FAN], to[RIFT_LARGEST_FAN];
	size_t count;
} RiftFan;

/* A neighbour that can take over the faces, or RIFT_NO_INDEX. Positions are in metres. Pads the fan's lists. */
uint32_t rift_fan_successor(RiftFan *fan, const RiftLanes *positions);

#endif
