/* Triangles that are three indices into an array of points. */
#ifndef RIFT_BAKE_LOW_TRIANGLE_H
#define RIFT_BAKE_LOW_TRIANGLE_H

#include "geom/vector.h"

#include <stddef.h>
#include <stdint.h>

/* Corner 3f + k belongs to face f. */
static inline size_t rift_next_corner(size_t corner)
{
	return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline size_t rift_previous_corner(size_t corner)
{
	return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/* As long as twice the area. */
static inline RiftVec3 rift_triangle_normal(const RiftVec3 *positions, const uint32_t corners[3])
{
	RiftVec3 first = positions[corners[0]];
	return rift_vec3_cross(rift_vec3_sub(positions[corners[1]], first), rift_vec3_sub(positions[corners[2]], first));
}

/* The point of a triangle where its second and third corners weigh `u` and `v`. */
static inline RiftVec3 rift_triangle_point(const RiftVec3 *positions, const uint32_t corners[3], double u, double v)
{
	return rift_vec3_add(
	    rift_vec3_scale(positions[corners[0]], 1 - u - v),
	    rift_vec3_add(rift_vec3_scale(positions[corners[1]], u), rift_vec3_scale(positions[corners[2]], v)));
}

/* The weights of the three corners at the foot of a point on a triangle's plane. Outside it, some are negative. */
static inline RiftVec3 rift_triangle_weights(const RiftVec3 *positions, const uint32_t corners[3], RiftVec3 point)
{
	RiftVec3 first = positions[corners[0]], offset = rift_vec3_sub(point, first);
	RiftVec3 e = rift_vec3_sub(positions[corners[1]], first), f = rift_vec3_sub(positions[corners[2]], first);
	RiftVec3 normal = rift_vec3_cross(e, f);
	double size = rift_vec3_dot(normal, normal) + 1e-30;
	double u = rift_vec3_dot(rift_vec3_cross(offset, f), normal) / size;
	double v = rift_vec3_dot(rift_vec3_cross(e, offset), normal) / size;
	return (RiftVec3){1 - u - v, u, v};
}

#endif
