/*
 * Windows, doors, signs and road markings: small rectangles on a larger plane. Cut into a wall, each costs ten
 * triangles and crumples it. So the wall is simplified as if it were bare, and each is then stuck on it as a decal of
 * two.
 */
#ifndef RIFT_BAKE_LOW_DETAILS_H
#define RIFT_BAKE_LOW_DETAILS_H

#include "bake/low/look.h"

typedef struct RiftDetail
{
	/* Counter-clockwise around the normal. */
	RiftVec3 corners[4];
	RiftVec3 normal;
	/* Its largest face, and the surface's corner that is nearest to each of its own. */
	uint32_t face, sources[4];
	/* A face of the plane that it is on. */
	uint32_t wall;
	/* It grows with its area and its contrast with its wall. */
	double worth;
} RiftDetail;

typedef struct RiftDetails
{
	/* The worthiest first. */
	RIFT_ARRAY(RiftDetail) list;
	/* For each face: whether it is part of a detail, or of its frame or recess. */
	bool *is_relief;
	/* For each vertex that has only such faces, a face of the wall. RIFT_NO_INDEX for the others. */
	uint32_t *walls;
} RiftDetails;

/* How far in front of its wall or behind it a detail may lie, in metres. */
#define RIFT_DETAIL_DEPTH 0.75
/* A shell of more square metres than this, such as an awning, is never given up for decals. */
#define RIFT_LARGEST_TRIM 5.0
/* Colours that are nearer than this look alike from afar. */
#define RIFT_LIKE_COLOURS 0.08

RiftDetails rift_find_details(const RiftSurface *surface, const RiftLook *look, RiftArena *arena);
/* For a surface that is to be simplified as it stands. */
RiftDetails rift_no_details(const RiftSurface *surface, RiftArena *arena);

/* The point that is `u` of the way from the first corner to the second, and `v` of the way to the last. */
static inline RiftVec3 rift_quad_point(const RiftVec3 corners[4], double u, double v)
{
	return rift_vec3_add(
	    rift_vec3_add(rift_vec3_scale(corners[0], (1 - u) * (1 - v)), rift_vec3_scale(corners[1], u * (1 - v))),
	    rift_vec3_add(rift_vec3_scale(corners[2], u * v), rift_vec3_scale(corners[3], (1 - u) * v)));
}

/* From in front of a point to behind it, as far as a detail may be from its wall. */
static inline RiftRay rift_detail_probe(RiftVec3 point, RiftVec3 normal)
{
	RiftVec3 half = rift_vec3_scale(normal, RIFT_DETAIL_DEPTH);
	return rift_segment(rift_vec3_add(point, half), rift_vec3_scale(half, -2));
}

#endif
