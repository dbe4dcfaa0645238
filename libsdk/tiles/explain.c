/* Counts that cannot be kept, searches that found nothing, and tiles that have no place. */
#include "tiles/explain.h"

#include "base/suggest.h"

/* What all the searches together may spend that only look for tiles to warn of. */
#define EFFORT_FOR_WARNINGS 4000000

static const RiftTile *tile_of(const RiftTileJob *job, const RiftTileCounter *counter)
{
	return &job->rules->map->tiles.items[counter->rule->tile];
}

/* Such as "the biome `park`". */
static const char *scope_name(const RiftTileJob *job, uint32_t biome)
{
	return biome == RIFT_TILE_NONE || biome == RIFT_BIOME_OF_ALL
	           ? "the map"
	           : rift_format(job->arena, "the biome `%s`", job->rules->map->biomes.items[biome].name.data).data;
}

/* ---- Why a tile has no place */

static bool is_met(const RiftTileJob *job, uint32_t socket, const uint64_t *variants)
{
	for (size_t word = 0; word < job->rules->words; word++)
		if (variants[word] & job->rules->fitting[rift_socket_set(job->rules, RIFT_NORTH, socket) + word])
			return true;
	return false;
}

static const char *lone_socket_reason(const RiftTileJob *job, uint32_t tile)
{
	const RiftTileMap *map = job->rules->map;
	uint64_t others[RIFT_MAX_VARIANT_WORDS] = {0};
	for (uint32_t other = RIFT_TILE_GAP + 1; other < job->rules->tile_count; other++)
		rift_set_add(others, other, other == tile ? 0 : RIFT_ALL_FOUR);
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		uint32_t socket = map->tiles.items[tile].sockets[side];
		if (is_met(job, socket, others))
			continue;
		RiftSuggestion suggestion = {.wanted = map->sockets.items[socket].name};
		for (size_t i = 0; i < map->sockets.count; i++)
			if (i != socket)
				rift_suggestion_offer(&suggestion, map->sockets.items[i].name);
		RiftStr hint = suggestion.best.size ? rift_format(job->arena, " (did you mean `%s`?)", suggestion.best.data)
		                                    : RIFT_STR("");
		return rift_format(job->arena, "no other tile fits its socket `%s`%s", suggestion.wanted.data, hint.data).data;
	}
	return NULL;
}

static const char *unplaced_reason(const RiftTileJob *job, uint32_t index, bool fits_somewhere)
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
	const char *reason = lone_socket_reason(job, tile);
	if (reason)
		return reason;
	return fits_somewhere
	           ? "no layout that has it keeps all the sockets and counts"
	           : "in every cell, and every rotation that it may have, a neighbour or the border does not fit";
}

/* ---- Counts */

static bool check_counter(const RiftTileJob *job, uint32_t index, const RiftTally *tally)
{
	const RiftTileCounter *counter = &job->rules->counters.items[index];
	const char *name = tile_of(job, counter)->name.data, *scope = scope_name(job, counter->biome);
	if (tally->settled > counter->max)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->max_place,
		            "%s may have at most %u of `%s`, but %u of its cells can hold nothing else", scope, counter->max,
		            name, tally->settled);
	else if (tally->possible < counter->min && tally->possible > 0)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->min_place,
		            "%s needs at least %u of `%s`, but only %u of its cells can hold one", scope, counter->min, name,
		            tally->possible);
	else if (tally->possible < counter->min)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->min_place,
		            "%s needs at least %u of `%s`, which can never be placed: %s", scope, counter->min, name,
		            unplaced_reason(job, index, false));
	return tally->settled <= counter->max && tally->possible >= counter->min;
}

typedef struct Sums
{
	uint64_t cells, least, most;
	/* The counter that asks for the most, and the one that allows the most. */
	const RiftTileCounter *neediest, *widest;
} Sums;

static void add_counter(Sums *sums, const RiftTileCounter *counter, uint64_t least, uint64_t most)
{
	sums->least += least;
	sums->most += most;
	if (!sums->neediest || counter->min > sums->neediest->min)
		sums->neediest = counter;
	if (counter->max != RIFT_TILE_NONE && (!sums->widest || counter->max > sums->widest->max))
		sums->widest = counter;
}

static bool check_sums(const RiftTileJob *job, const Sums *sums, uint32_t biome)
{
	if (sums->least > sums->cells)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, sums->neediest->rule->min_place,
		            "the minimums and fixed tiles add up to %llu, but %s has only %llu cells",
		            (unsigned long long)sums->least, scope_name(job, biome), (unsigned long long)sums->cells);
	else if (sums->most < sums->cells)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS,
		            sums->widest ? sums->widest->rule->max_place : job->rules->map->place,
		            "the maximums of the tiles that fit add up to %llu, but %s has %llu cells",
		            (unsigned long long)sums->most, scope_name(job, biome), (unsigned long long)sums->cells);
	return sums->least <= sums->cells && sums->most >= sums->cells;
}

bool rift_check_tile_counts(const RiftTileJob *job, const RiftTally *tallies)
{
	const RiftTileRules *rules = job->rules;
	Sums whole = {0}, *biomes = RIFT_NEW(job->arena, Sums, rules->map->biomes.count);
	uint64_t *in_biomes = RIFT_NEW(job->arena, uint64_t, rules->tile_count);
	bool are_kept = true;
	for (uint32_t cell = 0; cell < rules->cell_count; cell++)
	{
		const RiftTileCell *entry = &rules->map->cells[cell];
		whole.cells += entry->tile != RIFT_TILE_GAP;
		if (entry->biome != RIFT_TILE_NONE &&
		    (entry->tile == RIFT_TILE_NONE || rift_biome_counter(rules, cell, entry->tile) != RIFT_TILE_NONE))
			biomes[entry->biome].cells++;
	}
	for (uint32_t i = (uint32_t)rules->counters.count; i-- > RIFT_TILE_GAP + 1;)
	{
		const RiftTileCounter *counter = &rules->counters.items[i];
		uint32_t tile = counter->rule->tile;
		uint64_t least = RIFT_MAX(counter->min, tallies[i].settled), most = RIFT_MIN(counter->max, tallies[i].possible);
		if (counter->biome == RIFT_TILE_NONE)
			add_counter(&whole, counter, RIFT_MAX(least, in_biomes[tile]), most);
		else
			add_counter(&biomes[counter->biome], counter, least, RIFT_MIN(most, rules->counters.items[tile].max));
		in_biomes[tile] += least;
		are_kept &= check_counter(job, i, &tallies[i]);
	}
	for (uint32_t biome = RIFT_BIOME_OF_ALL + 1; are_kept && biome < rules->map->biomes.count; biome++)
		are_kept = check_sums(job, &biomes[biome], biome);
	return are_kept && check_sums(job, &whole, RIFT_TILE_NONE);
}

/* ---- Searches that ask what would happen */

/* With one counter's bounds changed, or with RIFT_TILE_NONE, all of them. Takes what it spends off `*effort`. */
static RiftSearchResult search_with(const RiftTileJob *job, uint32_t counter, uint32_t min, uint32_t max,
                                    int64_t *effort)
{
	RiftArena scratch = {0};
	int64_t share = *effort / 4;
	RiftTileSearch search = rift_search_start(job->rules, job->base, share, &scratch);
	for (uint32_t i = 0; i < job->rules->counters.count; i++)
		if (counter == i || counter == RIFT_TILE_NONE)
		{
			search.board.tallies[i].min = min;
			search.board.tallies[i].max = max;
		}
	RiftSearchResult result = rift_search_all(&search);
	*effort -= share - search.board.effort;
	rift_arena_free(&scratch);
	return result;
}

static bool blame_counts(const RiftTileJob *job, const char *verdict)
{
	int64_t effort = job->effort;
	if (search_with(job, RIFT_TILE_NONE, 0, RIFT_TILE_NONE, &effort) != RIFT_LAYOUT_FOUND)
		return false;
	for (uint32_t i = 0; i < job->rules->counters.count && effort > job->effort / 64; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		bool is_min = counter->min > 0 && search_with(job, i, 0, counter->max, &effort) == RIFT_LAYOUT_FOUND;
		if (!is_min && (counter->max == RIFT_TILE_NONE ||
		                search_with(job, i, counter->min, RIFT_TILE_NONE, &effort) != RIFT_LAYOUT_FOUND))
			continue;
		RiftDiagnostic *blame = rift_report(
		    job->task, RIFT_DIAG_NO_LAYOUT, is_min ? counter->rule->min_place : counter->rule->max_place,
		    "%s with at %s %u of `%s` in %s", verdict, is_min ? "least" : "most", is_min ? counter->min : counter->max,
		    tile_of(job, counter)->name.data, scope_name(job, counter->biome));
		rift_help(job->task, blame, "%swithout this one bound there is a layout",
		          is_min || counter->max == counter->rule->max ? "" : "its weight of 0 allows no more than are demanded; ");
		return true;
	}
	rift_help(job->task,
	          rift_report(job->task, RIFT_DIAG_NO_LAYOUT, job->rules->map->place, "%s that keeps every `min` and `max`",
	                      verdict),
	          "without them there is one, so loosen several, or make the map larger");
	return true;
}

void rift_explain_no_layout(const RiftTileJob *job, const RiftTileSearch *search, RiftSearchResult result)
{
	const char *verdict = result == RIFT_LAYOUT_IMPOSSIBLE ? "there is no layout" : "a long search found no layout";
	if (blame_counts(job, verdict))
		return;
	uint32_t worst = 0;
	for (uint32_t cell = 0; cell < job->rules->cell_count; cell++)
		worst = search->failures[cell] > search->failures[worst] ? cell : worst;
	RiftDiagnostic *blame = rift_report(job->task, RIFT_DIAG_NO_LAYOUT, rift_tile_cell_place(job, worst),
	                                    "%s in which all sockets meet; the search failed most often at %s", verdict,
	                                    rift_tile_cell_name(job, worst));
	rift_help(job->task, blame,
	          "a set often lacks a tile that ends or branches something, such as a dead end for an odd road");
}

/* A tile of the map's own file is named once for the whole map, and any other at each rule that has it. */
static bool is_worth_warning(const RiftTileJob *job, uint32_t index, const bool *is_warned)
{
	const RiftTileCounter *counter = &job->rules->counters.items[index];
	const RiftTile *tile = tile_of(job, counter);
	if (counter->rule->max == 0 || tile->rule.max == 0 || is_warned[counter->rule->tile])
		return false;
	return counter->biome == RIFT_TILE_NONE ? !tile->is_borrowed : counter->max > 0;
}

/* Whether every layout has a named point that lies outside this tile. */
static bool has_other_goal(const RiftTileJob *job, uint32_t tile, const RiftTally *tallies)
{
	for (size_t i = 0; i < job->rules->counters.count; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		if (counter->rule->tile != tile && tile_of(job, counter)->goals.count && (counter->min || tallies[i].settled))
			return true;
	}
	return job->rules->map->goals.count > 0;
}

void rift_warn_of_unplaced_tiles(const RiftTileJob *job, const RiftTally *before, const RiftTally *after)
{
	bool *is_warned = RIFT_NEW(job->arena, bool, job->rules->tile_count);
	int64_t effort = EFFORT_FOR_WARNINGS, least_effort = 1000 * (int64_t)job->rules->cell_count;
	for (uint32_t i = 0; i < job->rules->counters.count; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		bool fits_somewhere = before[i].possible > 0;
		bool is_tried = counter->biome == RIFT_BIOME_OF_ALL && !tile_of(job, counter)->is_borrowed;
		if (after[i].settled || is_tried || !is_worth_warning(job, i, is_warned))
			continue;
		uint32_t tile = counter->rule->tile;
		bool is_cut_off = rift_tile_is_sealed(job->rules, tile) && has_other_goal(job, tile, before);
		if (fits_somewhere && !is_cut_off &&
		    (effort < least_effort || search_with(job, i, 1, counter->max, &effort) != RIFT_LAYOUT_IMPOSSIBLE))
			continue;
		is_warned[tile] = counter->biome == RIFT_TILE_NONE;
		rift_report(job->task, RIFT_DIAG_TILE_NEVER_PLACED, counter->rule->place, "`%s` can never be placed in %s: %s",
		            tile_of(job, counter)->name.data, scope_name(job, counter->biome),
		            unplaced_reason(job, i, fits_somewhere));
	}
}
