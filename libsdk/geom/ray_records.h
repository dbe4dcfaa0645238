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

/* A mesh's leaf. Unused lanes hold triangles of no area. */
typedef struct RiftRayTriangles
{
	RiftVectors corners[3];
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

/* False for NaN. */
static inline bool rift_ray_is_in_range(RiftLanes point)
{
	return rift_lanes_bits(rift_lanes_abs(point) <= RIFT_RAY_MAX_COORDINATE) == 15;
}

/* For the edge that faces each corner: a direction passes inside it if their product is positive, from the front. */
typedef struct RiftRayEdges
{
	RiftVectors facing[3];
} RiftRayEdges;

/* Swapping the ends negates it exactly, so neighbours leave no gap. */
static inline RiftVectors rift_ray_edge(RiftVectors from, RiftVectors to)
{
	return rift_vectors_cross(rift_vectors_minus(to, from), (RiftVectors){to.x + from.x, to.y + from.y, to.z + from.z});
}

__attribute__((always_inline)) static inline RiftRayEdges rift_ray_edges(const RiftRayTriangles *triangles,
                                                                         RiftVectors origin)
{
	RiftVectors a = rift_vectors_minus(triangles->corners[0], origin);
	RiftVectors b = rift_vectors_minus(triangles->corners[1], origin);
	RiftVectors c = rift_vectors_minus(triangles->corners[2], origin);
	return (RiftRayEdges){{rift_ray_edge(b, c), rift_ray_edge(c, a), rift_ray_edge(a, b)}};
}

static inline RiftVectors rift_ray_normals(const RiftRayTriangles *triangles)
{
	const RiftVectors *corners = triangles->corners;
	return rift_vectors_cross(rift_vectors_minus(corners[1], corners[0]), rift_vectors_minus(corners[2], corners[0]));
}

static inline RiftLanes rift_into_mesh(const RiftRayPlacement *placement, RiftLanes step)
{
	return placement->inverse[0] * step[0] + placement->inverse[1] * step[1] + placement->inverse[2] * step[2];
}

static inline RiftVec3 rift_normal_from_mesh(const RiftRayPlacement *placement, RiftVec3 normal)
{
	return (RiftVec3){rift_vec3_dot(rift_lanes_vector(placement->inverse[0]), normal),
	                  rift_vec3_dot(rift_lanes_vector(placement->inverse[1]), normal),
	                  rift_vec3_dot(rift_lanes_vector(placement->inverse[2]), normal)};
}

static inline RiftBounds rift_bvh_bounds(RiftBvhBox box)
{
	return (RiftBounds){rift_lanes_vector(box.min), rift_lanes_vector(box.max)};
}

#endif
