/* A way through the open as a chain of clear lines, and pulling it taut round the corners that it passes. */
#ifndef RIFT_RUNTIME_ACOUSTICS_WAY_H
#define RIFT_RUNTIME_ACOUSTICS_WAY_H

#include "runtime/acoustics/sight.h"

#define RIFT_WAY_MAX_POINTS 96

typedef struct RiftWay
{
	size_t count;
	RiftVec3 points[RIFT_WAY_MAX_POINTS];
} RiftWay;

double rift_way_length(const RiftWay *way);
/* The ends stay. `slack` is about how far its bends may be from the corners. */
void rift_way_tighten(RiftWay *way, RiftSight *sight, double slack);

#endif
