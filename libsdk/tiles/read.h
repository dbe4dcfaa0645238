/* From the TileMap, Tile, Socket and Biome entries of placement files to a RiftTileMap. */
#ifndef RIFT_TILES_READ_H
#define RIFT_TILES_READ_H

#include "doc/csv.h"
#include "schema/fields.h"
#include "tiles/tile_map.h"

typedef struct RiftTileFile
{
	/* Of its top level, which the schema has passed. */
	RiftFields fields;
	RiftStr path;
} RiftTileFile;

typedef struct RiftTileSources
{
	/* The first has the TileMap, and the others are those that it uses. */
	RIFT_ARRAY(RiftTileFile) files;
	/* The file that its `layout` names, or NULL. */
	RiftCsv *layout;
} RiftTileSources;

/* Leaves the goals to the caller. NULL after reporting. */
RiftTileMap *rift_tile_map_read(const RiftTileSources *sources, RiftArena *arena, RiftTask *task);

#endif
