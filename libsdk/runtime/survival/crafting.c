#include "runtime/survival/stacks.h"

#include <string.h>

static RiftStack portion_at(RiftData list, size_t index)
{
	RiftData portion = rift_data_at(list, index);
	return (RiftStack){rift_data_text(rift_data_get(portion, "item"), ""), rift_data_amount(portion, "count", 1)};
}

static size_t output_count(RiftData recipe)
{
	size_t count = rift_data_count(rift_data_get(recipe, "Output"));
	return count ? count : 1;
}

static RiftStack output_at(RiftData definition, RiftData recipe, size_t index)
{
	RiftData outputs = rift_data_get(recipe, "Output");
	return rift_data_count(outputs) ? portion_at(outputs, index)
	                                : (RiftStack){rift_definition_id(definition), rift_data_amount(recipe, "makes", 1)};
}

static bool lacks(const RiftStacks *inventory, RiftStack needed, RiftStack *lacking)
{
	const RiftStack *held = rift_stacks_find(inventory, needed.item);
	int64_t count = held && held->count > 0 ? held->count : 0;
	if (count < needed.count && lacking)
		*lacking = (RiftStack){needed.item, needed.count - count};
	return count < needed.count;
}

static bool is_used_up(RiftData ingredients, const RiftStack *held)
{
	for (size_t i = 0; i < rift_data_count(ingredients); i++)
		if (portion_at(ingredients, i).count == held->count && strcmp(portion_at(ingredients, i).item, held->item) == 0)
			return true;
	return false;
}

static bool has_room(RiftData definition, RiftData recipe, const RiftStacks *inventory)
{
	RiftData ingredients = rift_data_get(recipe, "Ingredient");
	size_t count = 0;
	for (size_t i = 0; i < inventory->count; i++)
		count += !is_used_up(ingredients, &inventory->stacks[i]);
	for (size_t i = 0; i < output_count(recipe) && count <= inventory->capacity; i++)
	{
		const RiftStack *held = rift_stacks_find(inventory, output_at(definition, recipe, i).item);
		count += !held || is_used_up(ingredients, held);
	}
	return count <= inventory->capacity;
}

RiftCraftResult rift_craft_check(RiftData definition, const RiftStacks *inventory, const char *station,
                                 RiftStack *lacking)
{
	RiftData recipe = rift_data_get(definition, "Recipe");
	RiftData tools = rift_data_get(recipe, "tool"), ingredients = rift_data_get(recipe, "Ingredient");
	const char *needed_station = rift_data_text(rift_data_get(recipe, "station"), "");
	if (rift_data_type(recipe) != RIFT_DATA_BLOCK)
		return RIFT_CRAFT_NO_RECIPE;
	if (needed_station[0] && (!station || strcmp(station, needed_station) != 0))
	{
		if (lacking)
			*lacking = (RiftStack){needed_station, 1};
		return RIFT_CRAFT_WRONG_STATION;
	}
	for (size_t i = 0; i < rift_data_count(tools); i++)
		if (lacks(inventory, (RiftStack){rift_data_text(rift_data_at(tools, i), ""), 1}, lacking))
			return RIFT_CRAFT_LACKS_TOOL;
	for (size_t i = 0; i < rift_data_count(ingredients); i++)
		if (lacks(inventory, portion_at(ingredients, i), lacking))
			return RIFT_CRAFT_LACKS_INGREDIENT;
	return has_room(definition, recipe, inventory) ? RIFT_CRAFT_DONE : RIFT_CRAFT_NO_ROOM;
}

static void take(RiftStacks *inventory, RiftStack taken)
{
	RiftStack *held = rift_stacks_find(inventory, taken.item);
	if (held && held->count > taken.count)
		held->count -= taken.count;
	else if (held)
		memmove(held, held + 1, (--inventory->count - (size_t)(held - inventory->stacks)) * sizeof *held);
}

RiftCraftResult rift_craft(RiftData definition, RiftStacks *inventory, const char *station)
{
	RiftData recipe = rift_data_get(definition, "Recipe"), ingredients = rift_data_get(recipe, "Ingredient");
	RiftCraftResult result = rift_craft_check(definition, inventory, station, NULL);
	if (result != RIFT_CRAFT_DONE)
		return result;
	for (size_t i = 0; i < rift_data_count(ingredients); i++)
		take(inventory, portion_at(ingredients, i));
	for (size_t i = 0; i < output_count(recipe); i++)
		rift_stacks_add(inventory, output_at(definition, recipe, i));
	return result;
}
