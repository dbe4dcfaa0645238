/* Whose fault it is that a search found nothing. */
#include "tiles/explain.h"

const char *rift_tile_scope_name(const RiftTileJob *job, uint32_t biome)
{
	return biome == RIFT_TILE_NONE || biome == RIFT_BIOME_OF_ALL
	           ? "the map"
	           : rift_format(job->arena, "the biome `%s`", job->rules->map->biomes.items[biome].name.data).data;
}

RiftSearchResult rift_search_with(const RiftTileJob *job, uint32_t counter, uint32_t min, uint32_t max, int64_t *effort)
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
	if (rift_search_with(job, RIFT_TILE_NONE, 0, RIFT_TILE_NONE, &effort) != RIFT_LAYOUT_FOUND)
		return false;
	for (uint32_t i = 0; i < job->rules->counters.count && effort > job->effort / 64; i++)
	{
		const RiftTileCounter *counter = &job->rules->counters.items[i];
		bool is_min = counter->min > 0 && rift_search_with(job, i, 0, counter->max, &effort) == RIFT_LAYOUT_FOUND;
		if (!is_min && (counter->max == RIFT_TILE_NONE ||
		                rift_search_with(job, i, counter->min, RIFT_TILE_NONE, &effort) != RIFT_LAYOUT_FOUND))
			continue;
		RiftDiagnostic *blame = rift_report(
		    job->task, RIFT_DIAG_NO_LAYOUT, is_min ? counter->rule->min_place : counter->rule->max_place,
		    "%s with at %s %u of `%s` in %s", verdict, is_min ? "least" : "most", is_min ? counter->min : counter->max,
		    rift_counted_tile(job->rules, counter)->name.data, rift_tile_scope_name(job, counter->biome));
		rift_help(job->task, blame, "%swithout this one bound there is a layout",
		          is_min || counter->max == counter->rule->max ? ""
		                                                       : "its weight of 0 allows no more than are demanded; ");
		return true;
	}
	rift_help(job->task,
	          rift_report(job->task, RIFT_DIAG_NO_LAYOUT, job->rules->map->place, "%s that keeps every `min` and `max`",
	                      verdict),
	          "without them there is one, so loosen several, or make the map larger");
	return true;
}

static bool blame_odd_socket(const RiftTileJob *job, const RiftTileBoard *board)
{
	uint32_t socket = rift_odd_socket(board);
	if (socket == RIFT_TILE_NONE)
		return false;
	const char *name = job->rules->map->sockets.items[socket].name.data;
	RiftDiagnostic *blame = rift_report(
	    job->task, RIFT_DIAG_NO_LAYOUT, job->rules->map->place,
	    "there is no layout, since the tiles that must be placed have an odd number of `%s` edges, which meet in pairs",
	    name);
	rift_help(job->task, blame, "allow one more tile with one or three `%s` edges, such as a dead end", name);
	return true;
}

void rift_explain_no_layout(const RiftTileJob *job, const RiftTileSearch *search, RiftSearchResult result)
{
	const char *verdict =
	    result == RIFT_LAYOUT_IMPOSSIBLE ? "there is no layout" : "a long search from this `seed` found no layout";
	if (blame_odd_socket(job, &search->board) || blame_counts(job, verdict))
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
