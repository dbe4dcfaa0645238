/*
 * A tile map's layout. The section has the map's key, and is in the first shard. docs/map-format.md describes it in
 * full.
 *
 *   header | cells | where each tile's name is, and then each biome's | names
 */
#ifndef RIFT_FORMAT_TILES_H
#define RIFT_FORMAT_TILES_H

#include "format/container.h"

#define RIFT_SECTION_TILES RIFT_SECTION_KIND('T', 'I', 'L', 'E')

typedef struct RiftTilesHeader
{
	double tile_size, origin[3];
	uint64_t seed;
	uint32_t columns, rows;
	uint32_t name_count;
	/* Bytes, of which the last is a NUL. */
	uint32_t names_size;
} RiftTilesHeader;

/* By row, then column. */
typedef struct RiftTileRecord
{
	/* The numbers of their names. */
	uint16_t tile, biome;
	/* Quarter turns, and a bit for each RiftTileSide. */
	uint16_t turn, exits;
	uint32_t region;
} RiftTileRecord;

_Static_assert(sizeof(RiftTilesHeader) == 56 && sizeof(RiftTileRecord) == 12, "records have no gaps");

#endif
