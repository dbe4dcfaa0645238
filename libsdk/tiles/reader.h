/* What read.c and grid.c share. */
#ifndef RIFT_TILES_READER_H
#define RIFT_TILES_READER_H

#include "tiles/read.h"

/* What a word in a row stands for. One of the two is RIFT_TILE_NONE. */
typedef struct RiftTileName
{
	RiftStr name;
	uint32_t tile, biome;
} RiftTileName;

typedef struct RiftTileReader
{
	RiftTileMap *map;
	/* The first is the map's. */
	RiftArena *arena, *scratch;
	RiftTask *task;
	/* From a name in lower case to `names`, and to the map's sockets. */
	RiftTable name_indices, socket_indices;
	RIFT_ARRAY(RiftTileName) names;
} RiftTileReader;

/* NULL if there is none. */
const RiftTileName *rift_tile_name_find(RiftTileReader *reader, RiftStr name);
/* `what` is such as `tile`. */
void rift_report_unknown_tile_name(RiftTileReader *reader, RiftStr name, const char *what, RiftPlace place);

/* Fills in the map's size and cells, once all names are known. */
bool rift_tile_grid_read(RiftTileReader *reader, RiftFields fields, RiftCsv *layout);

#endif
