/*
 * A map's baked sound, in a section with the same key as the map's. docs/acoustics-format.md describes it in full.
 *
 *   the data of each brick | bricks | header
 */
#ifndef RIFT_FORMAT_ACOUSTICS_H
#define RIFT_FORMAT_ACOUSTICS_H

#include "format/container.h"

#define RIFT_SECTION_ACOUSTICS RIFT_SECTION_KIND('S', 'N', 'D', '1')

/* Voxels along the side of a brick, and spots along the side of a voxel. The middle spot is the voxel's centre. */
#define RIFT_BRICK_SIDE 8
#define RIFT_BRICK_VOXELS 512
#define RIFT_VOXEL_SPOTS 7
#define RIFT_MIDDLE_SPOT 3

#define RIFT_MIN_VOXEL_SIZE 1.0
#define RIFT_MAX_VOXEL_SIZE 10.0
#define RIFT_MAX_VOXEL_PASSAGES 1024

/* The same in every shard. Voxel 0, 0, 0 has its lowest corner at the map's origin. */
typedef struct RiftSoundGrid
{
	double voxel_size;
	/* The first and last voxel along each axis. Every collider lies between their centres. */
	int32_t low[3], high[3];
} RiftSoundGrid;

/* It ends the section. */
typedef struct RiftSoundHeader
{
	RiftSoundGrid grid;
	uint64_t bricks_at, brick_count;
} RiftSoundHeader;

/* Sorted by z, then x, then y, through one shard after another, and with rising data. */
typedef struct RiftSoundBrickRecord
{
	int32_t place[3];
	uint32_t size;
	uint64_t at;
} RiftSoundBrickRecord;

/* Bits 0 to 5 of a voxel's flags: a collider blocks the line to the next centre along +x, +y, +z, -x, -y and -z. */
#define RIFT_VOXEL_SIDES 6
/* Deep inside a solid, where the weights mean nothing. */
#define RIFT_VOXEL_BURIED 0x40u
#define RIFT_VOXEL_FLAG_BITS 8

/* A voxel that is not stored is open air, with no flags and no passages. */
typedef struct RiftSoundVoxel
{
	/* Near, middle, far and outdoors, in 255ths. */
	uint8_t weights[4];
	/* The flags, and above them where its passages end. They start where those of the voxel before it end. */
	uint32_t flags_and_end;
} RiftSoundVoxel;

/* A clear line between two spots, each counted from the voxel's lowest as x | y << 4 | z << 8. */
typedef struct RiftSoundPassage
{
	uint16_t ends[2];
} RiftSoundPassage;

/* A brick's data. The passages follow the voxels. */
typedef struct RiftSoundBrickData
{
	/* Bit z * 8 + x of word y. */
	uint64_t is_stored[RIFT_BRICK_SIDE];
	RiftSoundVoxel voxels[];
} RiftSoundBrickData;

_Static_assert(sizeof(RiftSoundHeader) == 48 && sizeof(RiftSoundBrickRecord) == 24 && sizeof(RiftSoundVoxel) == 8,
               "records have no gaps");

#endif
