/* The directions from which a far object is judged. */
#ifndef RIFT_BAKE_LOW_VIEWS_H
#define RIFT_BAKE_LOW_VIEWS_H

#include "geom/vector.h"

#include <stdbool.h>

#define RIFT_VIEW_COUNT 15

/* Each stands for the opposite direction too. */
typedef struct RiftView
{
	RiftVec3 direction;
	/* Its share of all sight lines. */
	double weight;
	bool is_level;
} RiftView;

/* Most are level. Where `up` is zero, and so unknown, all count as level. */
void rift_views_make(RiftVec3 up, RiftView views[RIFT_VIEW_COUNT]);

/* A unit vector at a right angle to this unit vector. */
RiftVec3 rift_perpendicular(RiftVec3 direction);

#endif
