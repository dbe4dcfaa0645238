/* A surface once it is simplified. */
#ifndef RIFT_BAKE_LOW_SHAPE_H
#define RIFT_BAKE_LOW_SHAPE_H

#include "bake/low/surface.h"

/* Vertices keep the numbers that they have in the surface. */
typedef struct RiftShape
{
	size_t face_count;
	/* Three vertices for each face. */
	uint32_t *corners;
	/* The surface's face that each face once was. */
	uint32_t *origins;
	RiftVec3 *positions;
	/* For each of the surface's vertices, the one that it was merged into. */
	uint32_t *merged;
} RiftShape;

/* Its one-sided faces are part 0, and the others part 1. */
const RiftRayMesh *rift_shape_rays(const RiftShape *shape, const RiftSurface *surface, RiftArena *arena);

/* Of length 1, or 0 for a face with no area. */
static inline RiftVec3 rift_shape_normal(const RiftShape *shape, size_t face)
{
	return rift_vec3_normalize(rift_triangle_normal(shape->positions, shape->corners + 3 * face));
}

#endif
