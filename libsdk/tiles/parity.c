/* Edges meet in pairs, so a socket that fits only itself is on an even number of them. No search would prove that. */
#include "tiles/search.h"

typedef struct Range
{
	uint64_t least, most;
} Range;

static Range range_of(const RiftTally *tally)
{
	return (Range){RIFT_MAX(tally->min, tally->settled), RIFT_MIN(tally->max, tally->possible)};
}

/* How many of a tile the map can have, by its own counter and those of its biomes. */
static Range count_of(const RiftTileBoard *board, uint32_t tile)
{
	const RiftTileRules *rules = board->rules;
	const RiftTally *whole = &board->tallies[tile];
	Range own = range_of(whole), parts = {whole->settled, whole->possible};
	for (size_t biome = 0; biome < rules->map->biomes.count; biome++)
	{
		uint32_t counter = rules->biome_counters[biome * rules->tile_count + tile];
		if (counter == RIFT_TILE_NONE)
			continue;
		const RiftTally *part = &board->tallies[counter];
		parts.least += range_of(part).least - part->settled;
		parts.most -= part->possible - range_of(part).most;
	}
	return (Range){RIFT_MAX(own.least, parts.least), RIFT_MIN(own.most, parts.most)};
}

static bool fits_only_itself(const RiftTileBoard *board, uint32_t socket)
{
	const RiftTileMap *map = board->rules->map;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		if (rift_sockets_fit(map, socket, map->border[side]))
			return false;
		for (uint32_t tile = RIFT_TILE_GAP + 1; tile < map->tiles.count; tile++)
		{
			uint32_t other = map->tiles.items[tile].sockets[side];
			if (other != socket && board->tallies[tile].possible && rift_sockets_fit(map, socket, other))
				return false;
		}
	}
	return true;
}

static bool has_odd_number(const RiftTile *tile, uint32_t socket)
{
	bool is_odd = false;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		is_odd ^= tile->sockets[side] == socket;
	return is_odd;
}

uint32_t rift_odd_socket(const RiftTileBoard *board)
{
	const RiftTileMap *map = board->rules->map;
	bool is_odd[RIFT_MAX_TILE_SOCKETS] = {0}, can_be_either[RIFT_MAX_TILE_SOCKETS] = {0};
	for (uint32_t index = RIFT_TILE_GAP + 1; index < map->tiles.count; index++)
	{
		const RiftTile *tile = &map->tiles.items[index];
		Range count = count_of(board, index);
		for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		{
			is_odd[tile->sockets[side]] ^= count.least % 2 != 0;
			can_be_either[tile->sockets[side]] |=
			    count.least != count.most && has_odd_number(tile, tile->sockets[side]);
		}
	}
	for (uint32_t socket = 0; socket < map->sockets.count; socket++)
		if (is_odd[socket] && !can_be_either[socket] && fits_only_itself(board, socket))
			return socket;
	return RIFT_TILE_NONE;
}
