/* A tile map as its author wrote it, and the layout that was found for it. docs/tile-maps.md gives the rules. */
#ifndef RIFT_TILES_TILE_MAP_H
#define RIFT_TILES_TILE_MAP_H

#include "base/task.h"
#include "geom/vector.h"
#include "riftmod/tiles.h"

#define RIFT_MAX_TILES 1024u
#define RIFT_MAX_TILE_SOCKETS 1024u
#define RIFT_MAX_BIOMES 255u
#define RIFT_MAX_TILE_CELLS 262144u

/* In a field that holds an index or a maximum: there is none. */
#define RIFT_TILE_NONE UINT32_MAX

enum
{
	/* The sockets that every map has, its tile for a gap, and its biome of all tiles. */
	RIFT_SOCKET_ANY = 0,
	RIFT_SOCKET_WALL = 1,
	RIFT_TILE_GAP = 0,
	RIFT_BIOME_OF_ALL = 0,
	/* Quarter turns, anticlockwise from above. In a set of them, or of sides, bit n stands for n. */
	RIFT_TURNS = 4,
	RIFT_ALL_FOUR = 15
};

typedef struct RiftTileSocket
{
	RiftStr name;
	bool is_walkable;
	/* With none, it fits itself. Two sockets fit if either lists the other. */
	RIFT_ARRAY(uint32_t) fits;
} RiftTileSocket;

/* How a tile is drawn in one biome, or in the whole map. */
typedef struct RiftTileRule
{
	uint32_t tile;
	double weight;
	uint32_t min, max;
	uint8_t turns;
	RiftPlace place, min_place, max_place;
} RiftTileRule;

/* A named point that must be reachable. */
typedef struct RiftTileGoal
{
	RiftStr name;
	/* From the centre of its tile before that is turned, or for one of the map's own, from that of its cell. */
	RiftVec3 position;
	uint32_t cell;
	RiftPlace place;
} RiftTileGoal;

typedef RIFT_ARRAY(RiftTileGoal) RiftTileGoals;

typedef struct RiftTile
{
	RiftStr name;
	/* As written, and the real path of the file that it is written in. */
	RiftStr scene, file;
	RiftPlace scene_place;
	/* It comes from a file that the map only uses, so nothing is amiss if it is left out. */
	bool is_borrowed;
	/* Both by RiftTileSide. The second has the sides to which one can walk from that side, which include itself. */
	uint32_t sockets[RIFT_SIDE_COUNT];
	uint8_t ways[RIFT_SIDE_COUNT];
	RiftTileRule rule;
	RiftTileGoals goals;
} RiftTile;

typedef struct RiftBiome
{
	RiftStr name;
	RIFT_ARRAY(RiftTileRule) rules;
} RiftBiome;

typedef struct RiftTileCell
{
	/* A cell that is laid by hand has no biome, and one that is drawn has no tile. One that `at` names has both. */
	uint32_t biome, tile;
	uint8_t turns;
	/* Where it is written. Its source lasts until the layout has been found. */
	RiftSource *source;
	RiftSpan span;
} RiftTileCell;

/* What lies in a cell. */
typedef struct RiftLaidTile
{
	uint32_t tile;
	uint8_t turn;
	/* Its sides that can be walked on, and those over which one gets into the next tile. */
	uint8_t open_sides, exits;
	/* By side. Places between which one can walk share a number. A closed side has that of the first open one. */
	uint32_t regions[RIFT_SIDE_COUNT];
} RiftLaidTile;

/* Texts and arrays last as long as the scene, but places only until the layout has been found. */
typedef struct RiftTileMap
{
	RiftPlace place;
	uint32_t columns, rows;
	double tile_size;
	RiftVec3 origin;
	uint64_t seed;
	/* The socket that lies beyond each side of the map. */
	uint32_t border[RIFT_SIDE_COUNT];
	RIFT_ARRAY(RiftTileSocket) sockets;
	RIFT_ARRAY(RiftTile) tiles;
	RIFT_ARRAY(RiftBiome) biomes;
	/* By row, then column. */
	RiftTileCell *cells;
	/* The named points that lie in the map and not in a tile, and the names that need not be reachable. */
	RiftTileGoals goals;
	RiftStrList apart;

	/* The layout, likewise by cell. */
	RiftLaidTile *laid;
} RiftTileMap;

/* Fills in `laid`, in `arena`, and warns of tiles that can never be placed. False after reporting. */
bool rift_tiles_lay_out(RiftTileMap *map, RiftArena *arena, RiftTask *task);

/* RIFT_TILE_NONE outside the map, whose edges count as inside. */
uint32_t rift_tile_cell_at(const RiftTileMap *map, RiftVec3 position);
/* Likewise, once it is laid out. */
uint32_t rift_tile_region_at(const RiftTileMap *map, RiftVec3 position);
/* Of a set of sides, that which is nearest to a point from the tile's centre. North for an empty set. */
unsigned rift_nearest_side(unsigned sides, RiftVec3 offset);
bool rift_point_is_apart(const RiftTileMap *map, RiftStr name);

static inline uint32_t rift_tile_cell_count(const RiftTileMap *map)
{
	return map->columns * map->rows;
}

static inline unsigned rift_opposite(unsigned side)
{
	return (side + 2) % RIFT_SIDE_COUNT;
}

/* RIFT_TILE_NONE past the map's edge. */
static inline uint32_t rift_tile_neighbour(const RiftTileMap *map, uint32_t cell, unsigned side)
{
	uint32_t column = cell % map->columns;
	if (side == RIFT_NORTH)
		return cell >= map->columns ? cell - map->columns : RIFT_TILE_NONE;
	if (side == RIFT_SOUTH)
		return cell + map->columns < rift_tile_cell_count(map) ? cell + map->columns : RIFT_TILE_NONE;
	if (side == RIFT_WEST)
		return column > 0 ? cell - 1 : RIFT_TILE_NONE;
	return column + 1 < map->columns ? cell + 1 : RIFT_TILE_NONE;
}

static inline RiftVec3 rift_tile_centre(const RiftTileMap *map, uint32_t cell)
{
	uint32_t column = cell % map->columns, row = cell / map->columns;
	return rift_vec3_add(map->origin, (RiftVec3){(column + 0.5) * map->tile_size, 0, (row + 0.5) * map->tile_size});
}

static inline RiftVec3 rift_tile_turn(RiftVec3 v, unsigned turn)
{
	for (; turn > 0; turn--)
		v = (RiftVec3){v.z, v.y, 0 - v.x};
	return v;
}

#endif
