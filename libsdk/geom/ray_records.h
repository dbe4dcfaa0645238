/* What the ray caster's meshes and scenes are made of. */
#ifndef RIFT_GEOM_RAY_RECORDS_H
#define RIFT_GEOM_RAY_RECORDS_H

#include "geom/bvh.h"
#include "geom/raycast.h"

#define RIFT_RAY_TWO_SIDED 0x80000000u

struct RiftRayMesh
{
	RiftBvh tree;
};

struct RiftRayScene
{
	RiftBvh tree;
	/* The tree's boxes are measured from here, which keeps them tight in a scene far from the origin. */
	RiftVec3 anchor;
};

typedef struct RiftRayVectors
{
	RiftLanes x, y, z;
} RiftRayVectors;

/* A mesh's leaf. Unused lanes hold triangles of no area. */
typedef struct RiftRayTriangles
{
	RiftRayVectors corners[3];
	/* With RIFT_RAY_TWO_SIDED, which is the sign bit. */
	RiftLaneMask parts;
	uint32_t indices[4];
} RiftRayTriangles;

/* A scene's leaf. */
typedef struct RiftRayPlacement
{
	/* The columns of the matrix that takes a step in the scene to one in the mesh. */
	RiftLanes inverse[3];
	RiftVec3 position;
	const RiftRayMesh *mesh;
	/* The other way, which no cast needs. */
	float columns[3][3];
	uint32_t index;
} RiftRayPlacement;

static inline RiftLanes rift_lanes_of(RiftVec3 v)
{
	return (RiftLanes){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline RiftVec3 rift_lanes_vector(RiftLanes v)
{
	return (RiftVec3){v[0], v[1], v[2]};
}

/* False for NaN. */
static inline bool rift_ray_is_in_range(RiftLanes point)
{
	return rift_lanes_bits(rift_lanes_abs(point) <= RIFT_RAY_MAX_COORDINATE) == 15;
}

static inline RiftBounds rift_bvh_bounds(RiftBvhBox box)
{
	return (RiftBounds){rift_lanes_vector(box.min), rift_lanes_vector(box.max)};
}

#endif
