/*
 * What it costs to move each vertex of a surface, in square metres of outline. Moving the outline in gives players
 * away at once, so that costs in proportion. Moving it out hides nobody until it spans a whole player, so that costs
 * by the square, as does any change of shape or colour within the outline.
 */
#ifndef RIFT_BAKE_LOW_PRICE_H
#define RIFT_BAKE_LOW_PRICE_H

#include "bake/low/details.h"
#include "bake/low/quadric.h"

/* A plane that sight lines graze. A vertex pays its weight for each metre that it sinks behind it. */
typedef struct RiftGuard
{
	/* Both are multiplied by the weight. */
	RiftVec3 normal;
	double offset;
	double weight;
} RiftGuard;

typedef struct RiftPrice
{
	/* Where it starts: its own place, or flat against a wall. */
	RiftVec3 start;
	RiftQuadric quadric;
	RIFT_ARRAY(RiftGuard) guards;
	/* The metres of outline that it carries, averaged over the views. What is at eye level counts extra. */
	double outline;
} RiftPrice;

/* A vertex that carries less of the outline than this hides next to nothing. */
#define RIFT_FAINT_OUTLINE 0.04

/* Negative behind the guard, where it is what the point pays. */
static inline double rift_guard_side(const RiftGuard *guard, RiftVec3 point)
{
	return rift_vec3_dot(guard->normal, point) + guard->offset;
}

/* Joins the guard to one that is nearly the same plane around `point`, or else adds it. */
void rift_price_add_guard(RiftPrice *price, RiftGuard guard, RiftVec3 point, RiftArena *arena);

/* Guards the plane through `point`. */
void rift_price_guard_plane(RiftPrice *price, RiftVec3 point, RiftVec3 normal, double weight, RiftArena *arena);

/* The copy can be added to without changing the original. */
RiftPrice rift_price_copy(const RiftPrice *price, RiftArena *arena);

/* Adds to the price of each vertex by how much of the outline it carries. `full_count` is the faces before thinning. */
void rift_price_outline(const RiftSurface *surface, size_t full_count, size_t jobs, RiftPrice *prices,
                        RiftArena *arena);

/* Adds to the price of each vertex by the faces and the lines that meet at it, but irons the relief of details flat. */
void rift_price_look(const RiftSurface *surface, const RiftLook *look, const RiftDetails *details, RiftPrice *prices,
                     RiftArena *arena);

#endif
