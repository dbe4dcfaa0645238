/*
 * A map's soft rock. The section has the map's key, and is in the first shard. docs/map-format.md describes it in full.
 *
 *   header | blocks | pieces | shapes | cells | names
 */
#ifndef RIFT_FORMAT_ROCK_H
#define RIFT_FORMAT_ROCK_H

#include "format/container.h"
#include "geom/matrix.h"

#include <stdbool.h>

#define RIFT_SECTION_ROCK RIFT_SECTION_KIND('R', 'O', 'C', 'K')

#define RIFT_ROCK_MAX_BLOCKS 65536u
#define RIFT_ROCK_MAX_CELLS (1u << 24)
/* The shape of a cell that is a gap in its block's plan. */
#define RIFT_ROCK_GAP UINT16_MAX

typedef struct RiftRockHeader
{
	uint32_t block_count, piece_count, shape_count, cell_count;
	/* Bytes, of which the last is a NUL. */
	uint32_t names_size;
	uint32_t reserved;
} RiftRockHeader;

/* In the order in which the neighbours behind them are numbered. */
typedef enum RiftRockFace
{
	RIFT_ROCK_BOTTOM,
	RIFT_ROCK_NORTH,
	RIFT_ROCK_WEST,
	RIFT_ROCK_EAST,
	RIFT_ROCK_SOUTH,
	RIFT_ROCK_TOP,
	RIFT_ROCK_FACES
} RiftRockFace;

/* Its cells follow those of the block before it, along X, then Z, then Y. */
typedef struct RiftRockBlockRecord
{
	/* From the block's space, in which a cell is a cube of side 1, to the map's. */
	RiftMatrix matrix;
	uint32_t cells[3];
	/* Bit n is set if RiftRockFace n is open to the air. */
	uint32_t exposed;
	uint32_t name_at;
	uint32_t reserved;
} RiftRockBlockRecord;

typedef struct RiftRockPieceRecord
{
	/* From the model's space to that of a cell, whose origin is its centre. */
	RiftMatrix matrix;
	uint32_t model;
	uint32_t reserved;
} RiftRockPieceRecord;

typedef struct RiftRockShapeRecord
{
	uint32_t first_piece, piece_count;
} RiftRockShapeRecord;

typedef struct RiftRockCellRecord
{
	uint16_t shape;
	int16_t turn;
} RiftRockCellRecord;

_Static_assert(sizeof(RiftRockBlockRecord) == 120 && sizeof(RiftRockPieceRecord) == 104, "records have no gaps");

static inline uint64_t rift_rock_cell_count(const RiftRockBlockRecord *block)
{
	return (uint64_t)block->cells[0] * block->cells[1] * block->cells[2];
}

/* These take a cell by its number within its block. */
void rift_rock_locate(const RiftRockBlockRecord *block, uint32_t cell, uint32_t at[3]);
RiftVec3 rift_rock_centre(const RiftRockBlockRecord *block, uint32_t cell);
/* The cell behind each face, or UINT32_MAX at the block's end. */
void rift_rock_neighbours(const RiftRockBlockRecord *block, uint32_t cell, uint32_t neighbours[RIFT_ROCK_FACES]);
/* Whether it is rock that touches an exposed face or a gap. */
bool rift_rock_is_shell(const RiftRockBlockRecord *block, const RiftRockCellRecord *cells, uint32_t cell);

/* About Y. */
RiftQuat rift_rock_rotation(int16_t turn);
/* From the space of a cell's pieces to the map's. */
RiftMatrix rift_rock_cell_matrix(const RiftRockBlockRecord *block, uint32_t cell, int16_t turn);

#endif
