/* How likely each item of a loot table is, worked out without rolling it. */
#ifndef RIFT_ITEMS_ODDS_H
#define RIFT_ITEMS_ODDS_H

#include "items/rules/loot.h"

typedef struct RiftDropChance
{
	RiftStr item;
	/* Of one roll of the table: the chance of at least one, and the mean amount. */
	double chance, mean;
} RiftDropChance;

typedef RIFT_ARRAY(RiftDropChance) RiftDropChances;

/* In the order that the items are first met. An empty biome is none. */
RiftDropChances rift_drop_chances(RiftArena *arena, const RiftLootTable *table, RiftStr biome, double level);

#endif
