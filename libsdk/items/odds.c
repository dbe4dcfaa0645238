#include "items/odds.h"

#include <math.h>

typedef struct Odds
{
	RiftArena *arena;
	RiftStr biome;
	double level;
	/* By the table's id. */
	RIFT_ARRAY(RiftDropChances) known;
	RiftTable known_indices;
} Odds;

/* One item in one table: the chance that a draw gives it, and that no entry that always drops does. */
typedef struct Tally
{
	RiftStr item;
	double drawn, never_given, mean;
} Tally;

typedef struct Tallies
{
	RIFT_ARRAY(Tally) list;
	RiftTable indices;
} Tallies;

static bool applies(const Odds *odds, const RiftLootEntry *entry)
{
	return odds->level >= entry->min_level && odds->level <= entry->max_level && rift_drops_in(entry, odds->biome);
}

/* The chance of missing every time, over each number of tries from the entry's `min` to its `max`. */
static double mean_miss(const RiftLootEntry *entry, double miss)
{
	double amounts = entry->max - entry->min + 1;
	return miss >= 1 ? 1 : pow(miss, entry->min) * (1 - pow(miss, amounts)) / (1 - miss) / amounts;
}

static RiftDropChances chances_of(Odds *odds, const RiftLootTable *table);

static RiftDropChances chances_of_one_try(Odds *odds, const RiftLootEntry *entry)
{
	RiftDropChances chances = {0};
	if (!entry->table)
	{
		RIFT_PUSH(odds->arena, &chances, (RiftDropChance){entry->id, 1, 1});
		return chances;
	}
	size_t index = rift_table_get(&odds->known_indices, entry->id);
	if (index < odds->known.count)
		return odds->known.items[index];
	chances = chances_of(odds, entry->table);
	rift_table_set(odds->arena, &odds->known_indices, entry->id, odds->known.count);
	RIFT_PUSH(odds->arena, &odds->known, chances);
	return chances;
}

static void tally_entry(Odds *odds, Tallies *tallies, const RiftLootEntry *entry, double share, double rolls)
{
	RiftDropChances tries = chances_of_one_try(odds, entry);
	for (size_t i = 0; i < tries.count; i++)
	{
		size_t index = rift_table_add(odds->arena, &tallies->indices, tries.items[i].item, tallies->list.count);
		if (index == tallies->list.count)
			RIFT_PUSH(odds->arena, &tallies->list, (Tally){.item = tries.items[i].item, .never_given = 1});
		if (!applies(odds, entry))
			continue;
		Tally *tally = &tallies->list.items[index];
		double miss = mean_miss(entry, 1 - tries.items[i].chance);
		tally->never_given *= entry->is_always ? miss : 1;
		tally->drawn += entry->is_always ? 0 : share * (1 - miss);
		tally->mean += (entry->is_always ? 1 : share * rolls) * (entry->min + entry->max) / 2 * tries.items[i].mean;
	}
}

static RiftDropChances chances_of(Odds *odds, const RiftLootTable *table)
{
	const RiftLootEntry *entries = table->entries.items;
	double total = table->nothing;
	for (size_t i = 0; i < table->entries.count; i++)
		total += applies(odds, &entries[i]) && !entries[i].is_always ? entries[i].weight : 0;
	Tallies tallies = {0};
	for (size_t i = 0; i < table->entries.count; i++)
		tally_entry(odds, &tallies, &entries[i], total > 0 ? entries[i].weight / total : 0, table->rolls);
	RiftDropChances chances = {0};
	for (size_t i = 0; i < tallies.list.count; i++)
	{
		Tally tally = tallies.list.items[i];
		double chance = 1 - pow(RIFT_MAX(1 - tally.drawn, 0), table->rolls) * tally.never_given;
		RIFT_PUSH(odds->arena, &chances, (RiftDropChance){tally.item, chance, tally.mean});
	}
	return chances;
}

RiftDropChances rift_drop_chances(RiftArena *arena, const RiftLootTable *table, RiftStr biome, double level)
{
	return chances_of(&(Odds){.arena = arena, .biome = biome, .level = level}, table);
}
