#include "bundle/acoustics.h"

/* Players whose maps differ only in their sound can play together. */
#define COSMETIC 0

static RiftSoundBrickRecord write_brick(RiftBundleWriter *writer, const RiftSoundBrick *brick)
{
	const int64_t *place = brick->place.of;
	size_t size = rift_sound_brick_size(brick);
	uint64_t at = rift_section_append(writer, brick->data, size);
	rift_section_align(writer, sizeof(uint64_t));
	return (RiftSoundBrickRecord){{(int32_t)place[0], (int32_t)place[1], (int32_t)place[2]}, (uint32_t)size, at};
}

void rift_write_acoustics(RiftBundleWriter *writer, RiftStr name, const RiftSoundField *field, RiftArena *scratch)
{
	rift_section_begin(writer, RIFT_SECTION_ACOUSTICS, rift_checksum(name.data, name.size));
	RiftSoundBrickRecord *records = RIFT_NEW_RAW(scratch, RiftSoundBrickRecord, field->brick_count);
	for (size_t i = 0; i < field->brick_count; i++)
		records[i] = write_brick(writer, &field->bricks[i]);
	RiftSoundHeader header = {field->grid, rift_section_append(writer, records, field->brick_count * sizeof *records),
	                          field->brick_count};
	rift_section_append(writer, &header, sizeof header);
	rift_section_end(writer, COSMETIC);
}
