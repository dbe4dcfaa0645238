#include "runtime/map/search.h"

/* Cells are sorted by row, so a run of them is a strip of the map, and the tree needs no sorting of its own. */
#define CELLS_PER_LEAF 4

static RiftBounds cell_box(const RiftMap *map, size_t cell)
{
	const RiftMapCellRecord *record = map->cells[cell].record;
	return rift_map_box(record, record->min, record->max);
}

bool rift_map_prepare_search(RiftMap *map, RiftError *error)
{
	for (map->leaf_count = 1; map->leaf_count * CELLS_PER_LEAF < map->info.cell_count;)
		map->leaf_count *= 2;
	map->boxes = rift_take_raw(map->allocator, map->leaf_count, 2 * sizeof(RiftBounds), error);
	if (!map->boxes)
		return false;
	RiftBounds *leaves = map->boxes + map->leaf_count;
	for (size_t leaf = 0; leaf < map->leaf_count; leaf++)
		leaves[leaf] = RIFT_EMPTY_BOUNDS;
	for (size_t cell = 0; cell < map->info.cell_count; cell++)
		leaves[cell / CELLS_PER_LEAF] = rift_bounds_union(leaves[cell / CELLS_PER_LEAF], cell_box(map, cell));
	for (size_t box = map->leaf_count - 1; box > 0; box--)
		map->boxes[box] = rift_bounds_union(map->boxes[2 * box], map->boxes[2 * box + 1]);
	return true;
}

/* Narrows the span of the line to where it is between two planes. */
static void clip_span(double origin, double direction, double min, double max, double *entry, double *exit)
{
	if (direction == 0)
	{
		*exit = origin < min || origin > max ? -1 : *exit;
		return;
	}
	double in = ((direction > 0 ? min : max) - origin) / direction;
	double out = ((direction > 0 ? max : min) - origin) / direction;
	*entry = in > *entry ? in : *entry;
	*exit = out < *exit ? out : *exit;
}

double rift_line_entry(const RiftMapLine *line, RiftBounds box)
{
	double entry = 0, exit = line->length;
	box = rift_bounds_grow(box, line->margin);
	clip_span(line->origin.x, line->direction.x, box.min.x, box.max.x, &entry, &exit);
	clip_span(line->origin.y, line->direction.y, box.min.y, box.max.y, &entry, &exit);
	clip_span(line->origin.z, line->direction.z, box.min.z, box.max.z, &entry, &exit);
	return entry <= exit && entry < HUGE_VAL ? entry : -1;
}

static bool search_leaf(const RiftMap *map, size_t leaf, const RiftMapLine *line, RiftCellVisit *visit, void *context)
{
	for (size_t i = 0; i < CELLS_PER_LEAF; i++)
	{
		size_t cell = leaf * CELLS_PER_LEAF + (line->direction.x < 0 ? CELLS_PER_LEAF - 1 - i : i);
		double entry = cell < map->info.cell_count ? rift_line_entry(line, cell_box(map, cell)) : -1;
		if (entry >= 0 && !visit(context, (uint32_t)cell, entry))
			return false;
	}
	return true;
}

static bool search_box(const RiftMap *map, size_t box, const RiftMapLine *line, RiftCellVisit *visit, void *context)
{
	if (box >= map->leaf_count)
		return search_leaf(map, box - map->leaf_count, line, visit, context);
	double entries[2] = {rift_line_entry(line, map->boxes[2 * box]), rift_line_entry(line, map->boxes[2 * box + 1])};
	size_t nearer = entries[1] < entries[0];
	for (size_t i = 0; i < 2; i++)
	{
		size_t child = nearer ^ i;
		if (entries[child] >= 0 && entries[child] <= line->length &&
		    !search_box(map, 2 * box + child, line, visit, context))
			return false;
	}
	return true;
}

bool rift_map_search(const RiftMap *map, const RiftMapLine *line, RiftCellVisit *visit, void *context)
{
	return search_box(map, 1, line, visit, context);
}
