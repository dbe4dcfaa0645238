/*
 * Joining the regions that hold goals. From each, the shortest way that tiles could make is found to another, and the
 * cells along it are solved again, under the rule that they make that way and keep those that such regions have.
 */
#include "runtime/world/numbers.h"
#include "tiles/regions.h"
#include "tiles/search.h"

#define MOST_ROUNDS 32
#define TRIES_FOR_EACH_WAY 8

/* A cell that the way enters, or at its start, one that it leaves. */
typedef struct Step
{
	uint32_t cell;
	/* The sides that its tile must join to the one by which the way goes on. */
	uint8_t sides;
	/* The step before, and the side by which the way left that. */
	uint8_t exit;
	uint32_t from;
} Step;

typedef struct Part
{
	/* The next of its region. */
	uint32_t next;
	/* The last search that entered the cell by the side of this number. */
	uint32_t visit;
	bool has_goal;
	/* These two are for the first part of a region. */
	bool region_has_goal;
	uint32_t region_size;
} Part;

typedef struct Cell
{
	/* The links that its tile must have, and those without the way that is being tried. */
	uint16_t needs, kept_needs;
	/* No goal may lie here, since none could be reached. */
	bool is_barred;
} Cell;

typedef struct Joining
{
	RiftTileSearch *search;
	const RiftTileRules *rules;
	RiftTileRegions regions;
	Part *parts;
	Cell *cells;
	RIFT_ARRAY(Step) steps;
	uint32_t visit;
	/* What the last way found leads to. */
	uint32_t reached_part;
	/* Whether a tile that was laid by hand, with no turn given, may take another. */
	bool turns_laid_tiles;
} Joining;

static bool allows(const void *context, uint32_t cell, uint32_t variant)
{
	const Joining *joining = context;
	const RiftTileMap *map = joining->rules->map;
	uint32_t former = joining->search->variants[cell];
	bool had_goals = map->tiles.items[former / RIFT_TURNS].goals.count > 0;
	bool has_goals = map->tiles.items[variant / RIFT_TURNS].goals.count > 0;
	if (map->cells[cell].biome == RIFT_TILE_NONE && variant != former && !joining->turns_laid_tiles)
		return false;
	if (joining->cells[cell].needs & ~joining->rules->links[variant])
		return false;
	return joining->cells[cell].is_barred ? !has_goals : !had_goals || has_goals;
}

static bool can_link(Joining *joining, uint32_t cell, unsigned sides)
{
	uint16_t links = rift_links_among(sides);
	RIFT_EACH_VARIANT (variant, joining->search->base + cell * joining->rules->words, joining->rules->words)
	{
		joining->search->board.effort--;
		if (!(links & ~joining->rules->links[variant]) && allows(joining, cell, variant))
			return true;
	}
	return false;
}

static bool is_wanted(Joining *joining, uint32_t part)
{
	return joining->parts[rift_region_of(&joining->regions, part)].region_has_goal;
}

/* Gives the number of regions that hold goals, and the largest of them. */
static size_t survey(Joining *joining, uint32_t *largest)
{
	RiftTileRegions *regions = &joining->regions;
	uint32_t part_count = joining->rules->cell_count * RIFT_SIDE_COUNT, most = 0;
	size_t count = 0;
	rift_regions_find(regions, joining->search->variants);
	for (uint32_t part = 0; part < part_count; part++)
		joining->parts[part] = (Part){.next = RIFT_TILE_NONE};
	for (size_t i = 0; i < regions->goals.count; i++)
	{
		uint32_t part = regions->goals.items[i].part;
		count += !is_wanted(joining, part);
		joining->parts[part].has_goal = joining->parts[rift_region_of(regions, part)].region_has_goal = true;
	}
	for (uint32_t part = part_count; part-- > 0;)
	{
		Cell *cell = &joining->cells[part / RIFT_SIDE_COUNT];
		uint32_t region = rift_region_of(regions, part);
		Part *first = &joining->parts[region];
		cell->needs = part % RIFT_SIDE_COUNT == RIFT_SIDE_COUNT - 1 ? 0 : cell->needs;
		cell->kept_needs = cell->needs |= first->region_has_goal ? rift_links_among(regions->exits[part]) : 0;
		if (part != region)
		{
			joining->parts[part].next = first->next;
			first->next = part;
		}
		if (first->region_has_goal && ++first->region_size >= most)
		{
			most = first->region_size;
			*largest = region;
		}
	}
	joining->search->board.effort -= 2 * (int64_t)part_count;
	return count;
}

/* Whether the step could end the way, in another region that holds a goal. It then asks for that link. */
static bool arrives(Joining *joining, Step *step, uint32_t region)
{
	for (uint32_t part = step->cell * RIFT_SIDE_COUNT; part < (step->cell + 1) * RIFT_SIDE_COUNT; part++)
	{
		unsigned sides = step->sides | joining->regions.exits[part];
		if (!is_wanted(joining, part) || rift_region_of(&joining->regions, part) == region ||
		    !can_link(joining, step->cell, sides))
			continue;
		step->sides = (uint8_t)sides;
		joining->reached_part = part;
		return true;
	}
	return false;
}

static bool step_out(Joining *joining, uint32_t from, unsigned exit, uint32_t region, bool takes_detours)
{
	Step before = joining->steps.items[from];
	uint32_t cell = rift_tile_neighbour(joining->rules->map, before.cell, exit);
	if (cell == RIFT_TILE_NONE || before.sides >> exit & 1)
		return false;
	Part *entry = &joining->parts[cell * RIFT_SIDE_COUNT + rift_opposite(exit)];
	if (entry->visit == joining->visit || (takes_detours && draw_bits(&joining->search->random) % 3 == 0) ||
	    !can_link(joining, before.cell, before.sides | 1u << exit))
		return false;
	entry->visit = joining->visit;
	Step step = {cell, (uint8_t)(1u << rift_opposite(exit)), (uint8_t)exit, from};
	bool has_arrived = arrives(joining, &step, region);
	RIFT_PUSH(joining->regions.arena, &joining->steps, step);
	return has_arrived;
}

/* Breadth first. After a true result the last step ends the way. */
static bool find_way(Joining *joining, uint32_t region, bool takes_detours)
{
	joining->visit++;
	joining->steps.count = 0;
	for (uint32_t part = region; part != RIFT_TILE_NONE; part = joining->parts[part].next)
		RIFT_PUSH(joining->regions.arena, &joining->steps,
		          (Step){part / RIFT_SIDE_COUNT, joining->regions.exits[part], .from = RIFT_TILE_NONE});
	for (uint32_t from = 0; from < joining->steps.count; from++)
	{
		unsigned first = (unsigned)(draw_bits(&joining->search->random) >> 62);
		joining->search->board.effort -= RIFT_SIDE_COUNT;
		for (unsigned side = first; side < first + RIFT_SIDE_COUNT; side++)
			if (step_out(joining, from, side % RIFT_SIDE_COUNT, region, takes_detours))
				return true;
	}
	return false;
}

static bool solve_open_cells(Joining *joining, bool is_wary)
{
	RiftWindowOptions options = {100 + joining->search->board.window.count, is_wary, allows, joining};
	return rift_search_window(joining->search, &options) == RIFT_LAYOUT_FOUND;
}

static bool make_way(Joining *joining, uint32_t margin, bool is_wary)
{
	const Step *steps = joining->steps.items;
	uint32_t last = (uint32_t)joining->steps.count - 1;
	for (uint32_t i = last, onward = 0; i != RIFT_TILE_NONE; onward = 1u << steps[i].exit, i = steps[i].from)
	{
		joining->cells[steps[i].cell].needs |= rift_links_among(steps[i].sides | onward);
		rift_open_around(&joining->search->board, steps[i].cell, 1, margin);
	}
	bool is_made = solve_open_cells(joining, is_wary);
	for (uint32_t i = last; i != RIFT_TILE_NONE; i = steps[i].from)
	{
		Cell *cell = &joining->cells[steps[i].cell];
		cell->kept_needs = cell->needs = is_made ? cell->needs : cell->kept_needs;
	}
	return is_made;
}

static bool join_to_another(Joining *joining, uint32_t region)
{
	for (uint32_t tries = 0; tries < TRIES_FOR_EACH_WAY && joining->search->board.effort > 0; tries++)
	{
		bool is_found = find_way(joining, region, tries > 0);
		if (!is_found && tries == 0)
			return false;
		if (!is_found || !make_way(joining, 1u << tries / 2, tries % 2))
			continue;
		rift_regions_join(&joining->regions, region, joining->reached_part);
		joining->parts[rift_region_of(&joining->regions, region)].region_size = 0;
		return true;
	}
	return false;
}

static void bar_goals(Joining *joining, uint32_t region, bool is_barred, uint32_t margin)
{
	for (uint32_t part = region; part != RIFT_TILE_NONE; part = joining->parts[part].next)
	{
		Cell *cell = &joining->cells[part / RIFT_SIDE_COUNT];
		cell->needs =
		    is_barred ? cell->needs & (uint16_t)~rift_links_among(joining->regions.exits[part]) : cell->kept_needs;
		if (!joining->parts[part].has_goal)
			continue;
		cell->is_barred = is_barred;
		if (is_barred)
			rift_open_around(&joining->search->board, part / RIFT_SIDE_COUNT, 1, margin);
	}
}

/* Draws other tiles in place of those that bear a region's goals. One that a minimum demands moves elsewhere. */
static bool evict_goals(Joining *joining, uint32_t region)
{
	for (uint32_t margin = 1; margin <= 16; margin *= 4)
	{
		bar_goals(joining, region, true, margin);
		if (solve_open_cells(joining, false))
			return true;
	}
	bar_goals(joining, region, false, 0);
	return false;
}

static bool join_by_turning(Joining *joining, uint32_t region)
{
	joining->turns_laid_tiles = true;
	bool is_joined = join_to_another(joining, region);
	joining->turns_laid_tiles = false;
	return is_joined;
}

/* False if nothing changed. A region that has been joined to another waits for the next round. */
static bool join_each(Joining *joining, uint32_t largest)
{
	bool has_changed = false;
	for (size_t i = 0; i < joining->regions.goals.count && joining->search->board.effort > 0; i++)
	{
		uint32_t region = rift_region_of(&joining->regions, joining->regions.goals.items[i].part);
		if (region == largest || !joining->parts[region].region_size)
			continue;
		joining->parts[region].region_size = 0;
		has_changed |=
		    join_to_another(joining, region) || evict_goals(joining, region) || join_by_turning(joining, region);
	}
	return has_changed;
}

bool rift_connect_goals(RiftTileSearch *search)
{
	const RiftTileRules *rules = search->board.rules;
	RiftArena arena = {0};
	Joining joining = {search, rules, rift_regions_start(rules, &arena),
	                   RIFT_NEW_RAW(&arena, Part, ((size_t)rules->cell_count * RIFT_SIDE_COUNT)),
	                   .cells = RIFT_NEW(&arena, Cell, rules->cell_count)};
	uint32_t largest = 0;
	size_t count = survey(&joining, &largest);
	for (int round = 0; count > 1 && round < MOST_ROUNDS && join_each(&joining, largest); round++)
		count = survey(&joining, &largest);
	rift_arena_free(&arena);
	return count <= 1;
}
