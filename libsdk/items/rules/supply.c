#include "items/rules/recipes.h"

typedef struct Supply
{
	const RiftRecipes *recipes;
	bool *is_supplied;
	/* For each recipe, how many of its inputs are not supplied yet. */
	size_t *lacking;
	RiftIndices newly_supplied;
	RiftTask *task;
} Supply;

static void supply_good(Supply *supply, size_t good)
{
	if (good == RIFT_NONE || supply->is_supplied[good])
		return;
	supply->is_supplied[good] = true;
	RIFT_PUSH(&supply->task->arena, &supply->newly_supplied, good);
}

static void supply_item(Supply *supply, RiftStr id)
{
	supply_good(supply, rift_table_get(&supply->recipes->good_indices, id));
}

static void supply_outputs(Supply *supply, const RiftRecipe *recipe)
{
	for (size_t i = 0; i < recipe->outputs.count; i++)
		supply_good(supply, recipe->outputs.items[i].good);
}

static void craft_all_that_can_be(Supply *supply)
{
	while (supply->newly_supplied.count)
	{
		const RiftGood *good =
		    &supply->recipes->goods.items[supply->newly_supplied.items[--supply->newly_supplied.count]];
		for (size_t i = 0; i < good->users.count; i++)
			if (--supply->lacking[good->users.items[i]] == 0)
				supply_outputs(supply, &supply->recipes->recipes.items[good->users.items[i]]);
	}
}

/* Any word after `spawn` in a behaviour's actions. Taking too much for an id only costs a warning that is not given. */
static void supply_spawned(Supply *supply, const RiftMerged *block)
{
	RIFT_EACH_MERGED (node, block)
	{
		RiftStr rest = rift_str_slice(node->value, rift_str_find(node->value, RIFT_STR("spawn ")), SIZE_MAX);
		for (RiftStr action; rest.size && rift_str_split(&rest, ';', &action);)
			for (RiftStr word; rift_str_split(&action, ' ', &word);)
				supply_item(supply, rift_id_qualify(&supply->task->arena, rift_origin_owner(node->origin), word));
		supply_spawned(supply, node);
	}
}

static void supply_from_entry(Supply *supply, const RiftEntry *entry, const RiftLootTable *table)
{
	if (entry->is_foreign || entry->is_incomplete || rift_merged_number(&entry->tree, "found", 0) != 0)
		supply_item(supply, entry->id);
	for (size_t i = 0; table && i < table->entries.count; i++)
		if (table->entries.items[i].can_drop && !table->entries.items[i].is_nested)
			supply_item(supply, table->entries.items[i].id);
	RIFT_EACH_MERGED_NAMED (slot, &entry->tree, "Slot")
		supply_item(supply, rift_merged_value(slot, "default"));
	supply_spawned(supply, rift_entry_component(entry, "Behaviour"));
}

/* Each good that is reported then counts as supplied, so that all that is made from it is not reported too. */
static void report_lacking(Supply *supply, bool in_circles)
{
	const RiftRecipes *recipes = supply->recipes;
	for (size_t index = 0; index < recipes->goods.count; index++)
	{
		const RiftGood *good = &recipes->goods.items[index];
		if (supply->is_supplied[index] || good->users.count == 0 || (good->makers.count > 0) != in_circles)
			continue;
		const RiftPortion *input = recipes->recipes.items[good->users.items[0]].inputs.items;
		while (input->good != index)
			input++;
		rift_report(supply->task, RIFT_DIAG_NO_SUPPLY, rift_merged_value_place(input->node),
		            in_circles ? "`%.*s` can be made only by recipes that wait for each other"
		                       : "nothing drops, makes or spawns `%.*s`, and it is not marked `found`",
		            RIFT_STR_ARG(good->id));
		supply_good(supply, index);
		craft_all_that_can_be(supply);
	}
}

void rift_check_supply(const RiftRecipes *recipes, const RiftLoot *loot, RiftTask *task)
{
	const RiftCatalogue *catalogue = recipes->catalogue;
	Supply supply = {.recipes = recipes,
	                 .is_supplied = RIFT_NEW(&task->arena, bool, recipes->goods.count),
	                 .lacking = RIFT_NEW(&task->arena, size_t, recipes->recipes.count),
	                 .task = task};
	for (size_t i = 0; i < recipes->goods.count; i++)
	{
		const RiftEntry *entry = rift_catalogue_find(catalogue, recipes->goods.items[i].id);
		if (!entry || entry->is_abstract)
			supply_good(&supply, i);
	}
	for (size_t i = 0; recipes->recipes.count && i < catalogue->entries.count; i++)
		if (!catalogue->entries.items[i]->is_abstract)
			supply_from_entry(&supply, catalogue->entries.items[i], loot->tables[i]);
	for (size_t i = 0; i < recipes->recipes.count; i++)
	{
		supply.lacking[i] = recipes->recipes.items[i].inputs.count;
		if (supply.lacking[i] == 0)
			supply_outputs(&supply, &recipes->recipes.items[i]);
	}
	craft_all_that_can_be(&supply);
	report_lacking(&supply, false);
	report_lacking(&supply, true);
}
