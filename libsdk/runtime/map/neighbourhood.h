/* The cells around a viewer. */
#ifndef RIFT_RUNTIME_MAP_NEIGHBOURHOOD_H
#define RIFT_RUNTIME_MAP_NEIGHBOURHOOD_H

#include "runtime/map/map.h"

/* The offsets from a cell, which may lie outside the grid, that are within a radius. A radius of -1 has none. */
typedef struct RiftNeighbourhood
{
	int64_t column, row;
	int64_t radius;
	RiftGridShape shape;
} RiftNeighbourhood;

#define RIFT_NO_NEIGHBOURHOOD ((RiftNeighbourhood){.radius = -1})

typedef void RiftNeighbourVisit(void *context, uint32_t cell);

/* Visits the map's cells that are in `area` and not in `except`. Those in both cost nothing. */
void rift_visit_neighbours(const RiftMap *map, RiftNeighbourhood area, RiftNeighbourhood except,
                           RiftNeighbourVisit *visit, void *context);

#endif
