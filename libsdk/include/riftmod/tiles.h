/*
 * The layout of a tile map: which tile lies where, for a minimap, a biome's weather or a creature's route. The tiles'
 * meshes and nodes are in the map like any others.
 *
 * Columns run along X, to the east, and rows along Z, to the south. Both count from 0.
 */
#ifndef RIFTMOD_TILES_H
#define RIFTMOD_TILES_H

#include "runtime.h"

/* It never changes, so any number of threads may use it at once. Close it before its map. */
typedef struct RiftTiles RiftTiles;

/* A map that is not made of tiles gives one with no columns or rows. */
RIFT_API RiftTiles *rift_tiles_open(const RiftMap *map, RiftError *error);
RIFT_API void rift_tiles_close(RiftTiles *tiles);

typedef struct RiftTilesInfo
{
	uint32_t columns, rows;
	/* Metres. */
	double tile_size;
	/* The north-west corner. */
	double origin[3];
	uint64_t seed;
} RiftTilesInfo;

RIFT_API const RiftTilesInfo *rift_tiles_info(const RiftTiles *tiles);

typedef enum RiftTileSide
{
	RIFT_NORTH,
	RIFT_EAST,
	RIFT_SOUTH,
	RIFT_WEST,
	RIFT_SIDE_COUNT
} RiftTileSide;

typedef struct RiftPlacedTile
{
	uint32_t column, row;
	/* Empty where the layout has a gap. */
	const char *name;
	/* What it was drawn from. Empty for a tile that was laid by hand, and in a map without biomes. */
	const char *biome;
	/* Degrees about Y, which is anticlockwise from above: 0, 90, 180 or 270. */
	uint32_t rotation;
	double centre[3];
	/* Bit n is set if one can walk over the RiftTileSide n into the next tile. */
	uint32_t exits;
	/* Tiles between which one can walk share this number. A tile of several parts has that of its first. */
	uint32_t region;
} RiftPlacedTile;

/* Both give false outside the grid. */
RIFT_API bool rift_tiles_get(const RiftTiles *tiles, uint32_t column, uint32_t row, RiftPlacedTile *result);
RIFT_API bool rift_tiles_at(const RiftTiles *tiles, const double position[3], RiftPlacedTile *result);

#endif
