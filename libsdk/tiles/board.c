#include "tiles/board.h"

/* A bit for each tile of which the word has a turn, where its first turn would be. */
static uint64_t tiles_in(uint64_t word)
{
	word |= word >> 1;
	return (word | word >> 2) & 0x1111111111111111u;
}

static uint32_t lowest_tile(size_t word, uint64_t tiles)
{
	return (uint32_t)(16 * word) + (uint32_t)__builtin_ctzll(tiles) / RIFT_TURNS;
}

uint32_t rift_sole_tile(const uint64_t *set, size_t words)
{
	uint32_t tile = RIFT_TILE_NONE;
	for (size_t word = 0; word < words; word++)
	{
		uint64_t tiles = tiles_in(set[word]);
		if (tiles && (tile != RIFT_TILE_NONE || tiles & (tiles - 1)))
			return RIFT_TILE_NONE;
		tile = tiles ? lowest_tile(word, tiles) : tile;
	}
	return tile;
}

static void count(RiftTileBoard *board, uint32_t counter, int settled, int possible)
{
	if (counter == RIFT_TILE_NONE)
		return;
	RiftTally *tally = &board->tallies[counter];
	tally->settled += (uint32_t)settled;
	tally->possible += (uint32_t)possible;
	board->is_miscounted |= tally->settled > tally->max || tally->possible < tally->min;
	if (settled > 0 && tally->settled == tally->max)
		RIFT_PUSH(board->arena, &board->full_counters, counter);
}

static void count_tile(RiftTileBoard *board, uint32_t cell, uint32_t tile, int settled, int possible)
{
	count(board, tile, settled, possible);
	count(board, rift_biome_counter(board->rules, cell, tile), settled, possible);
	board->effort--;
}

static void replace(RiftTileBoard *board, uint32_t cell, const uint64_t *set)
{
	size_t words = board->rules->words;
	uint64_t *old = board->sets + cell * words;
	uint32_t old_tile = rift_sole_tile(old, words), tile = rift_sole_tile(set, words);
	if (tile != old_tile && old_tile != RIFT_TILE_NONE)
		count_tile(board, cell, old_tile, -1, 0);
	if (tile != old_tile && tile != RIFT_TILE_NONE)
		count_tile(board, cell, tile, 1, 0);
	for (size_t word = 0; word < words; word++)
	{
		uint64_t had = tiles_in(old[word]);
		for (uint64_t changed = had ^ tiles_in(set[word]); changed; changed &= changed - 1)
			count_tile(board, cell, lowest_tile(word, changed), 0, had & changed & (0 - changed) ? -1 : 1);
		old[word] = set[word];
	}
}

RiftTileBoard rift_board_start(const RiftTileRules *rules, const uint64_t *sets, int64_t effort, RiftArena *arena)
{
	RiftTileBoard board = {.rules = rules,
	                       .arena = arena,
	                       .sets = RIFT_NEW(arena, uint64_t, rules->cell_count * rules->words),
	                       .tallies = RIFT_NEW(arena, RiftTally, rules->counters.count),
	                       .is_open = RIFT_NEW(arena, bool, rules->cell_count),
	                       .effort = effort,
	                       .queue = RIFT_NEW_RAW(arena, uint32_t, rules->cell_count),
	                       .is_queued = RIFT_NEW(arena, bool, rules->cell_count)};
	for (size_t i = 0; i < rules->counters.count; i++)
		board.tallies[i].max = RIFT_TILE_NONE;
	for (uint32_t cell = 0; cell < rules->cell_count; cell++)
		replace(&board, cell, sets + cell * rules->words);
	return board;
}

void rift_board_open(RiftTileBoard *board, uint32_t cell)
{
	if (!board->is_open[cell])
		RIFT_PUSH(board->arena, &board->window, cell);
	board->is_open[cell] = true;
}

static void enqueue(RiftTileBoard *board, uint32_t cell)
{
	size_t end = board->queue_start + board->queue_count;
	if (board->is_queued[cell])
		return;
	board->is_queued[cell] = true;
	board->queue[end < board->rules->cell_count ? end : end - board->rules->cell_count] = cell;
	board->queue_count++;
}

static uint32_t dequeue(RiftTileBoard *board)
{
	uint32_t cell = board->queue[board->queue_start++];
	board->queue_start = board->queue_start < board->rules->cell_count ? board->queue_start : 0;
	board->queue_count--;
	board->is_queued[cell] = false;
	return cell;
}

static void forget_news(RiftTileBoard *board)
{
	while (board->queue_count)
		dequeue(board);
	board->full_counters.count = 0;
	board->is_miscounted = false;
}

void rift_board_close(RiftTileBoard *board)
{
	for (size_t i = 0; i < board->window.count; i++)
		board->is_open[board->window.items[i]] = false;
	board->window.count = board->trail.count = 0;
	forget_news(board);
}

void rift_board_change(RiftTileBoard *board, uint32_t cell, const uint64_t *set)
{
	size_t words = board->rules->words;
	RIFT_RESERVE(board->arena, &board->trail, words + 1);
	for (size_t word = 0; word < words; word++)
		board->trail.items[board->trail.count++] = board->sets[cell * words + word];
	board->trail.items[board->trail.count++] = cell;
	replace(board, cell, set);
	enqueue(board, cell);
}

void rift_board_undo(RiftTileBoard *board, size_t mark)
{
	size_t words = board->rules->words;
	while (board->trail.count > mark)
	{
		const uint64_t *change = board->trail.items + (board->trail.count -= words + 1);
		replace(board, (uint32_t)change[words], change);
	}
	forget_news(board);
}

/* `kept` is overwritten. */
static bool keep(RiftTileBoard *board, uint32_t cell, uint64_t *kept)
{
	const uint64_t *set = rift_board_set(board, cell);
	uint64_t left = 0, lost = 0;
	for (size_t word = 0; word < board->rules->words; word++)
	{
		lost |= set[word] & ~kept[word];
		left |= kept[word] &= set[word];
	}
	board->effort -= 2 + (int64_t)board->rules->words;
	if (!left)
		board->emptied = cell;
	else if (lost)
		rift_board_change(board, cell, kept);
	return left != 0;
}

bool rift_board_narrow(RiftTileBoard *board, uint32_t cell, uint32_t tile, unsigned turns, bool keeps)
{
	uint64_t kept[RIFT_MAX_VARIANT_WORDS];
	for (size_t word = 0; word < board->rules->words; word++)
	{
		uint64_t named = word == tile / 16 ? (uint64_t)turns << tile % 16 * RIFT_TURNS : 0;
		kept[word] = keeps ? named : ~named;
	}
	return keep(board, cell, kept);
}

/* Variants with the same socket ask the same of a neighbour, so each socket is looked at once. */
void rift_fitting_beside(const RiftTileRules *rules, const uint64_t *set, unsigned side, uint64_t *fitting)
{
	uint64_t rest[RIFT_MAX_VARIANT_WORDS];
	for (size_t word = 0; word < rules->words; word++)
	{
		rest[word] = set[word];
		fitting[word] = 0;
	}
	RIFT_EACH_VARIANT (variant, rest, rules->words)
	{
		size_t sets = rift_socket_set(rules, side, rift_variant_socket(rules->map, variant, side));
		for (size_t word = 0; word < rules->words; word++)
		{
			fitting[word] |= rules->fitting[sets + word];
			rest[word] &= ~rules->having[sets + word];
		}
	}
}

static bool tell_neighbours(RiftTileBoard *board, uint32_t cell)
{
	uint64_t fitting[RIFT_MAX_VARIANT_WORDS];
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		uint32_t neighbour = rift_tile_neighbour(board->rules->map, cell, side);
		if (neighbour == RIFT_TILE_NONE || !board->is_open[neighbour])
			continue;
		rift_fitting_beside(board->rules, rift_board_set(board, cell), side, fitting);
		board->effort -= (int64_t)(board->rules->map->sockets.count * board->rules->words / 8);
		if (!keep(board, neighbour, fitting))
			return false;
	}
	return true;
}

static void use_up(RiftTileBoard *board, uint32_t index)
{
	const RiftTileCounter *counter = &board->rules->counters.items[index];
	const RiftTally *tally = &board->tallies[index];
	uint32_t tile = counter->rule->tile;
	for (size_t i = 0; i < board->window.count && tally->possible > tally->settled; i++, board->effort--)
	{
		uint32_t cell = board->window.items[i];
		const uint64_t *set = rift_board_set(board, cell);
		if (rift_set_turns(set, tile) && rift_counter_covers(board->rules, counter, cell) &&
		    rift_sole_tile(set, board->rules->words) != tile)
			rift_board_narrow(board, cell, tile, RIFT_ALL_FOUR, false);
	}
}

bool rift_board_propagate(RiftTileBoard *board)
{
	board->emptied = RIFT_TILE_NONE;
	while (!board->is_miscounted && (board->queue_count || board->full_counters.count))
		if (!board->queue_count)
			use_up(board, board->full_counters.items[--board->full_counters.count]);
		else if (!tell_neighbours(board, dequeue(board)))
			return false;
	return !board->is_miscounted;
}

bool rift_board_settle(RiftTileBoard *board)
{
	forget_news(board);
	for (size_t i = 0; i < board->window.count; i++)
	{
		uint32_t cell = board->window.items[i];
		if (rift_set_next(rift_board_set(board, cell), board->rules->words, 0) == RIFT_TILE_NONE)
		{
			board->emptied = cell;
			return false;
		}
		enqueue(board, cell);
		for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
			if (rift_tile_neighbour(board->rules->map, cell, side) != RIFT_TILE_NONE)
				enqueue(board, rift_tile_neighbour(board->rules->map, cell, side));
	}
	for (uint32_t i = 0; i < board->rules->counters.count; i++, board->effort--)
	{
		const RiftTally *tally = &board->tallies[i];
		board->is_miscounted |= tally->settled > tally->max || tally->possible < tally->min;
		if (tally->settled == tally->max)
			RIFT_PUSH(board->arena, &board->full_counters, i);
	}
	return rift_board_propagate(board);
}
