#include "tiles/rules.h"

static bool accepts(const RiftTileMap *map, uint32_t socket, uint32_t other)
{
	const RiftTileSocket *own = &map->sockets.items[socket];
	for (size_t i = 0; i < own->fits.count; i++)
		if (own->fits.items[i] == other || own->fits.items[i] == RIFT_SOCKET_ANY)
			return true;
	return socket == RIFT_SOCKET_ANY || (socket == other && !own->fits.count);
}

bool rift_sockets_fit(const RiftTileMap *map, uint32_t a, uint32_t b)
{
	return accepts(map, a, b) || accepts(map, b, a);
}

static void add_fitting(RiftTileRules *rules, uint32_t socket, uint32_t other)
{
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		for (size_t word = 0; word < rules->words; word++)
			rules->fitting[rift_socket_set(rules, side, socket) + word] |=
			    rules->having[rift_socket_set(rules, rift_opposite(side), other) + word];
}

static void list_sockets(RiftTileRules *rules, RiftArena *arena)
{
	const RiftTileMap *map = rules->map;
	uint32_t count = (uint32_t)map->sockets.count;
	rules->having = RIFT_NEW(arena, uint64_t, rift_socket_set(rules, 0, count));
	rules->fitting = RIFT_NEW(arena, uint64_t, rift_socket_set(rules, 0, count));
	for (uint32_t variant = 0; variant < rules->tile_count * RIFT_TURNS; variant++)
		for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
			rift_set_add(rules->having + rift_socket_set(rules, side, rift_variant_socket(map, variant, side)),
			             variant / RIFT_TURNS, 1u << variant % RIFT_TURNS);
	for (uint32_t socket = 0; socket < count; socket++)
		for (uint32_t other = 0; other < count; other++)
			if (rift_sockets_fit(map, socket, other))
				add_fitting(rules, socket, other);
}

static uint16_t links_of(const RiftTile *tile, unsigned turn)
{
	unsigned links = 0;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		unsigned ways = tile->ways[(side + turn) % RIFT_SIDE_COUNT];
		links |= ((ways | ways << 4) >> turn & RIFT_ALL_FOUR) << 4 * side;
	}
	return (uint16_t)links;
}

static void add_biome(RiftTileRules *rules, uint32_t index, RiftArena *arena)
{
	const RiftBiome *biome = &rules->map->biomes.items[index];
	for (const RiftTileRule *rule = biome->rules.items; rule && rule < biome->rules.items + biome->rules.count; rule++)
	{
		rules->biome_counters[index * rules->tile_count + rule->tile] = (uint32_t)rules->counters.count;
		RIFT_PUSH(arena, &rules->counters, (RiftTileCounter){rule, index, rule->min, rule->max});
	}
}

static void add_drawn_biomes(RiftTileRules *rules, RiftArena *arena)
{
	const RiftTileMap *map = rules->map;
	bool *is_added = RIFT_NEW(arena, bool, map->biomes.count);
	for (const RiftTileCell *cell = map->cells; cell < map->cells + rules->cell_count; cell++)
		if (cell->biome != RIFT_TILE_NONE && !is_added[cell->biome])
		{
			is_added[cell->biome] = true;
			add_biome(rules, cell->biome, arena);
		}
}

/* By counter: its cells for which a row or an `at` names its tile. */
static const uint32_t *count_fixed(const RiftTileRules *rules, RiftArena *arena)
{
	uint32_t *fixed = RIFT_NEW(arena, uint32_t, rules->counters.count);
	for (uint32_t cell = 0; cell < rules->cell_count; cell++)
	{
		uint32_t tile = rules->map->cells[cell].tile;
		if (tile == RIFT_TILE_NONE)
			continue;
		fixed[tile]++;
		if (rift_biome_counter(rules, cell, tile) != RIFT_TILE_NONE)
			fixed[rift_biome_counter(rules, cell, tile)]++;
	}
	return fixed;
}

/* With no weight, a tile is placed only as often as it must be. Several biomes share what the map's `min` asks for. */
static void limit_weightless(RiftTileRules *rules, uint32_t tile, const uint32_t *fixed)
{
	RiftTileCounter *whole = &rules->counters.items[tile];
	uint32_t owed = whole->min - RIFT_MIN(whole->min, fixed[tile]);
	uint64_t least = fixed[tile], most = fixed[tile];
	bool has_weight = false;
	for (size_t biome = 0; biome < rules->map->biomes.count; biome++)
	{
		uint32_t index = rules->biome_counters[biome * rules->tile_count + tile];
		if (index == RIFT_TILE_NONE)
			continue;
		RiftTileCounter *part = &rules->counters.items[index];
		if (part->rule->weight > 0)
			has_weight = true;
		else
			part->max = RIFT_MIN(part->max, RIFT_MAX(part->min, fixed[index] + owed));
		least += RIFT_MAX(part->min, fixed[index]) - fixed[index];
		most += RIFT_MAX(part->max, fixed[index]) - fixed[index];
	}
	least = RIFT_MAX(least, whole->min);
	if (!has_weight && most > least)
		whole->max = (uint32_t)RIFT_MIN(whole->max, least);
}

/* A set for each biome. */
static const uint64_t *list_drawn(const RiftTileRules *rules, RiftArena *arena)
{
	uint64_t *drawn = RIFT_NEW(arena, uint64_t, rules->map->biomes.count * rules->words);
	for (size_t i = rules->tile_count; i < rules->counters.count; i++)
	{
		const RiftTileCounter *counter = &rules->counters.items[i];
		if (counter->max > 0 && rules->counters.items[counter->rule->tile].max > 0)
			rift_set_add(drawn + counter->biome * rules->words, counter->rule->tile, counter->rule->turns);
	}
	return drawn;
}

/* A gap counts as outside the map. */
static void keep_to_border(const RiftTileRules *rules, uint32_t cell, uint64_t *allowed)
{
	const RiftTileMap *map = rules->map;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT && map->cells[cell].tile != RIFT_TILE_GAP; side++)
	{
		uint32_t beyond = rift_tile_neighbour(map, cell, side);
		if (beyond != RIFT_TILE_NONE && map->cells[beyond].tile != RIFT_TILE_GAP)
			continue;
		const uint64_t *fitting = rules->fitting + rift_socket_set(rules, rift_opposite(side), map->border[side]);
		for (size_t word = 0; word < rules->words; word++)
			allowed[word] &= fitting[word];
	}
}

static void list_cells(RiftTileRules *rules, RiftArena *arena)
{
	const RiftTileMap *map = rules->map;
	const uint64_t *drawn = list_drawn(rules, arena);
	rules->allowed = RIFT_NEW(arena, uint64_t, rules->cell_count * rules->words);
	for (uint32_t i = 0; i < rules->cell_count; i++)
	{
		const RiftTileCell *cell = &map->cells[i];
		uint64_t *allowed = rules->allowed + i * rules->words;
		if (cell->tile == RIFT_TILE_NONE)
			memcpy(allowed, drawn + cell->biome * rules->words, rules->words * sizeof *allowed);
		else
			rift_set_add(allowed, cell->tile, cell->turns);
		keep_to_border(rules, i, allowed);
	}
}

RiftTileRules rift_tile_rules(const RiftTileMap *map, RiftArena *arena)
{
	RiftTileRules rules = {map, rift_tile_cell_count(map), (uint32_t)map->tiles.count,
	                       .words = (map->tiles.count * RIFT_TURNS + 63) / 64};
	size_t pairs = map->biomes.count * map->tiles.count;
	rules.biome_counters = memset(RIFT_NEW_RAW(arena, uint32_t, pairs), 0xFF, pairs * sizeof(uint32_t));
	rules.links = RIFT_NEW_RAW(arena, uint16_t, (map->tiles.count * RIFT_TURNS));
	for (uint32_t tile = 0; tile < rules.tile_count; tile++)
	{
		const RiftTileRule *rule = &map->tiles.items[tile].rule;
		RIFT_PUSH(arena, &rules.counters, (RiftTileCounter){rule, RIFT_TILE_NONE, rule->min, rule->max});
		for (unsigned turn = 0; turn < RIFT_TURNS; turn++)
			rules.links[tile * RIFT_TURNS + turn] = links_of(&map->tiles.items[tile], turn);
	}
	add_drawn_biomes(&rules, arena);
	const uint32_t *fixed = count_fixed(&rules, arena);
	for (uint32_t tile = 0; tile < rules.tile_count; tile++)
		limit_weightless(&rules, tile, fixed);
	list_sockets(&rules, arena);
	list_cells(&rules, arena);
	return rules;
}
