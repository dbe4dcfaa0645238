/* A weighted sum of squared distances to planes, after Garland and Heckbert. */
#ifndef RIFT_BAKE_LOW_QUADRIC_H
#define RIFT_BAKE_LOW_QUADRIC_H

#include "geom/vector.h"

/* At p it is p.Ap + 2 b.p + c. The matrix A is symmetric: `mixed` has its yz, zx and xy. */
typedef struct RiftQuadric
{
	RiftVec3 diagonal, mixed, b;
	double c;
} RiftQuadric;

static inline RiftQuadric rift_quadric_sum(const RiftQuadric *p, const RiftQuadric *q)
{
	return (RiftQuadric){rift_vec3_add(p->diagonal, q->diagonal), rift_vec3_add(p->mixed, q->mixed),
	                     rift_vec3_add(p->b, q->b), p->c + q->c};
}

/* The plane is where n.p + offset is zero. */
static inline void rift_quadric_add_plane(RiftQuadric *q, RiftVec3 n, double offset, double weight)
{
	RiftVec3 w = rift_vec3_scale(n, weight);
	RiftQuadric plane = {{w.x * n.x, w.y * n.y, w.z * n.z},
	                     {w.y * n.z, w.z * n.x, w.x * n.y},
	                     rift_vec3_scale(w, offset),
	                     weight * offset * offset};
	*q = rift_quadric_sum(q, &plane);
}

static inline double rift_quadric_at(const RiftQuadric *q, RiftVec3 p)
{
	return p.x * (q->diagonal.x * p.x + 2 * (q->mixed.z * p.y + q->b.x)) +
	       p.y * (q->diagonal.y * p.y + 2 * (q->mixed.x * p.z + q->b.y)) +
	       p.z * (q->diagonal.z * p.z + 2 * (q->mixed.y * p.x + q->b.z)) + q->c;
}

/* Where it is least. A faint pull towards `near` settles the directions in which it hardly changes. */
static inline RiftVec3 rift_quadric_least(const RiftQuadric *q, RiftVec3 near, double pull)
{
	RiftVec3 x = {q->diagonal.x + pull, q->mixed.z, q->mixed.y};
	RiftVec3 y = {q->mixed.z, q->diagonal.y + pull, q->mixed.x};
	RiftVec3 z = {q->mixed.y, q->mixed.x, q->diagonal.z + pull};
	RiftVec3 target = rift_vec3_sub(rift_vec3_scale(near, pull), q->b), yz = rift_vec3_cross(y, z);
	RiftVec3 scaled = {rift_vec3_dot(yz, target), rift_vec3_dot(rift_vec3_cross(z, x), target),
	                   rift_vec3_dot(rift_vec3_cross(x, y), target)};
	double determinant = rift_vec3_dot(x, yz);
	return determinant > 0 ? rift_vec3_scale(scaled, 1 / determinant) : near;
}

#endif
