#include "runtime/map/neighbourhood.h"

/* Columns from `first` up to, but not including, `end`. */
typedef struct Run
{
	int64_t first, end;
} Run;

static int64_t least(int64_t a, int64_t b)
{
	return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
	return a > b ? a : b;
}

/* In each row the offsets are one run. It is cut to the grid later, so none wraps into another row. */
static Run run_in_row(RiftNeighbourhood area, int64_t row)
{
	int64_t offset = row - area.row, reach = area.radius;
	if (offset < -area.radius || offset > area.radius)
		return (Run){0, 0};
	if (area.shape == RIFT_GRID_ROUND)
		reach = (int64_t)sqrt((double)(area.radius * area.radius - offset * offset));
	return (Run){area.column - reach, area.column + reach + 1};
}

static void visit_run(const RiftMap *map, uint32_t row, Run run, RiftNeighbourVisit *visit, void *context)
{
	int64_t first = greatest(run.first, 0), end = least(run.end, map->info.columns);
	if (first >= end)
		return;
	uint64_t end_key = rift_cell_key((uint32_t)end, row);
	uint32_t cell = rift_map_first_cell_from(map, rift_cell_key((uint32_t)first, row));
	for (; cell < map->info.cell_count && map->cells[cell].key < end_key; cell++)
		visit(context, cell);
}

void rift_visit_neighbours(const RiftMap *map, RiftNeighbourhood area, RiftNeighbourhood except,
                           RiftNeighbourVisit *visit, void *context)
{
	int64_t end = least(area.row + area.radius + 1, map->info.rows);
	for (int64_t row = greatest(area.row - area.radius, 0); row < end; row++)
	{
		Run run = run_in_row(area, row), gap = run_in_row(except, row);
		visit_run(map, (uint32_t)row, (Run){run.first, least(run.end, gap.first)}, visit, context);
		visit_run(map, (uint32_t)row, (Run){greatest(run.first, gap.end), run.end}, visit, context);
	}
}
