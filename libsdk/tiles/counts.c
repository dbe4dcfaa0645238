/* Minimums and maximums that cannot be kept, whatever the search does. */
#include "tiles/explain.h"

static bool check_counter(const RiftTileJob *job, uint32_t index, const RiftTally *tally)
{
	const RiftTileCounter *counter = &job->rules->counters.items[index];
	const char *name = rift_counted_tile(job->rules, counter)->name.data,
	           *scope = rift_tile_scope_name(job, counter->biome);
	if (tally->settled > counter->max)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->max_place,
		            "%s may have at most %u of `%s`, but %u of its cells can hold nothing else", scope, counter->max,
		            name, tally->settled);
	else if (tally->possible < counter->min && tally->possible > 0)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->min_place,
		            "%s needs at least %u of `%s`, but only %u of its cells can hold one", scope, counter->min, name,
		            tally->possible);
	else if (tally->possible < counter->min)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, counter->rule->min_place,
		            "%s needs at least %u of `%s`, which can never be placed: %s", scope, counter->min, name,
		            rift_unplaced_reason(job, index, false));
	return tally->settled <= counter->max && tally->possible >= counter->min;
}

typedef struct Sums
{
	uint64_t cells, least, most;
	/* The counter that asks for the most, and the one that allows the most. */
	const RiftTileCounter *neediest, *widest;
} Sums;

static void add_counter(Sums *sums, const RiftTileCounter *counter, uint64_t least, uint64_t most)
{
	sums->least += least;
	sums->most += most;
	if (!sums->neediest || counter->min > sums->neediest->min)
		sums->neediest = counter;
	if (counter->max != RIFT_TILE_NONE && (!sums->widest || counter->max > sums->widest->max))
		sums->widest = counter;
}

static bool check_sums(const RiftTileJob *job, const Sums *sums, uint32_t biome)
{
	if (sums->least > sums->cells)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS, sums->neediest->rule->min_place,
		            "the minimums and fixed tiles add up to %llu, but %s has only %llu cells",
		            (unsigned long long)sums->least, rift_tile_scope_name(job, biome), (unsigned long long)sums->cells);
	else if (sums->most < sums->cells)
		rift_report(job->task, RIFT_DIAG_TILE_COUNTS,
		            sums->widest ? sums->widest->rule->max_place : job->rules->map->place,
		            "the maximums of the tiles that fit add up to %llu, but %s has %llu cells",
		            (unsigned long long)sums->most, rift_tile_scope_name(job, biome), (unsigned long long)sums->cells);
	return sums->least <= sums->cells && sums->most >= sums->cells;
}

bool rift_check_tile_counts(const RiftTileJob *job, const RiftTally *tallies)
{
	const RiftTileRules *rules = job->rules;
	Sums whole = {0}, *biomes = RIFT_NEW(job->arena, Sums, rules->map->biomes.count);
	uint64_t *in_biomes = RIFT_NEW(job->arena, uint64_t, rules->tile_count);
	bool are_kept = true;
	for (uint32_t cell = 0; cell < rules->cell_count; cell++)
	{
		const RiftTileCell *entry = &rules->map->cells[cell];
		whole.cells += entry->tile != RIFT_TILE_GAP;
		if (entry->biome != RIFT_TILE_NONE &&
		    (entry->tile == RIFT_TILE_NONE || rift_biome_counter(rules, cell, entry->tile) != RIFT_TILE_NONE))
			biomes[entry->biome].cells++;
	}
	for (uint32_t i = (uint32_t)rules->counters.count; i-- > RIFT_TILE_GAP + 1;)
	{
		const RiftTileCounter *counter = &rules->counters.items[i];
		uint32_t tile = counter->rule->tile;
		uint64_t least = RIFT_MAX(counter->min, tallies[i].settled), most = RIFT_MIN(counter->max, tallies[i].possible);
		if (counter->biome == RIFT_TILE_NONE)
			add_counter(&whole, counter, RIFT_MAX(least, in_biomes[tile]), most);
		else
			add_counter(&biomes[counter->biome], counter, least, RIFT_MIN(most, rules->counters.items[tile].max));
		in_biomes[tile] += least;
		are_kept &= check_counter(job, i, &tallies[i]);
	}
	for (uint32_t biome = RIFT_BIOME_OF_ALL + 1; are_kept && biome < rules->map->biomes.count; biome++)
		are_kept = check_sums(job, &biomes[biome], biome);
	return are_kept && check_sums(job, &whole, RIFT_TILE_NONE);
}
