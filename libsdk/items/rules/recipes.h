/* Recipes as a graph of the goods that they take and give. */
#ifndef RIFT_ITEMS_RULES_RECIPES_H
#define RIFT_ITEMS_RULES_RECIPES_H

#include "items/rules/loot.h"

typedef RIFT_ARRAY(size_t) RiftIndices;

/* An item that some recipe names. */
typedef struct RiftGood
{
	RiftStr id;
	/* Recipes, once for each time that they name it. Its users need it as an ingredient, a tool or a station. */
	RiftIndices makers, users;
} RiftGood;

typedef struct RiftPortion
{
	size_t good;
	/* 0 for a tool or a station, which is kept. */
	double count;
	const RiftMerged *node;
} RiftPortion;

typedef RIFT_ARRAY(RiftPortion) RiftPortions;

typedef struct RiftRecipe
{
	const RiftEntry *owner;
	const RiftMerged *node;
	RiftPortions inputs, outputs;
} RiftRecipe;

typedef struct RiftRecipes
{
	const RiftCatalogue *catalogue;
	RIFT_ARRAY(RiftRecipe) recipes;
	RIFT_ARRAY(RiftGood) goods;
	RiftTable good_indices;
} RiftRecipes;

RiftRecipes rift_recipes_read(const RiftCatalogue *catalogue, RiftArena *arena);

/* What one of an item costs in goods that are found or have no recipe. Empty if nothing makes it. */
RiftPortions rift_raw_cost(RiftArena *arena, const RiftRecipes *recipes, RiftStr id);

/* Reports what recipes need and a player cannot get. */
void rift_check_supply(const RiftRecipes *recipes, const RiftLoot *loot, RiftTask *task);
/* Reports recipes that, repeated in some mix, give back more than they take. */
void rift_check_matter(const RiftRecipes *recipes, RiftTask *task);

#endif
