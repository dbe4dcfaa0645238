/*
 * Finding a layout. A window of cells is solved by propagation and backtracking while all others stay as they are, and
 * the map is filled one small window after another. So a dead end costs a window's work and not the map's. A window
 * that fails is widened, in the end to the whole map, where a search that runs out of choices proves that there is
 * none.
 */
#ifndef RIFT_TILES_SEARCH_H
#define RIFT_TILES_SEARCH_H

#include "tiles/board.h"

typedef enum RiftSearchResult
{
	RIFT_LAYOUT_FOUND,
	RIFT_LAYOUT_IMPOSSIBLE,
	RIFT_LAYOUT_GIVEN_UP
} RiftSearchResult;

/* An untried choice is the opposite of one that was made: the cell holds none of these turns of the tile. */
typedef struct RiftTileChoice
{
	uint32_t cell, tile;
	unsigned turns;
	/* The board's trail before it, and how many of the window's cells were known to be decided. */
	size_t mark, decided_count;
} RiftTileChoice;

typedef struct RiftTileSearch
{
	RiftTileBoard board;
	/* A set for each cell: what it could hold before any choice was made. */
	const uint64_t *base;
	/* For each cell, its variant or RIFT_TILE_NONE, and how often propagation has failed there. */
	uint32_t *variants, *failures;
	/*
	 * Each minimum is dealt out to random cells beforehand, and a window owes those of the cells that it takes in.
	 * These are each cell's counter or RIFT_TILE_NONE, and each counter's cells that no window has taken in yet.
	 */
	uint32_t *dues, *dues_left;
	/* The counters that have a minimum. */
	RiftCellList owing;
	uint64_t random;
	RIFT_ARRAY(RiftTileChoice) choices;
} RiftTileSearch;

/* With the rules' own counts. */
RiftTileSearch rift_search_start(const RiftTileRules *rules, const uint64_t *base, int64_t effort, RiftArena *arena);

typedef struct RiftWindowOptions
{
	/* It gives up after this many dead ends. */
	uint64_t patience;
	/* It takes the most troubled cell first, and not the next in order. That is slower, but better at puzzles. */
	bool is_wary;
	/* Unless NULL, only these variants are tried, cells keep theirs where they can, and new goals are avoided. */
	bool (*allows)(const void *context, uint32_t cell, uint32_t variant);
	const void *context;
} RiftWindowOptions;

/* Decides the cells that are open on the board anew, and closes it. A failure changes no cell. */
RiftSearchResult rift_search_window(RiftTileSearch *search, const RiftWindowOptions *options);

/* fill.c: decides every cell anew. */
RiftSearchResult rift_search_all(RiftTileSearch *search);
/* Opens the cells within `margin` of a rectangle, given by its first cell and its size. */
void rift_open_around(RiftTileBoard *board, uint32_t corner, uint32_t size, uint32_t margin);

/* parity.c: a socket of which the board's counts leave one edge with no partner, or RIFT_TILE_NONE. */
uint32_t rift_odd_socket(const RiftTileBoard *board);

/* connect.c: changes a whole layout until its goals lie in one region. False if that was not reached. */
bool rift_connect_goals(RiftTileSearch *search);

#endif
