#include "runtime/acoustics/shard.h"

static bool is_sound_grid(const RiftSoundGrid *grid)
{
	return grid->voxel_size >= RIFT_MIN_VOXEL_SIZE && grid->voxel_size <= RIFT_MAX_VOXEL_SIZE &&
	       rift_grid_has(grid, rift_coord_load(grid->low));
}

static uint32_t count_voxels(const RiftSoundBrickData *data)
{
	uint32_t count = 0;
	for (size_t layer = 0; layer < RIFT_BRICK_SIDE; layer++)
		count += (uint32_t)__builtin_popcountll(data->is_stored[layer]);
	return count;
}

static bool is_sound_brick(const RiftSoundBrickData *data, size_t size)
{
	size_t count = size < sizeof *data ? 0 : count_voxels(data), fixed = sizeof *data + count * sizeof *data->voxels;
	if (count == 0 || size < fixed)
		return false;
	uint32_t first = 0;
	for (size_t i = 0; i < count; i++)
	{
		uint32_t end = data->voxels[i].flags_and_end >> RIFT_VOXEL_FLAG_BITS;
		if (end < first || end - first > RIFT_MAX_VOXEL_PASSAGES)
			return false;
		first = end;
	}
	return size == fixed + first * sizeof(RiftSoundPassage);
}

RiftSoundBrick rift_sound_shard_brick(const RiftSoundShard *shard, size_t number)
{
	const RiftSoundBrickRecord *record = &shard->records[number];
	const RiftSoundBrickData *data = (const RiftSoundBrickData *)(shard->section->bytes + record->at);
	uint32_t count = count_voxels(data);
	return (RiftSoundBrick){rift_coord_load(record->place), data, (const RiftSoundPassage *)(data->voxels + count),
	                        count, data->voxels[count - 1].flags_and_end >> RIFT_VOXEL_FLAG_BITS};
}

static bool follows(const RiftSoundBrickRecord *record, const RiftSoundBrickRecord *before)
{
	return record->at >= before->at + before->size &&
	       rift_coord_compare(rift_coord_load(before->place), rift_coord_load(record->place)) < 0;
}

static bool check_bricks(RiftSoundShard *shard, RiftError *error)
{
	for (size_t i = 0; i < shard->header->brick_count; i++)
	{
		const RiftSoundBrickRecord *record = &shard->records[i];
		const RiftSoundBrickData *data =
		    rift_section_range(shard->section, record->at, record->size, 1, _Alignof(RiftSoundBrickData), error);
		if (!data)
			return false;
		if ((i > 0 && !follows(record, record - 1)) || !is_sound_brick(data, record->size))
			return rift_damaged(shard->section->bundle, "a map's voxels of sound make no sense", error);
		RiftSoundBrick brick = rift_sound_shard_brick(shard, i);
		shard->voxel_count += brick.voxel_count;
		shard->passage_count += brick.passage_count;
	}
	return true;
}

bool rift_sound_shard_open(RiftSoundShard *shard, const RiftSection *section, RiftError *error)
{
	const RiftSoundHeader *header =
	    RIFT_SECTION_ARRAY(section, RiftSoundHeader, section->entry.size - sizeof *header, 1, error);
	*shard = (RiftSoundShard){.section = section, .header = header};
	if (!header)
		return false;
	if (!is_sound_grid(&header->grid))
		return rift_damaged(section->bundle, "a map's grid of sound makes no sense", error);
	shard->records = RIFT_SECTION_ARRAY(section, RiftSoundBrickRecord, header->bricks_at, header->brick_count, error);
	return shard->records && check_bricks(shard, error);
}

bool rift_verify_acoustics(const RiftBundle *bundle, RiftError *error)
{
	size_t count;
	const RiftSection *sections = rift_sections_of(bundle, RIFT_SECTION_ACOUSTICS, &count);
	RiftSoundShard shard;
	for (size_t i = 0; i < count; i++)
		if (!rift_sound_shard_open(&shard, &sections[i], error))
			return false;
	return true;
}
