/* The cells along a line. It goes by what they hold, since a large object reaches past its cell's lines. */
#ifndef RIFT_RUNTIME_MAP_SEARCH_H
#define RIFT_RUNTIME_MAP_SEARCH_H

#include "runtime/map/map.h"

bool rift_map_prepare_search(RiftMap *map, RiftError *error);

/* Every point within `margin`, along each axis, of the line from `origin` for `length`, which may be infinite. */
typedef struct RiftMapLine
{
	RiftVec3 origin;
	/* Of length 1. */
	RiftVec3 direction;
	double length, margin;
} RiftMapLine;

/* How far along the line enters the box. Negative if it does not. */
double rift_line_entry(const RiftMapLine *line, RiftBounds box);

/* False stops the search, which then gives false. A visit may shorten the line. */
typedef bool RiftCellVisit(void *context, uint32_t cell, double entry);
/* Near cells tend to come first. */
bool rift_map_search(const RiftMap *map, const RiftMapLine *line, RiftCellVisit *visit, void *context);

#endif
