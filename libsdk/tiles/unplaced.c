/* Tiles that have no place, and why. */
#include "base/suggest.h"
#include "tiles/explain.h"

/* What all the searches together may spend that only look for tiles to warn of. */
#define EFFORT_FOR_WARNINGS 4000000

/* The sides of a tile that no other tile fits, however they are turned. */
static unsigned lone_sides(const RiftTileJob *job, uint32_t tile)
{
	const RiftTileRules *rules = job->rules;
	unsigned sides = 0;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		uint32_t socket = rules->map->tiles.items[tile].sockets[side];
		const uint64_t *fitting = rules->fitting + rift_socket_set(rules, RIFT_NORTH, socket);
		uint32_t other = rift_set_next(fitting, rules->words, (RIFT_TILE_GAP + 1) * RIFT_TURNS);
		if (other / RIFT_TURNS == tile)
			other = rift_set_next(fitting, rules->words, (tile + 1) * RIFT_TURNS);
		sides |= (unsigned)(other == RIFT_TILE_NONE) << side;
	}
	return sides;
}

static uint32_t first_socket(const RiftTileJob *job, uint32_t tile, unsigned sides)
{
	return job->rules->map->tiles.items[tile].sockets[__builtin_ctz(sides)];
}

/* Empty if no other socket is spelt much like it. */
static RiftStr similar_socket(const RiftTileMap *map, uint32_t socket)
{
	RiftSuggestion suggestion = {.wanted = map->sockets.items[socket].name};
	for (size_t i = 0; i < map->sockets.count; i++)
		if (i != socket)
			rift_suggestion_offer(&suggestion, map->sockets.items[i].name);
	return suggestion.best;
}

static const char *lone_socket_reason(const RiftTileJob *job, uint32_t socket)
{
	RiftStr similar = similar_socket(job->rules->map, socket);
	const char *hint = similar.size ? rift_format(job->arena, " (did you mean `%s`?)", similar.data).data : "";
	return rift_format(job->arena, "no other tile fits its socket `%s`%s",
	                   job->rules->map->sockets.items[socket].name.data, hint)
	    .data;
}

const char *rift_unplaced_reason(const RiftTileJob *job, uint32_t index, bool fits_somewhere)
{
	const RiftTileRules *rules = job->rules;
	uint32_t tile = rules->counters.items[index].rule->tile;
	bool has_rule = false, has_chance = false;
	for (size_t i = rules->tile_count; i < rules->counters.count; i++)
	{
		bool is_its = i == index || (index == tile && rules->counters.items[i].rule->tile == tile);
		has_rule |= is_its;
		has_chance |= is_its && rules->counters.items[i].max > 0 && rules->counters.items[tile].max > 0;
	}
	if (!has_rule)
		return "no cell names it, and no cell is drawn from a biome that has it";
	if (!has_chance)
		return "its weight or `max` is 0, and no cell, `min` or `at` asks for it";
	if (fits_somewhere && rift_tile_is_sealed(rules, tile))
		return "it holds a named point, and none of its edges can be crossed";
	unsigned lone = lone_sides(job, tile);
	if (lone)
		return lone_socket_reason(job, first_socket(job, tile, lone));
	return fits_somewhere
	           ? "no layout that has it keeps all the sockets and counts"
	           : "in every cell, and every rotation that it may have, a neighbour or the border does not fit";
}

/* A tile of the map's own file is named once for the whole map, and any other at each rule that has it. */
static bool is_worth_warning(const RiftTileJob *job, uint32_t index, const bool *is_warned)
{
	const RiftTileCounter *counter = &job->rules->counters.items[index];
	const RiftTile *tile = rift_counted_tile(job->rules, counter);
	if (counter->rule->max == 0 || tile->rule.max == 0 || is_warned[counter->rule->tile])
		return false;
	return counter->biome == RIFT_TILE_NONE ? !tile->is_borrowed : counter->max > 0;
}

/* A wrong socket still fits itself. That is seldom meant if it is on all sides, or on one and much like another. */
static bool warn_of_lone_tile(const RiftTileJob *job, uint32_t tile)
{
	const RiftTileMap *map = job->rules->map;
	unsigned lone = map->tiles.count > 2 ? lone_sides(job, tile) : 0;
	uint32_t socket = lone ? first_socket(job, tile, lone) : RIFT_SOCKET_WALL;
	bool is_misspelt = __builtin_popcount(lone) == 1 && socket != RIFT_SOCKET_WALL && similar_socket(map, socket).size;
	if (lone != RIFT_ALL_FOUR && !is_misspelt)
		return false;
	rift_report(job->task, RIFT_DIAG_TILE_NEVER_PLACED, map->tiles.items[tile].rule.place,
	            "`%s` can never be placed but against itself or the border: %s", map->tiles.items[tile].name.data,
	            lone_socket_reason(job, socket));
	return true;
}

/* Whether every layout has a named point that lies outside this tile. */
static bool has_other_goal(const RiftTileJob *job, uint32_t tile, const RiftTally *tallies)
{
	for (size_t i = 0; i < job->rules->counters.count; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		if (counter->rule->tile != tile && rift_counted_tile(job->rules, counter)->goals.count &&
		    (counter->min || tallies[i].settled))
			return true;
	}
	return job->rules->map->goals.count > 0;
}

void rift_warn_of_unplaced_tiles(const RiftTileJob *job, const RiftTally *before, const RiftTally *after)
{
	bool *is_warned = RIFT_NEW(job->arena, bool, job->rules->tile_count);
	int64_t effort = EFFORT_FOR_WARNINGS, least_effort = 1000 * (int64_t)job->rules->cell_count;
	for (uint32_t tile = RIFT_TILE_GAP + 1; tile < job->rules->tile_count; tile++)
		is_warned[tile] = before[tile].possible > before[tile].settled && warn_of_lone_tile(job, tile);
	for (uint32_t i = 0; i < job->rules->counters.count; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		bool fits_somewhere = before[i].possible > 0;
		bool repeats_map = counter->biome == RIFT_BIOME_OF_ALL && !rift_counted_tile(job->rules, counter)->is_borrowed;
		if (after[i].settled || repeats_map || !is_worth_warning(job, i, is_warned))
			continue;
		uint32_t tile = counter->rule->tile;
		bool is_cut_off = rift_tile_is_sealed(job->rules, tile) && has_other_goal(job, tile, before);
		if (fits_somewhere && !is_cut_off &&
		    (effort < least_effort || rift_search_with(job, i, 1, counter->max, &effort) != RIFT_LAYOUT_IMPOSSIBLE))
			continue;
		is_warned[tile] = counter->biome == RIFT_TILE_NONE;
		rift_report(job->task, RIFT_DIAG_TILE_NEVER_PLACED, counter->rule->place, "`%s` can never be placed in %s: %s",
		            rift_counted_tile(job->rules, counter)->name.data, rift_tile_scope_name(job, counter->biome),
		            rift_unplaced_reason(job, i, fits_somewhere));
	}
}
