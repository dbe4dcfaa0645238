/* The variants that each cell can still hold, narrowed by propagation and widened again by undoing. */
#ifndef RIFT_TILES_BOARD_H
#define RIFT_TILES_BOARD_H

#include "tiles/rules.h"

/* A counter's state. */
typedef struct RiftTally
{
	/* The counter's own, unless they are changed to ask what would happen. */
	uint32_t min, max;
	/* Its cells that can hold no other tile, and those that can hold this one, which include the first. */
	uint32_t settled, possible;
} RiftTally;

typedef RIFT_ARRAY(uint32_t) RiftCellList;

typedef struct RiftTileBoard
{
	const RiftTileRules *rules;
	RiftArena *arena;
	/* A set for each cell. */
	uint64_t *sets;
	RiftTally *tallies;
	/* The cells that propagation may narrow, as a list and by cell. */
	RiftCellList window;
	bool *is_open;
	/* What may still be spent, in steps of some nanoseconds. It stands in for a clock, which would differ between runs.
	 */
	int64_t effort;
	/* Where propagation last left a cell with nothing, or RIFT_TILE_NONE if it was a count that broke. */
	uint32_t emptied;

	/* Each change, as the cell's former set and then its number. */
	RIFT_ARRAY(uint64_t) trail;
	/* A ring of the cells whose neighbours have yet to hear of a change. */
	uint32_t *queue;
	bool *is_queued;
	size_t queue_start, queue_count;
	/* Counters that have just reached their maximum, and whether one has passed a bound. */
	RiftCellList full_counters;
	bool is_miscounted;
} RiftTileBoard;

/* With these sets, which are copied, no bounds on the counts, and an empty window. */
RiftTileBoard rift_board_start(const RiftTileRules *rules, const uint64_t *sets, int64_t effort, RiftArena *arena);

static inline const uint64_t *rift_board_set(const RiftTileBoard *board, uint32_t cell)
{
	return board->sets + cell * board->rules->words;
}

/* The one tile that a set has, or RIFT_TILE_NONE. */
uint32_t rift_sole_tile(const uint64_t *set, size_t words);

/* Adds a cell to the window, unless it is there. */
void rift_board_open(RiftTileBoard *board, uint32_t cell);
/* Empties the window, and forgets how to undo. */
void rift_board_close(RiftTileBoard *board);

void rift_board_change(RiftTileBoard *board, uint32_t cell, const uint64_t *set);
/* Keeps only these turns of a tile in a cell, or takes just those out. False if that would leave nothing. */
bool rift_board_narrow(RiftTileBoard *board, uint32_t cell, uint32_t tile, unsigned turns, bool keeps);
/* Takes out of the window's cells all that the changes rule out. False if the rules cannot be kept. */
bool rift_board_propagate(RiftTileBoard *board);
/* The same from every cell in and around the window, and every count. */
bool rift_board_settle(RiftTileBoard *board);
/* Back to when `trail.count` was this. */
void rift_board_undo(RiftTileBoard *board, size_t mark);

/* The variants that fit on `side` of any in `set`. */
void rift_fitting_beside(const RiftTileRules *rules, const uint64_t *set, unsigned side, uint64_t *fitting);

#endif
