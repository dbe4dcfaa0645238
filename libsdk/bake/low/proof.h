/* Checks a simplified shape against its surface, with rays that know nothing of how it was made. */
#ifndef RIFT_BAKE_LOW_PROOF_H
#define RIFT_BAKE_LOW_PROOF_H

#include "bake/low/shape.h"

typedef enum RiftVerdict
{
	RIFT_SHAPE_HOLDS,
	/* It has a hole, or lets through too much of what the surface stops. */
	RIFT_SHAPE_LEAKS,
	/* It stops much that the surface lets through. */
	RIFT_SHAPE_BULGES
} RiftVerdict;

RiftVerdict rift_judge_shape(const RiftShape *shape, const RiftSurface *surface, RiftArena *arena);

#endif
