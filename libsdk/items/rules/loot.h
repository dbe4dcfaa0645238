/* Loot tables, as the checker and `show` see them. */
#ifndef RIFT_ITEMS_RULES_LOOT_H
#define RIFT_ITEMS_RULES_LOOT_H

#include "items/catalogue.h"

typedef struct RiftLootTable RiftLootTable;

typedef struct RiftLootEntry
{
	const RiftMerged *node;
	/* The item, or the table's. */
	RiftStr id;
	bool is_nested, is_always;
	/* NULL for an item, and for a table that is unknown or would close a loop. */
	const RiftLootTable *table;
	double weight, min, max, min_level, max_level;
	bool can_drop;
} RiftLootEntry;

struct RiftLootTable
{
	RIFT_ARRAY(RiftLootEntry) entries;
	double rolls, nothing;
	/* The tables inside each other from this one down, and the most entries that one roll looks at. */
	size_t depth;
	double steps;
	bool is_whole;
};

typedef struct RiftLoot
{
	const RiftCatalogue *catalogue;
	/* For each of the catalogue's entries. NULL for one that has no Loot. */
	RiftLootTable **tables;
} RiftLoot;

/* Reports what is wrong with the project's own tables. */
RiftLoot rift_loot_read(const RiftCatalogue *catalogue, RiftTask *task);
bool rift_drops_in(const RiftLootEntry *entry, RiftStr biome);

#endif
