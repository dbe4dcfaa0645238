/*
 * Soft rock: blocks of cells that can be dug out, each cell one turned boulder. Only the boulders that touch open air
 * exist, and digging one out names those behind it. No rock is in a map's cells, nodes or ray casts.
 *
 * The cells of all of a map's blocks are numbered together from 0. A block's run from its `first_cell` along X, then Z,
 * then up.
 */
#ifndef RIFTMOD_ROCK_H
#define RIFTMOD_ROCK_H

#include "runtime.h"

/* All of a map's rock, and what has been dug. One thread changes it at a time. Destroy it before its map. */
typedef struct RiftRock RiftRock;

/* With nothing dug. A map without rock gives one that has no blocks. */
RIFT_API RiftRock *rift_rock_create(const RiftMap *map, RiftError *error);
RIFT_API void rift_rock_destroy(RiftRock *rock);

typedef struct RiftRockBlock
{
	/* May be empty. The copies of a tile have blocks of the same name. */
	const char *name;
	/* Along X, Y and Z. */
	uint32_t cells[3];
	uint32_t first_cell;
	/* Column-major, from the block's space, in which cell (x, y, z) reaches to (x + 1, y + 1, z + 1), to the map's. */
	double matrix[16];
	/* Its cells in each state. */
	uint32_t present_count, hidden_count, dug_count;
} RiftRockBlock;

/* False past the last. */
RIFT_API bool rift_rock_block(const RiftRock *rock, uint32_t block, RiftRockBlock *result);

typedef enum RiftRockState
{
	/* The block's plan has a gap here. */
	RIFT_ROCK_NEVER,
	/* Solid, but walled in, so no boulder is spawned for it. */
	RIFT_ROCK_HIDDEN,
	RIFT_ROCK_PRESENT,
	RIFT_ROCK_DUG
} RiftRockState;

typedef struct RiftRockCell
{
	RiftRockState state;
	uint32_t block;
	/* Within the block. */
	uint32_t at[3];
	/* In the map's space. */
	double centre[3];
} RiftRockCell;

/* False past the last. */
RIFT_API bool rift_rock_cell(const RiftRock *rock, uint32_t cell, RiftRockCell *result);
/* The cells that have a boulder now, rising: at first, the shell. Returns how many there are. */
RIFT_API size_t rift_rock_present(const RiftRock *rock, uint32_t *cells, size_t capacity);

/* One of the map's models, for rift_map_load_model. */
typedef struct RiftRockPiece
{
	uint32_t model;
	/* Column-major, from the model's space to the map's. */
	double matrix[16];
} RiftRockPiece;

/* What to draw for a cell's boulder, whatever its state. Returns how many pieces it has, which is most often 1. */
RIFT_API size_t rift_rock_boulder(const RiftRock *rock, uint32_t cell, RiftRockPiece *pieces, size_t capacity);

/* The cells that were hidden and are now present, rising. */
typedef struct RiftRockSpawns
{
	uint32_t count;
	uint32_t cells[6];
} RiftRockSpawns;

/* Takes out a present or hidden cell. False, with no spawns, for any other. `spawns` may be NULL. */
RIFT_API bool rift_rock_dig(RiftRock *rock, uint32_t cell, RiftRockSpawns *spawns);

/* The present or hidden cell around a point, or RIFT_MAP_NONE. */
RIFT_API uint32_t rift_rock_at(const RiftRock *rock, const double position[3]);

typedef struct RiftRockHit
{
	uint32_t cell;
	/* Metres. 0 for a sweep that starts in rock, whose normal then points back along it. */
	double distance;
	RiftXyz normal;
} RiftRockHit;

/* The first present or hidden cell along a sweep. Cells count as the boxes that they are, not as their boulders. */
RIFT_API bool rift_rock_cast(const RiftRock *rock, const RiftSweep *sweep, RiftRockHit *hit);

/* Which cells are dug. Returns the size needed, and writes only if that fits in `capacity`. */
RIFT_API size_t rift_rock_save(const RiftRock *rock, void *bytes, size_t capacity);
/*
 * A block is known by its name, place and size, so a save outlives an update of the mod: a block that is new, or has
 * changed in those, is whole again. A failure changes nothing.
 */
RIFT_API bool rift_rock_restore(RiftRock *rock, const void *bytes, size_t size, RiftError *error);

#endif
