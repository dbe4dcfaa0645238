/* Affine transforms. */
#ifndef RIFT_GEOM_MATRIX_H
#define RIFT_GEOM_MATRIX_H

#include "geom/vector.h"

/* The columns: where the three axes and the origin go. */
typedef struct RiftMatrix
{
	RiftVec3 x, y, z, origin;
} RiftMatrix;

typedef struct RiftQuat
{
	double x, y, z, w;
} RiftQuat;

#define RIFT_IDENTITY ((RiftMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline RiftVec3 rift_matrix_direction(const RiftMatrix *m, RiftVec3 v)
{
	return (RiftVec3){m->x.x * v.x + m->y.x * v.y + m->z.x * v.z, m->x.y * v.x + m->y.y * v.y + m->z.y * v.z,
	                  m->x.z * v.x + m->y.z * v.y + m->z.z * v.z};
}

static inline RiftVec3 rift_matrix_point(const RiftMatrix *m, RiftVec3 point)
{
	return rift_vec3_add(rift_matrix_direction(m, point), m->origin);
}

/* First `inner`, then `outer`. */
static inline RiftMatrix rift_matrix_multiply(const RiftMatrix *outer, const RiftMatrix *inner)
{
	return (RiftMatrix){rift_matrix_direction(outer, inner->x), rift_matrix_direction(outer, inner->y),
	                    rift_matrix_direction(outer, inner->z), rift_matrix_point(outer, inner->origin)};
}

/* Scales, then turns, then moves. */
static inline RiftMatrix rift_matrix_compose(RiftVec3 translation, RiftQuat rotation, RiftVec3 scale)
{
	double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
	RiftVec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
	RiftVec3 up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
	RiftVec3 front = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
	return (RiftMatrix){rift_vec3_scale(right, scale.x), rift_vec3_scale(up, scale.y), rift_vec3_scale(front, scale.z),
	                    translation};
}

/* Negative for a mirror, which turns triangles over. */
static inline double rift_matrix_determinant(const RiftMatrix *m)
{
	return rift_vec3_dot(m->x, rift_vec3_cross(m->y, m->z));
}

/* Of a matrix whose determinant is not zero. */
static inline RiftMatrix rift_matrix_inverse(const RiftMatrix *m)
{
	double factor = 1 / rift_matrix_determinant(m);
	RiftVec3 a = rift_vec3_scale(rift_vec3_cross(m->y, m->z), factor);
	RiftVec3 b = rift_vec3_scale(rift_vec3_cross(m->z, m->x), factor);
	RiftVec3 c = rift_vec3_scale(rift_vec3_cross(m->x, m->y), factor);
	RiftMatrix inverse = {.x = {a.x, b.x, c.x}, .y = {a.y, b.y, c.y}, .z = {a.z, b.z, c.z}};
	inverse.origin = rift_vec3_scale(rift_matrix_direction(&inverse, m->origin), -1);
	return inverse;
}

/* The inverse transpose up to a positive factor, so normalize what it gives. */
static inline RiftMatrix rift_matrix_for_normals(const RiftMatrix *m)
{
	double sign = rift_matrix_determinant(m) < 0 ? -1 : 1;
	return (RiftMatrix){.x = rift_vec3_scale(rift_vec3_cross(m->y, m->z), sign),
	                    .y = rift_vec3_scale(rift_vec3_cross(m->z, m->x), sign),
	                    .z = rift_vec3_scale(rift_vec3_cross(m->x, m->y), sign)};
}

/* The length that each axis is given. */
static inline RiftVec3 rift_matrix_scale(const RiftMatrix *m)
{
	return (RiftVec3){rift_vec3_length(m->x), rift_vec3_length(m->y), rift_vec3_length(m->z)};
}

#endif
