/* A map's baked voxels with its colliders, whether they come from bundles or straight from a bake. */
#ifndef RIFT_RUNTIME_ACOUSTICS_FIELD_H
#define RIFT_RUNTIME_ACOUSTICS_FIELD_H

#include "runtime/acoustics/probe.h"
#include "runtime/acoustics/space.h"

typedef struct RiftSoundBrick
{
	RiftCoord place;
	const RiftSoundBrickData *data;
	const RiftSoundPassage *passages;
	uint32_t voxel_count, passage_count;
} RiftSoundBrick;

/* Of its data. */
static inline size_t rift_sound_brick_size(const RiftSoundBrick *brick)
{
	return sizeof(RiftSoundBrickData) + brick->voxel_count * sizeof(RiftSoundVoxel) +
	       brick->passage_count * sizeof(RiftSoundPassage);
}

typedef struct RiftSoundField
{
	RiftSoundGrid grid;
	const RiftRayScene *colliders;
	/* Sorted. */
	RiftSoundBrick *bricks;
	size_t brick_count;
} RiftSoundField;

typedef struct RiftVoxel
{
	RiftLanes weights;
	unsigned flags;
	const RiftSoundPassage *passages;
	size_t passage_count;
} RiftVoxel;

/* Any voxel, stored or not. */
RiftVoxel rift_field_voxel(const RiftSoundField *field, RiftCoord voxel);

/* The spot at one end of a passage of this voxel. */
static inline RiftCoord rift_passage_spot(RiftCoord voxel, uint16_t end)
{
	return rift_coord_within(voxel, RIFT_VOXEL_SPOTS, (RiftCoord){{end & 15, end >> 4 & 15, end >> 8 & 15}});
}

/* The weights at a point that has been settled. */
RiftLanes rift_field_reverb(const RiftSoundField *field, RiftSight *sight, RiftVec3 point);

#endif
