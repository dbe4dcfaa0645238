/* Backtracking within one window. */
#include "tiles/search.h"

#include "runtime/world/numbers.h"

/* The weight of a tile that is to be drawn only where no other fits. */
#define LAST_RESORT 1e-12
#define CELLS_FOR_EACH_STREWN 64
/* A tile that is owed to this share of the cells to come is as likely as all others together. */
#define PRESSING_SHARE 0.1

typedef struct Attempt
{
	RiftTileSearch *search;
	RiftTileBoard *board;
	const RiftTileRules *rules;
	const RiftWindowOptions *options;
	/* The window's cells before this one have a single variant. */
	size_t decided_count;
	/*
	 * The cell of the last choice that failed. It comes first until it has a variant, which takes the search straight
	 * back past the choices that have nothing to do with the failure.
	 */
	uint32_t troubled;
} Attempt;

RiftTileSearch rift_search_start(const RiftTileRules *rules, const uint64_t *base, int64_t effort, RiftArena *arena)
{
	RiftTileSearch search = {.board = rift_board_start(rules, base, effort, arena),
	                         .base = base,
	                         .variants = RIFT_NEW(arena, uint32_t, rules->cell_count),
	                         .failures = RIFT_NEW(arena, uint32_t, rules->cell_count),
	                         .dues = RIFT_NEW(arena, uint32_t, rules->cell_count),
	                         .dues_left = RIFT_NEW(arena, uint32_t, rules->counters.count),
	                         .random = rules->map->seed};
	for (size_t i = 0; i < rules->counters.count; i++)
	{
		search.board.tallies[i].min = rules->counters.items[i].min;
		search.board.tallies[i].max = rules->counters.items[i].max;
	}
	return search;
}

static uint32_t variant_count(const Attempt *attempt, uint32_t cell)
{
	uint32_t count = 0;
	for (size_t word = 0; word < attempt->rules->words; word++)
		count += (uint32_t)__builtin_popcountll(rift_board_set(attempt->board, cell)[word]);
	return count;
}

static uint32_t owed_by(const Attempt *attempt, uint32_t counter)
{
	if (counter == RIFT_TILE_NONE)
		return 0;
	const RiftTally *tally = &attempt->board->tallies[counter];
	uint32_t covered = tally->settled + attempt->search->dues_left[counter];
	return tally->min > covered ? tally->min - covered : 0;
}

/* Many tiles that are strewn about first leave holes that nothing fits, so those are drawn in order, but more often. */
static bool is_strewn(const Attempt *attempt, uint32_t owed)
{
	return owed > 0 && (attempt->options->is_wary || owed <= 1 + attempt->board->window.count / CELLS_FOR_EACH_STREWN);
}

/* ---- Which variant */

static double own_weight(const Attempt *attempt, uint32_t cell, uint32_t tile)
{
	uint32_t counter = rift_biome_counter(attempt->rules, cell, tile);
	if (counter == RIFT_TILE_NONE)
		return LAST_RESORT;
	const RiftTileRule *rule = attempt->rules->counters.items[counter].rule;
	bool is_avoided = attempt->options->allows && attempt->rules->map->tiles.items[tile].goals.count;
	return rule->weight > 0 && !is_avoided ? rule->weight / __builtin_popcount(rule->turns) : LAST_RESORT;
}

/* The share of the cells to come that a counter can still spare, so that a maximum is not used up in the first rows. */
static double spare_share(const Attempt *attempt, uint32_t counter)
{
	const RiftTally *tally = counter == RIFT_TILE_NONE ? NULL : &attempt->board->tallies[counter];
	if (!tally || tally->max == RIFT_TILE_NONE || tally->possible == tally->settled)
		return 1;
	double spare = (double)tally->max - tally->settled - attempt->search->dues_left[counter];
	return RIFT_MAX(spare, LAST_RESORT) / (tally->possible - tally->settled);
}

static double paced_weight(const Attempt *attempt, uint32_t cell, uint32_t tile, double total)
{
	uint32_t counter = rift_biome_counter(attempt->rules, cell, tile);
	uint32_t owed = RIFT_MAX(owed_by(attempt, tile), owed_by(attempt, counter));
	double whole = total / __builtin_popcount(rift_set_turns(rift_board_set(attempt->board, cell), tile));
	double weight = own_weight(attempt, cell, tile);
	double pressure = owed / (PRESSING_SHARE * (double)(attempt->board->window.count - attempt->decided_count));
	if (owed)
		return fmax(weight, whole * pressure * pressure);
	double share = fmin(spare_share(attempt, tile), spare_share(attempt, counter));
	return share < 1 && share * whole < weight ? fmax(whole - weight, LAST_RESORT) * share / (1 - share) : weight;
}

static uint32_t draw_variant(Attempt *attempt, uint32_t cell)
{
	const uint64_t *set = rift_board_set(attempt->board, cell);
	size_t words = attempt->rules->words;
	double total = 0, paced_total = 0;
	uint32_t drawn = rift_set_next(set, words, 0);
	RIFT_EACH_VARIANT (variant, set, words)
		total += own_weight(attempt, cell, variant / RIFT_TURNS);
	RIFT_EACH_VARIANT (variant, set, words)
	{
		double weight = paced_weight(attempt, cell, variant / RIFT_TURNS, total);
		paced_total += weight;
		drawn = draw_fraction(&attempt->search->random) * paced_total < weight ? variant : drawn;
		attempt->board->effort -= 2;
	}
	return drawn;
}

static bool is_laid_by_hand(const Attempt *attempt, uint32_t cell)
{
	return attempt->rules->map->cells[cell].biome == RIFT_TILE_NONE;
}

static RiftTileChoice choose_variant(Attempt *attempt, uint32_t cell)
{
	const uint64_t *set = rift_board_set(attempt->board, cell);
	uint32_t variant = attempt->search->variants[cell];
	if (!attempt->options->allows || !(set[variant / 64] >> variant % 64 & 1))
		variant =
		    is_laid_by_hand(attempt, cell) ? rift_set_next(set, attempt->rules->words, 0) : draw_variant(attempt, cell);
	return (RiftTileChoice){cell, variant / RIFT_TURNS, .turns = 1u << variant % RIFT_TURNS};
}

/* ---- Which cell */

/* Where its due fell if that is free, and else any cell that can take the tile. False if there are too few. */
static bool choose_owed(Attempt *attempt, uint32_t index, RiftTileChoice *choice)
{
	RiftTileSearch *search = attempt->search;
	const RiftTileCounter *counter = &attempt->rules->counters.items[index];
	uint32_t count = 0, tile = counter->rule->tile;
	uint64_t best = 0;
	for (size_t i = 0; i < attempt->board->window.count; i++, attempt->board->effort--)
	{
		uint32_t cell = attempt->board->window.items[i], former = search->variants[cell];
		const uint64_t *set = rift_board_set(attempt->board, cell);
		if (!rift_set_turns(set, tile) || !rift_counter_covers(attempt->rules, counter, cell) ||
		    rift_sole_tile(set, attempt->rules->words) == tile)
			continue;
		bool is_liked = former == RIFT_TILE_NONE ? search->dues[cell] == index : former / RIFT_TURNS == tile;
		uint64_t score = draw_bits(&search->random) >> 1 | (uint64_t)(is_liked && !attempt->options->is_wary) << 63;
		if (!count++ || score > best)
		{
			*choice = (RiftTileChoice){cell, tile, .turns = RIFT_ALL_FOUR};
			best = score;
		}
	}
	return count >= owed_by(attempt, index);
}

static uint32_t most_troubled_cell(Attempt *attempt)
{
	const RiftCellList *window = &attempt->board->window;
	uint32_t best = RIFT_TILE_NONE;
	double least = HUGE_VAL;
	for (size_t i = attempt->decided_count; i < window->count; i++, attempt->board->effort--)
	{
		uint32_t cell = window->items[i], count = variant_count(attempt, cell);
		double ease = count / (1.0 + attempt->search->failures[cell]);
		if (count > 1 && ease < least)
		{
			best = cell;
			least = ease;
		}
	}
	return best;
}

static uint32_t next_undecided(Attempt *attempt)
{
	const RiftCellList *window = &attempt->board->window;
	while (attempt->decided_count < window->count && variant_count(attempt, window->items[attempt->decided_count]) == 1)
		attempt->decided_count++;
	return attempt->decided_count < window->count ? window->items[attempt->decided_count] : RIFT_TILE_NONE;
}

/* False at a dead end. When all is decided, the choice has no cell. */
static bool choose(Attempt *attempt, RiftTileChoice *choice)
{
	const RiftCellList *owing = &attempt->search->owing;
	uint32_t next = next_undecided(attempt);
	if (attempt->troubled != RIFT_TILE_NONE && variant_count(attempt, attempt->troubled) > 1)
		next = attempt->troubled;
	else if (next == RIFT_TILE_NONE || !is_laid_by_hand(attempt, next))
	{
		attempt->board->effort -= (int64_t)owing->count;
		for (size_t i = 0; i < owing->count; i++)
		{
			uint32_t owed = owed_by(attempt, owing->items[i]);
			if (owed > attempt->board->window.count - attempt->decided_count)
				return false;
			if (is_strewn(attempt, owed))
				return choose_owed(attempt, owing->items[i], choice);
		}
		next = attempt->options->is_wary ? most_troubled_cell(attempt) : next;
	}
	*choice = next == RIFT_TILE_NONE ? (RiftTileChoice){.cell = next} : choose_variant(attempt, next);
	return true;
}

/* ---- The search */

static bool apply(Attempt *attempt, RiftTileChoice choice, bool keeps)
{
	RiftTileBoard *board = attempt->board;
	if (rift_board_narrow(board, choice.cell, choice.tile, choice.turns, keeps) && rift_board_propagate(board))
		return true;
	attempt->search->failures[board->emptied == RIFT_TILE_NONE ? choice.cell : board->emptied]++;
	return false;
}

static bool go_on(Attempt *attempt, RiftTileChoice choice)
{
	choice.mark = attempt->board->trail.count;
	choice.decided_count = attempt->decided_count;
	RIFT_PUSH(attempt->board->arena, &attempt->search->choices, choice);
	bool holds = apply(attempt, choice, true);
	if (holds && choice.cell == attempt->troubled)
		attempt->troubled = RIFT_TILE_NONE;
	else if (!holds && attempt->troubled == RIFT_TILE_NONE && choice.turns != RIFT_ALL_FOUR)
		attempt->troubled = choice.cell;
	return holds;
}

static bool go_back(Attempt *attempt)
{
	RiftTileChoice choice = attempt->search->choices.items[--attempt->search->choices.count];
	rift_board_undo(attempt->board, choice.mark);
	attempt->decided_count = choice.decided_count;
	return apply(attempt, choice, false);
}

static RiftSearchResult backtrack(Attempt *attempt)
{
	uint64_t dead_ends = 0;
	attempt->search->choices.count = 0;
	for (bool holds = rift_board_settle(attempt->board); attempt->board->effort > 0;)
	{
		RiftTileChoice choice = {0};
		if (holds && choose(attempt, &choice))
		{
			if (choice.cell == RIFT_TILE_NONE)
				return RIFT_LAYOUT_FOUND;
			holds = go_on(attempt, choice);
		}
		else if (!attempt->search->choices.count)
			return RIFT_LAYOUT_IMPOSSIBLE;
		else if (dead_ends++ < attempt->options->patience)
			holds = go_back(attempt);
		else
			break;
	}
	return RIFT_LAYOUT_GIVEN_UP;
}

static int compare_cells(const void *a, const void *b)
{
	return RIFT_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* By rows, but first those laid by hand, so that they are turned only where they must be. */
static void order_window(Attempt *attempt)
{
	RiftCellList *window = &attempt->board->window;
	for (size_t i = 0; i < window->count; i++)
		window->items[i] += is_laid_by_hand(attempt, window->items[i]) ? 0 : RIFT_MAX_TILE_CELLS;
	rift_sort(window->items, window->count, sizeof(uint32_t), compare_cells);
	for (size_t i = 0; i < window->count; i++)
		window->items[i] %= RIFT_MAX_TILE_CELLS;
}

static void clear_cell(Attempt *attempt, uint32_t cell)
{
	const RiftWindowOptions *options = attempt->options;
	const uint64_t *base = attempt->search->base + cell * attempt->rules->words;
	uint64_t allowed[RIFT_MAX_VARIANT_WORDS];
	memcpy(allowed, base, attempt->rules->words * sizeof *allowed);
	if (options->allows)
		RIFT_EACH_VARIANT (variant, base, attempt->rules->words)
			allowed[variant / 64] ^= (uint64_t)!options->allows(options->context, cell, variant) << variant % 64;
	rift_board_change(attempt->board, cell, allowed);
}

static void move_dues(RiftTileSearch *search, int change)
{
	for (size_t i = 0; i < search->board.window.count; i++)
	{
		uint32_t cell = search->board.window.items[i];
		if (search->variants[cell] == RIFT_TILE_NONE && search->dues[cell] != RIFT_TILE_NONE)
			search->dues_left[search->dues[cell]] += (uint32_t)change;
	}
}

RiftSearchResult rift_search_window(RiftTileSearch *search, const RiftWindowOptions *options)
{
	RiftTileBoard *board = &search->board;
	Attempt attempt = {search, board, board->rules, options, .troubled = RIFT_TILE_NONE};
	order_window(&attempt);
	move_dues(search, -1);
	for (size_t i = 0; i < board->window.count; i++)
		clear_cell(&attempt, board->window.items[i]);
	RiftSearchResult result = backtrack(&attempt);
	if (result != RIFT_LAYOUT_FOUND)
	{
		rift_board_undo(board, 0);
		move_dues(search, 1);
	}
	for (size_t i = 0; result == RIFT_LAYOUT_FOUND && i < board->window.count; i++)
	{
		uint32_t cell = board->window.items[i];
		search->variants[cell] = rift_set_next(rift_board_set(board, cell), board->rules->words, 0);
	}
	rift_board_close(board);
	return result;
}
