/* Naming the points that a layout cuts off. */
#include "behaviour/named_point.h"
#include "tiles/explain.h"

#define MOST_POINTS_NAMED 10

/* A goal in the region that has the most, and a spawn where that leaves a choice. */
static const RiftPlacedGoal *find_start(const RiftTileJob *job, RiftTileRegions *regions)
{
	uint32_t *counts = RIFT_NEW(job->arena, uint32_t, ((size_t)job->rules->cell_count * RIFT_SIDE_COUNT));
	const RiftPlacedGoal *start = regions->goals.items;
	uint64_t best = 0;
	for (size_t i = 0; i < regions->goals.count; i++)
		counts[rift_region_of(regions, regions->goals.items[i].part)]++;
	for (size_t i = 0; i < regions->goals.count; i++)
	{
		const RiftPlacedGoal *goal = &regions->goals.items[i];
		uint64_t score =
		    2 * (uint64_t)counts[rift_region_of(regions, goal->part)] + rift_str_is(goal->goal->name, RIFT_START_POINT);
		start = score > best ? goal : start;
		best = RIFT_MAX(score, best);
	}
	return start;
}

static const char *advice(const RiftTileJob *job, uint32_t tile, uint32_t start_tile)
{
	uint32_t sealed = rift_tile_is_sealed(job->rules, tile) ? tile : start_tile;
	if (rift_tile_is_sealed(job->rules, sealed))
		return rift_format(job->arena, "no edge of `%s` can be crossed", job->rules->map->tiles.items[sealed].name.data)
		    .data;
	return rift_has_drawn_cells(job->rules)
	           ? "no layout was found that joins them, so add tiles that open or branch a way"
	           : "open a way, or turn a tile that faces the wrong way, as in `gate:90`";
}

static void report_unreachable(const RiftTileJob *job, const RiftPlacedGoal *goal, const RiftPlacedGoal *start)
{
	uint32_t cell = goal->part / RIFT_SIDE_COUNT;
	bool is_in_fixed_tile = goal->goal->cell == RIFT_TILE_NONE && job->rules->map->cells[cell].tile != RIFT_TILE_NONE;
	RiftDiagnostic *fault = rift_report(
	    job->task, RIFT_DIAG_UNREACHABLE_POINT, is_in_fixed_tile ? rift_tile_cell_place(job, cell) : goal->goal->place,
	    "`%s` at %s cannot be reached from `%s` at %s", goal->goal->name.data, rift_tile_cell_name(job, cell),
	    start->goal->name.data, rift_tile_cell_name(job, start->part / RIFT_SIDE_COUNT));
	rift_help(job->task, fault, "%s; if nobody needs to go there, list it under the TileMap's `apart`",
	          advice(job, goal->tile, start->tile));
}

bool rift_check_reach(const RiftTileJob *job, RiftTileRegions *regions)
{
	const RiftPlacedGoal *start = find_start(job, regions);
	size_t count = 0;
	for (size_t i = 0; i < regions->goals.count && count < MOST_POINTS_NAMED; i++)
	{
		const RiftPlacedGoal *goal = &regions->goals.items[i];
		if (rift_region_of(regions, goal->part) == rift_region_of(regions, start->part))
			continue;
		report_unreachable(job, goal, start);
		count++;
	}
	return count == 0;
}
