/*
 * The ray caster: triangle meshes, and scenes of placed meshes. It allocates nothing. A built mesh or scene lives in
 * the caller's buffer, which any number of threads may cast against at once. Buffers are aligned as by malloc.
 *
 * No ray passes between triangles that share an edge. Triangles and instances with a coordinate that is not finite, or
 * is past RIFT_RAY_MAX_COORDINATE, are left out, as are triangles with an index out of range. Such a ray hits nothing.
 */
#ifndef RIFT_GEOM_RAYCAST_H
#define RIFT_GEOM_RAYCAST_H

#include "geom/bounds.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RIFT_RAY_MAX_COORDINATE 1e9f
/* Of triangles in a mesh, and of instances in a scene. */
#define RIFT_RAY_MAX_COUNT ((size_t)1 << 27)

/* A triangle list. Its front is the side from which the corners run counter-clockwise. */
typedef struct RiftRayPart
{
	/* Three floats for each vertex, `stride` bytes apart (0: packed). */
	const void *positions;
	size_t stride, vertex_count;
	/* Three for each triangle, each of `index_size` bytes: 2 or 4. NULL: the vertices in order. */
	const void *indices;
	size_t index_size, triangle_count;
	bool is_two_sided;
} RiftRayPart;

typedef struct RiftRayMesh RiftRayMesh;
typedef struct RiftRayScene RiftRayScene;

typedef struct RiftRayInstance
{
	const RiftRayMesh *mesh;
	/* A mirrored copy keeps its outside in front. */
	RiftMatrix matrix;
} RiftRayInstance;

/* The points origin + t * direction for t from 0 to `reach`, which may be infinite. The direction has any length. */
typedef struct RiftRay
{
	double origin[3];
	float direction[3];
	float reach;
	/* Whether the back of a one-sided face stops the ray too. On screen it does not. */
	bool hits_backs;
} RiftRay;

typedef struct RiftRayHit
{
	float t;
	/* The weights of the second and third corners. */
	float u, v;
	/* Of the front, in the ray's space and of any length. */
	float normal[3];
	/* As given to the build; `triangle` counts within its part. */
	uint32_t instance, part, triangle;
} RiftRayHit;

/* Bytes for a build of that many triangles or instances; 0 past RIFT_RAY_MAX_COUNT. Scratch is free after a build. */
size_t rift_ray_mesh_bound(size_t triangle_count);
size_t rift_ray_scene_bound(size_t instance_count);
size_t rift_ray_scratch_bound(size_t count);

/* The mesh starts at `memory`, and keeps no pointer to the parts. */
RiftRayMesh *rift_ray_mesh_build(void *memory, void *scratch, const RiftRayPart *parts, size_t part_count);
/* The bytes really used, about half of the bound. They hold no address, so they may be copied or reallocated. */
size_t rift_ray_mesh_size(const RiftRayMesh *mesh);

/* The scene starts at `memory`. It points to the meshes, but not to `instances`. */
RiftRayScene *rift_ray_scene_build(void *memory, void *scratch, const RiftRayInstance *instances, size_t count);

/* The nearest hit. With `hit` NULL, whether there is any, which is faster. A miss leaves `hit` as it was. */
bool rift_ray_mesh_cast(const RiftRayMesh *mesh, const RiftRay *ray, RiftRayHit *hit);
/* As if the mesh had only `count` parts, from `first` on. */
bool rift_ray_mesh_cast_parts(const RiftRayMesh *mesh, uint32_t first, uint32_t count, const RiftRay *ray,
                              RiftRayHit *hit);
bool rift_ray_scene_cast(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit);
/* The same, and takes the boxes that it opens from `budget`. If that leaves none, the answer may be wrong. */
bool rift_ray_scene_cast_within(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit, int64_t *budget);

#define RIFT_RAY_BATCH_SIZE 64

/* Up to RIFT_RAY_BATCH_SIZE rays, which the backs of faces stop too. The reach is finite. */
typedef struct RiftRayBatch
{
	RiftVec3 origin;
	/* In a fan, each ray's direction from the origin. In a comb, each ray's offset from it. */
	const RiftVec3 *vectors;
	size_t count;
	float reach;
	bool is_comb;
	/* Of all a comb's rays. */
	RiftVec3 direction;
} RiftRayBatch;

/*
 * The nearest hits, much faster than one ray after another. Gives a bit for each ray that hits, and fills in those
 * rays' t and normal, as in a RiftRayHit. `normals` may be NULL.
 */
uint64_t rift_ray_scene_cast_batch(const RiftRayScene *scene, const RiftRayBatch *batch, float *distances,
                                   RiftVec3 *normals, int64_t *budget);

/* A box around all that the scene has in `region`, or an empty one. What is smaller than `grain` is not looked into. */
RiftBounds rift_ray_scene_extent(const RiftRayScene *scene, RiftBounds region, double grain);

#endif
