#include "items/rules/recipes.h"

static RiftPortion portion_of(RiftArena *arena, RiftRecipes *recipes, RiftStr id, double count, const RiftMerged *node)
{
	size_t good = rift_table_add(arena, &recipes->good_indices, id, recipes->goods.count);
	if (good == recipes->goods.count)
		RIFT_PUSH(arena, &recipes->goods, (RiftGood){.id = id});
	return (RiftPortion){good, count, node};
}

static void read_recipe(RiftArena *arena, RiftRecipes *recipes, const RiftEntry *owner, const RiftMerged *node)
{
	RiftRecipe recipe = {.owner = owner, .node = node};
	RIFT_EACH_MERGED (part, node)
	{
		bool is_kept = rift_str_is(part->key, "tool") || rift_str_is(part->key, "station");
		bool is_output = rift_str_is(part->key, "Output");
		const RiftMerged *name = is_kept ? part : rift_merged_child(part, "item");
		if (!name || name->value.size == 0 || !(is_kept || is_output || rift_str_is(part->key, "Ingredient")))
			continue;
		RiftPortions *portions = is_output ? &recipe.outputs : &recipe.inputs;
		RIFT_PUSH(arena, portions,
		          portion_of(arena, recipes, name->value, is_kept ? 0 : rift_merged_number(part, "count", 1), name));
	}
	if (recipe.outputs.count == 0)
		RIFT_PUSH(arena, &recipe.outputs,
		          portion_of(arena, recipes, owner->id, rift_merged_number(node, "makes", 1), node));
	for (size_t i = 0; i < recipe.inputs.count; i++)
		RIFT_PUSH(arena, &recipes->goods.items[recipe.inputs.items[i].good].users, recipes->recipes.count);
	for (size_t i = 0; i < recipe.outputs.count; i++)
		RIFT_PUSH(arena, &recipes->goods.items[recipe.outputs.items[i].good].makers, recipes->recipes.count);
	RIFT_PUSH(arena, &recipes->recipes, recipe);
}

RiftRecipes rift_recipes_read(const RiftCatalogue *catalogue, RiftArena *arena)
{
	RiftRecipes recipes = {.catalogue = catalogue};
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftMerged *node = rift_entry_component(catalogue->entries.items[i], "Recipe");
		if (node)
			read_recipe(arena, &recipes, catalogue->entries.items[i], node);
	}
	return recipes;
}

/* A good on the way from an item down to what it is made of. */
typedef struct Stage
{
	const RiftRecipe *recipe;
	size_t next_input;
	/* From 1, in the order that the walk leaves them. */
	size_t rank;
	double needed;
	bool is_seen;
} Stage;

static const RiftRecipe *usual_recipe(const RiftRecipes *recipes, size_t good)
{
	const RiftGood *made = &recipes->goods.items[good];
	for (size_t i = 0; i < made->makers.count; i++)
		if (rift_str_equal(recipes->recipes.items[made->makers.items[i]].owner->id, made->id))
			return &recipes->recipes.items[made->makers.items[i]];
	return made->makers.count ? &recipes->recipes.items[made->makers.items[0]] : NULL;
}

static bool is_found(const RiftRecipes *recipes, size_t good)
{
	const RiftEntry *entry = rift_catalogue_find(recipes->catalogue, recipes->goods.items[good].id);
	return entry && rift_merged_number(&entry->tree, "found", 0) != 0;
}

/* Each good after its ingredients. One whose recipe leads back to a good on the way there is taken as raw. */
static RiftIndices order_goods(RiftArena *arena, const RiftRecipes *recipes, size_t top, Stage *stages)
{
	RiftIndices order = {0}, stack = {0};
	stages[top] = (Stage){.recipe = usual_recipe(recipes, top), .is_seen = true};
	RIFT_PUSH(arena, &stack, top);
	while (stack.count)
	{
		Stage *stage = &stages[stack.items[stack.count - 1]];
		if (!stage->recipe || stage->next_input == stage->recipe->inputs.count)
		{
			RIFT_PUSH(arena, &order, stack.items[--stack.count]);
			stage->rank = order.count;
			continue;
		}
		RiftPortion input = stage->recipe->inputs.items[stage->next_input++];
		if (input.count > 0 && !stages[input.good].is_seen)
		{
			stages[input.good].is_seen = true;
			stages[input.good].recipe = is_found(recipes, input.good) ? NULL : usual_recipe(recipes, input.good);
			RIFT_PUSH(arena, &stack, input.good);
		}
		else if (input.count > 0 && stages[input.good].rank == 0)
			stage->recipe = NULL;
	}
	return order;
}

static double yield_of(const RiftRecipe *recipe, size_t good)
{
	const RiftPortion *output = recipe->outputs.items;
	while (output->good != good)
		output++;
	return output->count;
}

RiftPortions rift_raw_cost(RiftArena *arena, const RiftRecipes *recipes, RiftStr id)
{
	RiftPortions cost = {0};
	size_t top = rift_table_get(&recipes->good_indices, id);
	if (top == RIFT_NONE)
		return cost;
	Stage *stages = RIFT_NEW(arena, Stage, recipes->goods.count);
	RiftIndices order = order_goods(arena, recipes, top, stages);
	stages[top].needed = 1;
	for (size_t i = order.count; i-- > 0;)
	{
		const Stage *stage = &stages[order.items[i]];
		for (size_t j = 0; stage->recipe && j < stage->recipe->inputs.count; j++)
			stages[stage->recipe->inputs.items[j].good].needed +=
			    stage->needed * stage->recipe->inputs.items[j].count / yield_of(stage->recipe, order.items[i]);
	}
	for (size_t i = 0; i + 1 < order.count; i++)
		if (!stages[order.items[i]].recipe && stages[order.items[i]].needed > 0)
			RIFT_PUSH(arena, &cost, (RiftPortion){order.items[i], stages[order.items[i]].needed, NULL});
	return cost;
}
