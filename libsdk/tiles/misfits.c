/* What each cell can hold before any choice is made, and whose fault it is if one can hold nothing. */
#include "base/buffer.h"
#include "tiles/explain.h"

#define MOST_NAMED 3

static const char *const side_names[RIFT_SIDE_COUNT] = {"north", "east", "south", "west"};

const char *rift_tile_cell_name(const RiftTileJob *job, uint32_t cell)
{
	uint32_t columns = job->rules->map->columns;
	return rift_format(job->arena, "column %u, row %u", cell % columns + 1, cell / columns + 1).data;
}

RiftPlace rift_tile_cell_place(const RiftTileJob *job, uint32_t cell)
{
	return rift_source_place(job->rules->map->cells[cell].source, job->rules->map->cells[cell].span);
}

/* Propagates over the whole map, with `left_out` a cell that fits anything, unless it is RIFT_TILE_NONE. */
static RiftTileBoard settle_all(const RiftTileJob *job, uint32_t left_out, RiftArena *arena)
{
	RiftTileBoard board = rift_board_start(job->rules, job->rules->allowed, job->effort, arena);
	uint64_t gap[RIFT_MAX_VARIANT_WORDS] = {1};
	if (left_out != RIFT_TILE_NONE)
		rift_board_change(&board, left_out, gap);
	for (uint32_t cell = 0; cell < job->rules->cell_count; cell++)
		rift_board_open(&board, cell);
	rift_board_settle(&board);
	return board;
}

static uint32_t steps_between(const RiftTileMap *map, uint32_t a, uint32_t b)
{
	uint32_t columns[] = {a % map->columns, b % map->columns}, rows[] = {a / map->columns, b / map->columns};
	return RIFT_MAX(columns[0], columns[1]) - RIFT_MIN(columns[0], columns[1]) + RIFT_MAX(rows[0], rows[1]) -
	       RIFT_MIN(rows[0], rows[1]);
}

/* A neighbour often feels a wrong tile first. The culprit is the cell without which the next trouble is furthest. */
static uint32_t find_culprit(const RiftTileJob *job, uint32_t emptied)
{
	const RiftTileMap *map = job->rules->map;
	uint32_t culprit = emptied, furthest = 0;
	for (uint32_t distance = 0; distance <= 2; distance++)
		for (uint32_t cell = 0; cell < job->rules->cell_count && furthest != RIFT_TILE_NONE; cell++)
		{
			if (steps_between(map, cell, emptied) != distance || (distance && map->cells[cell].tile == RIFT_TILE_NONE))
				continue;
			RiftArena scratch = {0};
			uint32_t next = settle_all(job, cell, &scratch).emptied;
			uint32_t reach = next == RIFT_TILE_NONE ? next : steps_between(map, next, emptied);
			rift_arena_free(&scratch);
			culprit = reach > furthest ? cell : culprit;
			furthest = RIFT_MAX(reach, furthest);
		}
	return culprit;
}

static void append_choice(RiftBuffer *out, size_t number, RiftStr name)
{
	if (number < MOST_NAMED)
		rift_append_format(out, "%s`%s`", number ? " or " : "", name.data);
	else if (number == MOST_NAMED)
		rift_append(out, " or others");
}

/* What lies against one side of a cell. Narrows `fitting` to the variants that suit it. */
static void append_side(RiftBuffer *out, const RiftTileBoard *board, uint32_t cell, unsigned side, uint64_t *fitting)
{
	const RiftTileRules *rules = board->rules;
	const RiftTileMap *map = rules->map;
	uint32_t neighbour = rift_tile_neighbour(map, cell, side);
	bool is_border = neighbour == RIFT_TILE_NONE || map->cells[neighbour].tile == RIFT_TILE_GAP;
	bool *is_met = RIFT_NEW(out->arena, bool, map->sockets.count);
	uint64_t suiting[RIFT_MAX_VARIANT_WORDS] = {0};
	is_met[map->border[side]] = is_border;
	if (!is_border)
		RIFT_EACH_VARIANT (variant, rift_board_set(board, neighbour), rules->words)
			is_met[rift_variant_socket(map, variant, rift_opposite(side))] = true;
	size_t count = 0;
	for (uint32_t socket = 0; socket < map->sockets.count && !is_met[RIFT_SOCKET_ANY]; socket++)
	{
		if (!is_met[socket])
			continue;
		rift_append(out, count || !out->size ? "" : ", ");
		append_choice(out, count++, map->sockets.items[socket].name);
		for (size_t word = 0; word < rules->words; word++)
			suiting[word] |= rules->fitting[rift_socket_set(rules, rift_opposite(side), socket) + word];
	}
	if (count)
		rift_append_format(out, " to the %s%s", side_names[side], is_border ? " (the border)" : "");
	for (size_t word = 0; count && word < rules->words; word++)
		fitting[word] &= suiting[word];
}

static const char *tiles_that_fit(const RiftTileJob *job, const uint64_t *fitting)
{
	RiftBuffer out = {.arena = job->arena};
	size_t count = 0;
	for (uint32_t tile = RIFT_TILE_GAP + 1; tile < job->rules->tile_count; tile++)
	{
		unsigned turns = rift_set_turns(fitting, tile);
		RiftStr name = job->rules->map->tiles.items[tile].name;
		if (turns)
			append_choice(&out, count++,
			              turns & 1 ? name : rift_format(job->arena, "%s:%d", name.data, 90 * __builtin_ctz(turns)));
	}
	rift_append(&out, count ? " would fit" : "no tile has such edges, so add one, or change a neighbour");
	return rift_buffer_text(&out).data;
}

static const char *subject_of(const RiftTileJob *job, const RiftTileCell *cell)
{
	const RiftTileMap *map = job->rules->map;
	if (cell->tile != RIFT_TILE_NONE)
		return rift_format(job->arena, "`%s` does not fit", map->tiles.items[cell->tile].name.data).data;
	return cell->biome == RIFT_BIOME_OF_ALL
	           ? "no tile that is drawn fits"
	           : rift_format(job->arena, "no tile of the biome `%s` fits", map->biomes.items[cell->biome].name.data)
	                 .data;
}

static void report_misfit(const RiftTileJob *job, uint32_t cell)
{
	RiftTileBoard board = settle_all(job, cell, job->arena);
	RiftBuffer sides = {.arena = job->arena};
	uint64_t fitting[RIFT_MAX_VARIANT_WORDS];
	memset(fitting, 0xFF, sizeof fitting);
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		append_side(&sides, &board, cell, side, fitting);
	RiftDiagnostic *misfit =
	    rift_report(job->task, RIFT_DIAG_TILES_DO_NOT_FIT, rift_tile_cell_place(job, cell), "%s at %s%s%s",
	                subject_of(job, &job->rules->map->cells[cell]), rift_tile_cell_name(job, cell),
	                sides.size ? ", which has " : "", rift_buffer_text(&sides).data);
	rift_help(job->task, misfit, "%s", tiles_that_fit(job, fitting));
}

const uint64_t *rift_find_base(const RiftTileJob *job)
{
	RiftTileBoard board = settle_all(job, RIFT_TILE_NONE, job->arena);
	if (board.emptied == RIFT_TILE_NONE)
		return board.sets;
	report_misfit(job, find_culprit(job, board.emptied));
	return NULL;
}
