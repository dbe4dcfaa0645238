#include "tiles/explain.h"

/* About a second's search for a small map, and for a large one some dozens of times what an easy layout takes. */
#define LEAST_EFFORT 150000000
#define EFFORT_FOR_EACH_CELL 4000
#define MOST_DRAWS 300

/* Then no other draw is any better. */
static bool demands_sealed_tile(const RiftTileRules *rules)
{
	for (size_t i = 0; i < rules->counters.count; i++)
		if (rules->counters.items[i].min && rift_tile_is_sealed(rules, rules->counters.items[i].rule->tile))
			return true;
	return false;
}

/* Draws again until the goals can be joined. Gives the last whole layout, or NULL with `result` saying why not. */
static const uint32_t *draw(RiftTileSearch *search, RiftSearchResult *result)
{
	const RiftTileRules *rules = search->board.rules;
	uint32_t *last = NULL;
	for (int draws = 0; draws < MOST_DRAWS && (*result = rift_search_all(search)) == RIFT_LAYOUT_FOUND; draws++)
	{
		if (!rift_has_drawn_cells(rules) || rift_connect_goals(search) || demands_sealed_tile(rules))
			return search->variants;
		last = last ? last : RIFT_NEW_RAW(search->board.arena, uint32_t, rules->cell_count);
		memcpy(last, search->variants, rules->cell_count * sizeof *last);
	}
	return last;
}

static RiftLaidTile describe_cell(RiftTileRegions *regions, uint32_t cell, uint32_t variant)
{
	unsigned open = rift_open_sides(regions->rules->links[variant]), first = rift_nearest_side(open, (RiftVec3){0});
	RiftLaidTile laid = {variant / RIFT_TURNS, variant % RIFT_TURNS, .open_sides = (uint8_t)open};
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		uint32_t part = rift_part_with_side(regions->rules, cell, variant, open >> side & 1 ? side : first);
		laid.regions[side] = rift_region_of(regions, open ? part : cell * RIFT_SIDE_COUNT);
		laid.exits |= regions->exits[cell * RIFT_SIDE_COUNT + side];
	}
	return laid;
}

static RiftLaidTile *lay_out(RiftTileJob *job, RiftArena *arena)
{
	if (!(job->base = rift_find_base(job)))
		return NULL;
	RiftTileSearch search = rift_search_start(job->rules, job->base, job->effort, job->arena);
	const RiftTally *before =
	    rift_alloc_copy(job->arena, search.board.tallies, job->rules->counters.count, sizeof *before);
	if (!rift_check_tile_counts(job, before))
		return NULL;
	RiftSearchResult result;
	const uint32_t *variants = draw(&search, &result);
	if (!variants)
	{
		rift_explain_no_layout(job, &search, result);
		return NULL;
	}
	RiftTileRegions regions = rift_regions_start(job->rules, job->arena);
	rift_regions_find(&regions, variants);
	if (!rift_check_reach(job, &regions))
		return NULL;
	rift_warn_of_unplaced_tiles(job, before, search.board.tallies);
	RiftLaidTile *laid = RIFT_NEW_RAW(arena, RiftLaidTile, job->rules->cell_count);
	for (uint32_t cell = 0; cell < job->rules->cell_count; cell++)
		laid[cell] = describe_cell(&regions, cell, variants[cell]);
	return laid;
}

bool rift_tiles_lay_out(RiftTileMap *map, RiftArena *arena, RiftTask *task)
{
	RiftArena scratch = {0};
	RiftTileRules rules = rift_tile_rules(map, &scratch);
	RiftTileJob job = {&rules, NULL, LEAST_EFFORT + EFFORT_FOR_EACH_CELL * (int64_t)(rules.cell_count * rules.words),
	                   &scratch, task};
	map->laid = lay_out(&job, arena);
	rift_arena_free(&scratch);
	return map->laid != NULL;
}
