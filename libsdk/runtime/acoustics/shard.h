/* One bundle's section of a map's sound. */
#ifndef RIFT_RUNTIME_ACOUSTICS_SHARD_H
#define RIFT_RUNTIME_ACOUSTICS_SHARD_H

#include "runtime/acoustics/field.h"
#include "runtime/section.h"

typedef struct RiftSoundShard
{
	const RiftSection *section;
	const RiftSoundHeader *header;
	const RiftSoundBrickRecord *records;
	uint64_t voxel_count, passage_count;
} RiftSoundShard;

/* Checks all of it, at a cost that follows its size. */
bool rift_sound_shard_open(RiftSoundShard *shard, const RiftSection *section, RiftError *error);
RiftSoundBrick rift_sound_shard_brick(const RiftSoundShard *shard, size_t number);

/* Opens each that a bundle has. */
bool rift_verify_acoustics(const RiftBundle *bundle, RiftError *error);

#endif
