/* Simplifies a surface by merging the ends of its cheapest edges. */
#ifndef RIFT_BAKE_LOW_COLLAPSE_H
#define RIFT_BAKE_LOW_COLLAPSE_H

#include "bake/low/price.h"
#include "bake/low/shape.h"

/*
 * Merges up to the `dear` price are made while more than `face_goal` faces are left, those up to `fair` while half as
 * many are, and those that cost next to nothing always. So a dense mesh keeps a finer outline than it strictly needs.
 */
typedef struct RiftAllowance
{
	double fair, dear;
	/* Multiplies what the guards charge. */
	double strictness;
	size_t face_goal;
} RiftAllowance;

RiftShape rift_collapse(const RiftSurface *surface, const RiftPrice *prices, RiftAllowance allowance, RiftArena *arena);

#endif
