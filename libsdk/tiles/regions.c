#include "tiles/regions.h"

RiftTileRegions rift_regions_start(const RiftTileRules *rules, RiftArena *arena)
{
	size_t part_count = (size_t)rules->cell_count * RIFT_SIDE_COUNT;
	return (RiftTileRegions){rules, arena, RIFT_NEW_RAW(arena, uint32_t, part_count),
	                         .exits = RIFT_NEW_RAW(arena, uint8_t, part_count)};
}

uint32_t rift_region_of(RiftTileRegions *regions, uint32_t part)
{
	while (regions->parents[part] != part)
		part = regions->parents[part] = regions->parents[regions->parents[part]];
	return part;
}

void rift_regions_join(RiftTileRegions *regions, uint32_t part, uint32_t other)
{
	uint32_t a = rift_region_of(regions, part), b = rift_region_of(regions, other);
	regions->parents[RIFT_MAX(a, b)] = RIFT_MIN(a, b);
}

uint32_t rift_part_with_side(const RiftTileRules *rules, uint32_t cell, uint32_t variant, unsigned side)
{
	unsigned sides = rift_linked_sides(rules->links[variant], side);
	return sides ? cell * RIFT_SIDE_COUNT + (uint32_t)__builtin_ctz(sides) : RIFT_TILE_NONE;
}

static void cross(RiftTileRegions *regions, const uint32_t *variants, uint32_t cell, unsigned side)
{
	uint32_t neighbour = rift_tile_neighbour(regions->rules->map, cell, side);
	if (neighbour == RIFT_TILE_NONE)
		return;
	uint32_t here = rift_part_with_side(regions->rules, cell, variants[cell], side);
	uint32_t there = rift_part_with_side(regions->rules, neighbour, variants[neighbour], rift_opposite(side));
	if (here == RIFT_TILE_NONE || there == RIFT_TILE_NONE)
		return;
	rift_regions_join(regions, here, there);
	regions->exits[here] |= (uint8_t)(1u << side);
	regions->exits[there] |= (uint8_t)(1u << rift_opposite(side));
}

/* A point belongs to the part that has the nearest side which can be crossed. */
static void add_goal(RiftTileRegions *regions, const RiftTileGoal *goal, RiftVec3 offset, uint32_t cell,
                     uint32_t variant)
{
	unsigned side = rift_nearest_side(rift_open_sides(regions->rules->links[variant]), offset);
	uint32_t part = rift_part_with_side(regions->rules, cell, variant, side);
	RiftPlacedGoal placed = {goal, part == RIFT_TILE_NONE ? cell * RIFT_SIDE_COUNT : part, variant / RIFT_TURNS};
	RIFT_PUSH(regions->arena, &regions->goals, placed);
}

void rift_regions_find(RiftTileRegions *regions, const uint32_t *variants)
{
	const RiftTileMap *map = regions->rules->map;
	uint32_t cell_count = regions->rules->cell_count;
	for (uint32_t part = 0; part < cell_count * RIFT_SIDE_COUNT; part++)
	{
		regions->parents[part] = part;
		regions->exits[part] = 0;
	}
	regions->goals.count = 0;
	for (size_t i = 0; i < map->goals.count; i++)
	{
		const RiftTileGoal *goal = &map->goals.items[i];
		add_goal(regions, goal, goal->position, goal->cell, variants[goal->cell]);
	}
	for (uint32_t cell = 0; cell < cell_count; cell++)
	{
		const RiftTileGoals *goals = &map->tiles.items[variants[cell] / RIFT_TURNS].goals;
		cross(regions, variants, cell, RIFT_EAST);
		cross(regions, variants, cell, RIFT_SOUTH);
		for (size_t i = 0; i < goals->count; i++)
			add_goal(regions, &goals->items[i], rift_tile_turn(goals->items[i].position, variants[cell] % RIFT_TURNS),
			         cell, variants[cell]);
	}
}
