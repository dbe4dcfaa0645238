/* Boxes along the axes. */
#ifndef RIFT_GEOM_BOUNDS_H
#define RIFT_GEOM_BOUNDS_H

#include "geom/matrix.h"

#include <stdbool.h>

typedef struct RiftBounds
{
	RiftVec3 min, max;
} RiftBounds;

#define RIFT_EMPTY_BOUNDS ((RiftBounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline bool rift_bounds_is_empty(RiftBounds box)
{
	return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline RiftBounds rift_bounds_add(RiftBounds box, RiftVec3 point)
{
	return (RiftBounds){rift_vec3_min(box.min, point), rift_vec3_max(box.max, point)};
}

static inline RiftBounds rift_bounds_union(RiftBounds a, RiftBounds b)
{
	return (RiftBounds){rift_vec3_min(a.min, b.min), rift_vec3_max(a.max, b.max)};
}

static inline RiftBounds rift_bounds_intersection(RiftBounds a, RiftBounds b)
{
	return (RiftBounds){rift_vec3_max(a.min, b.min), rift_vec3_min(a.max, b.max)};
}

/* Touching counts. */
static inline bool rift_bounds_overlap(RiftBounds a, RiftBounds b)
{
	return !rift_bounds_is_empty(rift_bounds_intersection(a, b));
}

static inline bool rift_bounds_contain(RiftBounds box, RiftVec3 point)
{
	return rift_bounds_overlap(box, (RiftBounds){point, point});
}

static inline RiftVec3 rift_bounds_centre(RiftBounds box)
{
	return rift_vec3_scale(rift_vec3_add(box.min, box.max), 0.5);
}

static inline RiftVec3 rift_bounds_size(RiftBounds box)
{
	return rift_vec3_sub(box.max, box.min);
}

static inline RiftBounds rift_bounds_grow(RiftBounds box, double margin)
{
	RiftVec3 step = {margin, margin, margin};
	return (RiftBounds){rift_vec3_sub(box.min, step), rift_vec3_add(box.max, step)};
}

/* The box around a transformed box, which must not be empty. */
static inline RiftBounds rift_bounds_transform(RiftBounds box, const RiftMatrix *m)
{
	RiftMatrix spread = {.x = rift_vec3_abs(m->x), .y = rift_vec3_abs(m->y), .z = rift_vec3_abs(m->z)};
	RiftVec3 centre = rift_matrix_point(m, rift_bounds_centre(box));
	RiftVec3 half = rift_matrix_direction(&spread, rift_vec3_scale(rift_bounds_size(box), 0.5));
	return (RiftBounds){rift_vec3_sub(centre, half), rift_vec3_add(centre, half)};
}

/* For each axis, the most that the sizes of the terms add up to when a point of the box is transformed. */
static inline RiftVec3 rift_bounds_reach(RiftBounds box, const RiftMatrix *m)
{
	RiftMatrix spread = {rift_vec3_abs(m->x), rift_vec3_abs(m->y), rift_vec3_abs(m->z), rift_vec3_abs(m->origin)};
	return rift_matrix_point(&spread, rift_vec3_max(rift_vec3_abs(box.min), rift_vec3_abs(box.max)));
}

#endif
