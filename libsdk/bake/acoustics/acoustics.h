/* The bake of a map's sound: from its colliders to a sparse grid of reverb weights, and the ways between its voxels. */
#ifndef RIFT_BAKE_ACOUSTICS_ACOUSTICS_H
#define RIFT_BAKE_ACOUSTICS_ACOUSTICS_H

#include "bake/rays.h"
#include "runtime/acoustics/field.h"

#define RIFT_DEFAULT_VOXEL_SIZE 3.0

typedef struct RiftBakedSound
{
	/* With the bricks of this shard alone. */
	RiftSoundField field;
	RiftLayerRays colliders;
	/* This shard has the bricks from the first place up to, but not including, the second. */
	RiftCoord share[2];
	/* Voxels that are stored, voxels that rays were cast from, and passages. */
	uint64_t voxel_count, probe_count, passage_count;
} RiftBakedSound;

/* A voxel size of zero is the default. The result is in the task's arena. False after reporting. */
bool rift_bake_acoustics(RiftBakedSound *sound, const RiftBake *bake, double voxel_size, RiftTask *task);

#endif
