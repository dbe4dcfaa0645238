/* Telling the author why there is no layout, and what is amiss with one. */
#ifndef RIFT_TILES_EXPLAIN_H
#define RIFT_TILES_EXPLAIN_H

#include "tiles/regions.h"
#include "tiles/search.h"

typedef struct RiftTileJob
{
	const RiftTileRules *rules;
	/* A set for each cell: what it can hold before any choice is made. */
	const uint64_t *base;
	/* What a search may spend. */
	int64_t effort;
	RiftArena *arena;
	RiftTask *task;
} RiftTileJob;

/* misfits.c */

/* Finds `base`, or reports a cell that nothing fits. */
const uint64_t *rift_find_base(const RiftTileJob *job);
/* Such as "column 3, row 4". */
const char *rift_tile_cell_name(const RiftTileJob *job, uint32_t cell);
RiftPlace rift_tile_cell_place(const RiftTileJob *job, uint32_t cell);

/* reach.c: false after reporting. */
bool rift_check_reach(const RiftTileJob *job, RiftTileRegions *regions);

/* counts.c: false after reporting. */
bool rift_check_tile_counts(const RiftTileJob *job, const RiftTally *tallies);

/* explain.c */

/* Such as "the biome `park`". */
const char *rift_tile_scope_name(const RiftTileJob *job, uint32_t biome);
/* With one counter's bounds changed, or with RIFT_TILE_NONE, all of them. Takes what it spends off `*effort`. */
RiftSearchResult rift_search_with(const RiftTileJob *job, uint32_t counter, uint32_t min, uint32_t max,
                                  int64_t *effort);
void rift_explain_no_layout(const RiftTileJob *job, const RiftTileSearch *search, RiftSearchResult result);

/* unplaced.c */

/* Why the tile of the counter with this index is in no layout. */
const char *rift_unplaced_reason(const RiftTileJob *job, uint32_t index, bool fits_somewhere);
/* `before` are the tallies of the base, and `after` those of the layout. */
void rift_warn_of_unplaced_tiles(const RiftTileJob *job, const RiftTally *before, const RiftTally *after);

#endif
