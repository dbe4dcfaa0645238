/* Filling the whole map, a block of cells at a time. */
#include "runtime/world/numbers.h"
#include "tiles/search.h"

/* A window reaches past its block to the east and south, so that the block leaves its neighbours a way on. */
#define BLOCK 8
#define LOOKAHEAD 2
#define TRIES_FOR_EACH_SIZE 3

void rift_open_around(RiftTileBoard *board, uint32_t corner, uint32_t size, uint32_t margin)
{
	const RiftTileMap *map = board->rules->map;
	uint32_t left = corner % map->columns, top = corner / map->columns;
	for (uint32_t row = top - RIFT_MIN(top, margin); row < RIFT_MIN(top + size + margin, map->rows); row++)
		for (uint32_t column = left - RIFT_MIN(left, margin); column < RIFT_MIN(left + size + margin, map->columns);
		     column++)
			rift_board_open(board, row * map->columns + column);
}

static bool can_be_due(const RiftTileSearch *search, const RiftTileCounter *counter, uint32_t cell)
{
	const RiftTileRules *rules = search->board.rules;
	const uint64_t *set = rift_board_set(&search->board, cell);
	return search->dues[cell] == RIFT_TILE_NONE && rift_set_turns(set, counter->rule->tile) &&
	       rift_counter_covers(rules, counter, cell) && rift_sole_tile(set, rules->words) == RIFT_TILE_NONE;
}

static void deal_dues(RiftTileSearch *search, uint32_t index)
{
	const RiftTileRules *rules = search->board.rules;
	const RiftTileCounter *counter = &rules->counters.items[index];
	const RiftTally *tally = &search->board.tallies[index];
	uint32_t free_count = 0, wanted = tally->min - RIFT_MIN(tally->min, tally->settled);
	for (uint32_t cell = 0; cell < rules->cell_count; cell++)
		free_count += can_be_due(search, counter, cell);
	for (uint32_t cell = 0; free_count && search->dues_left[index] < wanted; cell++)
		if (can_be_due(search, counter, cell) &&
		    draw_bits(&search->random) % free_count-- < wanted - search->dues_left[index])
		{
			search->dues[cell] = index;
			search->dues_left[index]++;
		}
	search->board.effort -= rules->cell_count;
}

static void clear_all(RiftTileSearch *search)
{
	RiftTileBoard *board = &search->board;
	for (uint32_t cell = 0; cell < board->rules->cell_count; cell++)
	{
		rift_board_change(board, cell, search->base + cell * board->rules->words);
		rift_board_close(board);
		search->variants[cell] = search->dues[cell] = RIFT_TILE_NONE;
	}
	search->owing.count = 0;
	/* The biomes' come first, since what meets one of those counts for the whole map too. */
	for (uint32_t i = (uint32_t)board->rules->counters.count; i-- > 0;)
	{
		search->dues_left[i] = 0;
		if (!board->tallies[i].min)
			continue;
		RIFT_PUSH(board->arena, &search->owing, i);
		deal_dues(search, i);
	}
}

static bool is_decided(const RiftTileSearch *search, uint32_t left, uint32_t top)
{
	const RiftTileMap *map = search->board.rules->map;
	for (uint32_t row = top; row < RIFT_MIN(top + BLOCK, map->rows); row++)
		for (uint32_t column = left; column < RIFT_MIN(left + BLOCK, map->columns); column++)
			if (search->variants[row * map->columns + column] == RIFT_TILE_NONE)
				return false;
	return true;
}

static RiftSearchResult try_window(RiftTileSearch *search, uint64_t tries)
{
	RiftWindowOptions options = {(100 + search->board.window.count) * (1 + tries * tries / 4), .is_wary = tries % 2};
	return rift_search_window(search, &options);
}

/* The whole map gets a few tries in each pass, each with more patience than the last. */
static RiftSearchResult fill_block(RiftTileSearch *search, uint32_t corner, uint64_t *whole_tries)
{
	RiftTileBoard *board = &search->board;
	for (uint32_t margin = 0; board->effort > 0; margin = 2 * margin + 2)
	{
		RiftSearchResult result = RIFT_LAYOUT_GIVEN_UP;
		bool is_whole = false;
		for (uint32_t tries = 0; tries < TRIES_FOR_EACH_SIZE && result == RIFT_LAYOUT_GIVEN_UP; tries++)
		{
			rift_open_around(board, corner, BLOCK + LOOKAHEAD, margin);
			is_whole = board->window.count == board->rules->cell_count;
			result = try_window(search, is_whole ? (*whole_tries)++ : tries);
		}
		if (result == RIFT_LAYOUT_FOUND || is_whole)
			return result;
	}
	return RIFT_LAYOUT_GIVEN_UP;
}

static RiftSearchResult fill_pass(RiftTileSearch *search, uint64_t *whole_tries)
{
	const RiftTileMap *map = search->board.rules->map;
	RiftSearchResult result = RIFT_LAYOUT_FOUND;
	clear_all(search);
	if (rift_odd_socket(&search->board) != RIFT_TILE_NONE)
		return RIFT_LAYOUT_IMPOSSIBLE;
	for (uint32_t top = 0; top < map->rows; top += BLOCK)
		for (uint32_t left = 0; left < map->columns && result == RIFT_LAYOUT_FOUND; left += BLOCK)
			result =
			    is_decided(search, left, top) ? result : fill_block(search, top * map->columns + left, whole_tries);
	return result;
}

/* An early choice can doom a pass in a way that no window sees, as two ends of a road on squares of one colour do. */
RiftSearchResult rift_search_all(RiftTileSearch *search)
{
	uint64_t whole_tries = 0;
	RiftSearchResult result = fill_pass(search, &whole_tries);
	while (result == RIFT_LAYOUT_GIVEN_UP && search->board.effort > 0)
		result = fill_pass(search, &whole_tries);
	return result;
}
