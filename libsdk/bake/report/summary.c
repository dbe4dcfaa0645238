#include "bake/report/summary.h"

#include "base/table.h"

#define DEFAULT_VIEW_RADIUS 1

const char *rift_measure_name(RiftMeasure measure)
{
	return measure == RIFT_TRIANGLES ? "triangles" : "draw calls";
}

static void add_load(RiftLoad *load, uint64_t triangles, uint64_t draw_calls)
{
	load->of[RIFT_TRIANGLES] += triangles;
	load->of[RIFT_DRAW_CALLS] += draw_calls;
}

static bool is_counted(const RiftBake *bake, const RiftObject *object)
{
	return object->layer == RIFT_BAKE_HIGH && bake->cells.items[object->cell].is_in_shard;
}

static void count_objects(RiftSummary *summary)
{
	const RiftBake *bake = summary->bake;
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		const RiftObject *object = &bake->objects.items[i];
		if (!is_counted(bake, object))
			continue;
		summary->objects++;
		++*(object->has_authored_lod ? &summary->authored : object->low ? &summary->derived : &summary->left_out);
		add_load(&summary->before, object->mesh->triangle_count, object->mesh->part_count);
	}
}

/* The first cell at or after this place, in the order of the cells. */
static size_t cell_from(const RiftBake *bake, int64_t row, int64_t column)
{
	size_t low = 0, high = bake->cells.count;
	while (low < high)
	{
		size_t middle = low + (high - low) / 2;
		const RiftBakeCell *cell = &bake->cells.items[middle];
		if (cell->row < row || (cell->row == row && cell->column < column))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* `gains` has, for each cell, how much more those before it cost high than low. Unsigned sums may wrap and return. */
static RiftLoad view_from(const RiftSummary *summary, const RiftLoad *gains, const RiftBakeCell *cell)
{
	int64_t radius = summary->view_radius;
	RiftLoad view = summary->layers[RIFT_BAKE_LOW];
	for (int64_t row = cell->row - radius; row <= cell->row + radius; row++)
	{
		const RiftLoad *first = &gains[cell_from(summary->bake, row, cell->column - radius)];
		const RiftLoad *end = &gains[cell_from(summary->bake, row, cell->column + radius + 1)];
		for (RiftMeasure measure = 0; measure < RIFT_MEASURES; measure++)
			view.of[measure] += end->of[measure] - first->of[measure];
	}
	return view;
}

static void count_views(RiftSummary *summary, RiftArena *arena)
{
	const RiftBake *bake = summary->bake;
	RiftLoad *gains = RIFT_NEW(arena, RiftLoad, bake->cells.count + 1);
	for (size_t i = 0; i < bake->cells.count; i++)
		for (RiftMeasure measure = 0; measure < RIFT_MEASURES; measure++)
			gains[i + 1].of[measure] = gains[i].of[measure] + summary->cells[i].layers[RIFT_BAKE_HIGH].of[measure] -
			                           summary->cells[i].layers[RIFT_BAKE_LOW].of[measure];
	for (size_t i = 0; i < bake->cells.count; i++)
	{
		const RiftBakeCell *cell = &bake->cells.items[i];
		if (!cell->is_in_shard)
			continue;
		RiftLoad view = summary->cells[i].view = view_from(summary, gains, cell);
		summary->cell_count++;
		if (!summary->worst_cell || view.of[RIFT_TRIANGLES] > summary->worst_view.of[RIFT_TRIANGLES])
			summary->worst_cell = cell;
		for (RiftMeasure measure = 0; measure < RIFT_MEASURES; measure++)
			summary->worst_view.of[measure] = RIFT_MAX(summary->worst_view.of[measure], view.of[measure]);
	}
}

RiftSummary rift_summarize(const RiftBake *bake, uint32_t view_radius, RiftArena *arena)
{
	RiftSummary summary = {.bake = bake,
	                       .view_radius = view_radius ? view_radius : DEFAULT_VIEW_RADIUS,
	                       .cells = RIFT_NEW(arena, RiftCellLoad, bake->cells.count)};
	count_objects(&summary);
	for (size_t i = 0; i < bake->batches.count; i++)
	{
		const RiftBatch *batch = &bake->batches.items[i];
		add_load(&summary.cells[batch->cell].layers[batch->layer], batch->index_count / 3, 1);
		add_load(&summary.layers[batch->layer], batch->index_count / 3, 1);
	}
	count_views(&summary, arena);
	return summary;
}

static bool is_within(const RiftBakeCell *a, const RiftBakeCell *b, uint32_t radius)
{
	return RIFT_MAX(a->column, b->column) - RIFT_MIN(a->column, b->column) <= radius &&
	       RIFT_MAX(a->row, b->row) - RIFT_MIN(a->row, b->row) <= radius;
}

static int compare_kinds(const RiftHeavyKind *a, const RiftHeavyKind *b, uint64_t a_weight, uint64_t b_weight)
{
	return a_weight != b_weight ? RIFT_COMPARE(b_weight, a_weight) : RIFT_COMPARE(a->example->kind, b->example->kind);
}

static int by_triangles(const void *first, const void *second)
{
	const RiftHeavyKind *a = first, *b = second;
	return compare_kinds(a, b, a->load.of[RIFT_TRIANGLES], b->load.of[RIFT_TRIANGLES]);
}

static int by_draw_calls(const void *first, const void *second)
{
	const RiftHeavyKind *a = first, *b = second;
	return compare_kinds(a, b, a->load.of[RIFT_DRAW_CALLS], b->load.of[RIFT_DRAW_CALLS]);
}

static void add_to_kind(RiftHeavyKinds *kinds, RiftTable *places, const RiftObject *object, RiftArena *arena)
{
	size_t place =
	    rift_table_add(arena, places, (RiftStr){(const char *)&object->kind, sizeof object->kind}, kinds->count);
	if (place >= kinds->count)
		RIFT_PUSH(arena, kinds, (RiftHeavyKind){.example = object});
	RiftHeavyKind *kind = &kinds->items[place];
	/* Copies are merged, so only the first adds draw calls. */
	add_load(&kind->load, object->mesh->triangle_count, kind->copies++ ? 0 : object->mesh->part_count);
}

RiftHeavyKinds rift_heaviest(const RiftBake *bake, const RiftBakeCell *cell, uint32_t radius, RiftMeasure measure,
                             RiftArena *arena)
{
	RiftHeavyKinds kinds = {0};
	RiftTable places = {0};
	for (size_t i = 0; i < bake->cells.count; i++)
	{
		const RiftBakeCell *other = &bake->cells.items[i];
		for (size_t k = 0; (!cell || is_within(cell, other, radius)) && k < other->object_count; k++)
			if (is_counted(bake, &bake->objects.items[other->objects[k]]))
				add_to_kind(&kinds, &places, &bake->objects.items[other->objects[k]], arena);
	}
	rift_sort(kinds.items, kinds.count, sizeof(RiftHeavyKind),
	          measure == RIFT_TRIANGLES ? by_triangles : by_draw_calls);
	return kinds;
}
