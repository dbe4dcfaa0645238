/* Sticks the details that a shape has lost back on it. */
#ifndef RIFT_BAKE_LOW_DECALS_H
#define RIFT_BAKE_LOW_DECALS_H

#include "bake/low/details.h"
#include "bake/low/shape.h"

typedef struct RiftDecal
{
	const RiftDetail *detail;
	RiftVec3 corners[4];
	/* The shape's face under each corner. */
	uint32_t under[4];
	double lift;
} RiftDecal;

typedef RIFT_ARRAY(RiftDecal) RiftDecals;

/* `models` has the surface's face that each of the shape's looks like. Decals never use up what was saved. */
RiftDecals rift_place_decals(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look,
                             const uint32_t *models, const RiftDetails *details, RiftArena *arena);

#endif
