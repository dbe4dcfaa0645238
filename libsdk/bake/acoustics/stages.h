/* The stages of the sound bake. Every value is a function of the colliders alone, so threads and shards never show. */
#ifndef RIFT_BAKE_ACOUSTICS_STAGES_H
#define RIFT_BAKE_ACOUSTICS_STAGES_H

#include "bake/acoustics/acoustics.h"

#define RIFT_MAX_BRICKS (1 << 19)
/* Each carries a value one voxel further. */
#define RIFT_SMOOTHING_PASSES 2

/* A brick that may hold something other than open air. */
typedef struct RiftPlannedBrick
{
	RiftCoord place;
	/* Its voxels outside this are open air before smoothing, and need no rays. */
	RiftBounds enclosed;
	/* One for each voxel, of which those in `enclosed` are filled in. NULL for another shard's brick. */
	RiftProbe *probes;
} RiftPlannedBrick;

typedef struct RiftSoundPlan
{
	RiftSoundGrid grid;
	const RiftRayScene *colliders;
	/* Of all shards, sorted. */
	RIFT_ARRAY(RiftPlannedBrick) bricks;
} RiftSoundPlan;

/* False if there would be more than RIFT_MAX_BRICKS. */
bool rift_plan_sound(RiftSoundPlan *plan, const RiftLayerRays *colliders, double voxel_size, RiftArena *arena);
/* NULL for one that is all open air. */
const RiftPlannedBrick *rift_planned_brick(const RiftSoundPlan *plan, RiftCoord place);

static inline RiftCoord rift_voxel_of(const RiftPlannedBrick *brick, size_t number)
{
	return rift_coord_within(brick->place, RIFT_BRICK_SIDE, rift_coord_in_cube(number, RIFT_BRICK_SIDE));
}

static inline bool rift_needs_probe(const RiftSoundPlan *plan, const RiftPlannedBrick *brick, RiftCoord voxel)
{
	return rift_grid_has(&plan->grid, voxel) &&
	       rift_bounds_contain(brick->enclosed, rift_cube_centre(voxel, plan->grid.voxel_size));
}

static inline RiftProbe rift_probe_voxel(const RiftSoundPlan *plan, RiftCoord voxel)
{
	double size = plan->grid.voxel_size;
	return rift_probe(&(RiftSight){plan->colliders, .budget = INT64_MAX}, rift_cube_centre(voxel, size), size);
}

/* One pass: each of `count` neighbours gives an eighth, and the voxel keeps the rest. */
static inline RiftLanes rift_smooth_shares(RiftLanes own, RiftLanes neighbours_sum, int count)
{
	return (own * (float)(8 - count) + neighbours_sum) / 8;
}

/* Fills in the weights and flags of a brick's voxels, once this shard's bricks have their probes. */
void rift_smooth_brick(const RiftSoundPlan *plan, const RiftPlannedBrick *brick, RiftSoundVoxel *voxels,
                       RiftArena *scratch);

typedef RIFT_ARRAY(RiftSoundPassage) RiftSoundPassages;

/* The passages of a brick's voxels, which have their flags, and are given their ends. */
RiftSoundPassages rift_find_passages(const RiftSoundPlan *plan, const RiftPlannedBrick *brick, RiftSoundVoxel *voxels,
                                     RiftArena *scratch);

#endif
