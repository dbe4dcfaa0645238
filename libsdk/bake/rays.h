/* The ray caster over a bake's meshes and layers. */
#ifndef RIFT_BAKE_RAYS_H
#define RIFT_BAKE_RAYS_H

#include "bake/bake.h"
#include "geom/raycast.h"

/* From a point to that point plus `step`, which is at t = 1. */
static inline RiftRay rift_segment(RiftVec3 from, RiftVec3 step)
{
	return (RiftRay){{from.x, from.y, from.z}, {(float)step.x, (float)step.y, (float)step.z}, 1, false};
}

/* The result is in `arena`, which may also be the scratch. */
const RiftRayMesh *rift_rays_of_parts(const RiftRayPart *parts, size_t count, RiftArena *arena, RiftArena *scratch);

/* One layer of this shard's cells, with what passes through. A hit's `instance` is an index into `shown`. */
typedef struct RiftLayerRays
{
	const RiftRayScene *scene;
	const struct RiftShown
	{
		const RiftObject *object;
		const RiftMesh *mesh;
	} * shown;
	size_t count;
} RiftLayerRays;

typedef struct RiftBakeRays
{
	const RiftBake *bake;
	RiftLayerRays high, low;
	/* Around the high layer's objects. */
	RiftBounds bounds;
} RiftBakeRays;

RiftBakeRays rift_bake_rays(const RiftBake *bake, RiftArena *arena, size_t jobs);
/* Of every shard's cells, and without what passes through. */
RiftLayerRays rift_collider_rays(const RiftBake *bake, RiftArena *arena, size_t jobs);

#endif
