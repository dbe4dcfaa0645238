#include "items/figures.h"

#include "items/odds.h"
#include "items/rules/recipes.h"

static void add_loot_figures(RiftDerivedFigures *figures, const RiftLootTable *table, RiftLootPlace place,
                             RiftArena *arena)
{
	RiftDropChances drops = rift_drop_chances(arena, table, place.biome, place.level);
	for (size_t i = 0; i < drops.count; i++)
		RIFT_PUSH(arena, figures,
		          (RiftDerivedFigure){RIFT_STR("Drop chance"), drops.items[i].item, 100 * drops.items[i].chance,
		                              RIFT_STR("%")});
	for (size_t i = 0; i < drops.count; i++)
		RIFT_PUSH(arena, figures,
		          (RiftDerivedFigure){RIFT_STR("Mean amount"), drops.items[i].item, drops.items[i].mean, {0}});
}

void rift_add_content_figures(RiftDerivedFigures *figures, const RiftCatalogue *catalogue, const RiftEntry *entry,
                              RiftLootPlace place, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftTask unheard = {.jobs = 1};
	const RiftLootTable *table = rift_loot_read(catalogue, &unheard).tables[entry->index];
	if (table)
		add_loot_figures(figures, table, place, arena);
	rift_task_free(&unheard);
	RiftRecipes recipes = rift_recipes_read(catalogue, arena);
	RiftPortions cost = rift_raw_cost(arena, &recipes, entry->id);
	for (size_t i = 0; i < cost.count; i++)
		RIFT_PUSH(arena, figures,
		          (RiftDerivedFigure){
		              RIFT_STR("Raw cost"), recipes.goods.items[cost.items[i].good].id, cost.items[i].count, {0}});
}
