/* A tile map's rules as tables. A variant is a tile in one of its turns, and a set of variants is an array of bits. */
#ifndef RIFT_TILES_RULES_H
#define RIFT_TILES_RULES_H

#include "tiles/tile_map.h"

#define RIFT_MAX_VARIANT_WORDS (((RIFT_MAX_TILES + 1) * RIFT_TURNS + 63) / 64)

/* How many of one tile there may be in one biome's cells, or with no biome, in the whole map. */
typedef struct RiftTileCounter
{
	const RiftTileRule *rule;
	uint32_t biome;
	uint32_t min, max;
} RiftTileCounter;

typedef struct RiftTileRules
{
	const RiftTileMap *map;
	uint32_t cell_count, tile_count;
	/* The length of a set. */
	size_t words;
	/* Sets by side and socket: the variants that have it on that side, and those that may lie across from it. */
	uint64_t *having, *fitting;
	/* By variant. Bit 4 a + b is set if one can walk in at side a and out at side b. */
	uint16_t *links;
	/* A set for each cell: what its own entry allows. */
	uint64_t *allowed;
	/* Each tile's comes first, under the tile's index, and then those of the biomes that have cells. */
	RIFT_ARRAY(RiftTileCounter) counters;
	/* By biome and tile, or RIFT_TILE_NONE. */
	uint32_t *biome_counters;
} RiftTileRules;

RiftTileRules rift_tile_rules(const RiftTileMap *map, RiftArena *arena);
bool rift_sockets_fit(const RiftTileMap *map, uint32_t a, uint32_t b);

static inline uint32_t rift_variant_socket(const RiftTileMap *map, uint32_t variant, unsigned side)
{
	return map->tiles.items[variant / RIFT_TURNS].sockets[(side + variant) % RIFT_SIDE_COUNT];
}

/* Where `having` and `fitting` have their set for a side and socket. */
static inline size_t rift_socket_set(const RiftTileRules *rules, unsigned side, uint32_t socket)
{
	return ((size_t)socket * RIFT_SIDE_COUNT + side) * rules->words;
}

/* RIFT_TILE_NONE in a cell that was laid by hand, and for a tile that its biome lacks. */
static inline uint32_t rift_biome_counter(const RiftTileRules *rules, uint32_t cell, uint32_t tile)
{
	uint32_t biome = rules->map->cells[cell].biome;
	return biome == RIFT_TILE_NONE ? biome : rules->biome_counters[biome * rules->tile_count + tile];
}

static inline const RiftTile *rift_counted_tile(const RiftTileRules *rules, const RiftTileCounter *counter)
{
	return &rules->map->tiles.items[counter->rule->tile];
}

static inline bool rift_counter_covers(const RiftTileRules *rules, const RiftTileCounter *counter, uint32_t cell)
{
	return counter->biome == RIFT_TILE_NONE || counter->biome == rules->map->cells[cell].biome;
}

static inline bool rift_has_drawn_cells(const RiftTileRules *rules)
{
	return rules->counters.count > rules->tile_count;
}

/* It holds a named point, and has no side over which one could come to it. */
static inline bool rift_tile_is_sealed(const RiftTileRules *rules, uint32_t tile)
{
	return rules->map->tiles.items[tile].goals.count && !rules->links[(size_t)tile * RIFT_TURNS];
}

/* The links that join each of these sides to each. */
static inline uint16_t rift_links_among(unsigned sides)
{
	unsigned links = 0;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		links |= (sides >> side & 1) * sides << 4 * side;
	return (uint16_t)links;
}

static inline unsigned rift_linked_sides(uint16_t links, unsigned side)
{
	return (unsigned)links >> 4 * side & RIFT_ALL_FOUR;
}

static inline unsigned rift_open_sides(uint16_t links)
{
	return (links | links >> 4 | links >> 8 | links >> 12) & RIFT_ALL_FOUR;
}

/* ---- Sets */

static inline unsigned rift_set_turns(const uint64_t *set, uint32_t tile)
{
	return set[tile / 16] >> tile % 16 * RIFT_TURNS & RIFT_ALL_FOUR;
}

static inline void rift_set_add(uint64_t *set, uint32_t tile, unsigned turns)
{
	set[tile / 16] |= (uint64_t)turns << tile % 16 * RIFT_TURNS;
}

/* The first variant from `from` on, or RIFT_TILE_NONE. */
static inline uint32_t rift_set_next(const uint64_t *set, size_t words, uint32_t from)
{
	for (size_t word = from / 64; word < words; word++)
	{
		uint64_t bits = word == from / 64 ? set[word] >> from % 64 << from % 64 : set[word];
		if (bits)
			return (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
	}
	return RIFT_TILE_NONE;
}

#define RIFT_EACH_VARIANT(variant, set, words) \
	for (uint32_t(variant) = rift_set_next(set, words, 0); (variant) != RIFT_TILE_NONE; \
	     (variant) = rift_set_next(set, words, (variant) + 1))

#endif
