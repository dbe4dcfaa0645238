/* The grid manager. Each cell counts the viewers near it, and waits for a swap while it shows the wrong layer. */
#include "runtime/map/neighbourhood.h"

/* Far outside any grid, and small enough for sums. */
#define FARTHEST_CELL 0x1p40

typedef struct Viewer
{
	uint32_t id;
	double x, z;
	RiftNeighbourhood area;
} Viewer;

typedef struct CellState
{
	uint32_t viewer_count;
	bool is_high;
	/* A cell stays listed when its swap is called off, and is passed over later. */
	bool is_listed_to_rise, is_listed_to_fall;
} CellState;

typedef struct Rise
{
	/* Squared, in cells, to the nearest viewer. */
	float distance;
	uint32_t cell;
} Rise;

struct RiftGridManager
{
	const RiftMap *map;
	RiftGridSettings settings;
	Viewer *viewers;
	size_t viewer_count, viewer_capacity;
	CellState *cells;
	/* Each has room for every cell. While `is_ordered`, the first is a heap with the nearest on top. */
	Rise *rises;
	uint32_t *falls;
	size_t rise_count, fall_count;
	bool is_ordered;
	/* Of the listed swaps, those that are still wanted. */
	size_t wanted_rises, wanted_falls;
	bool last_was_rise;
};

/* ---- Which cells are wanted high */

static void add_watcher(void *context, uint32_t cell)
{
	RiftGridManager *grid = context;
	CellState *state = &grid->cells[cell];
	if (state->viewer_count++ > 0)
		return;
	if (state->is_high)
	{
		grid->wanted_falls--;
		return;
	}
	grid->wanted_rises++;
	if (!state->is_listed_to_rise)
		grid->rises[grid->rise_count++].cell = cell;
	state->is_listed_to_rise = true;
}

static void drop_watcher(void *context, uint32_t cell)
{
	RiftGridManager *grid = context;
	CellState *state = &grid->cells[cell];
	if (--state->viewer_count > 0)
		return;
	if (!state->is_high)
	{
		grid->wanted_rises--;
		return;
	}
	grid->wanted_falls++;
	if (!state->is_listed_to_fall)
		grid->falls[grid->fall_count++] = cell;
	state->is_listed_to_fall = true;
}

static void set_area(RiftGridManager *grid, Viewer *viewer, RiftNeighbourhood area)
{
	RiftNeighbourhood old = viewer->area;
	if (area.column == old.column && area.row == old.row && area.radius == old.radius && area.shape == old.shape)
		return;
	rift_visit_neighbours(grid->map, area, old, add_watcher, grid);
	rift_visit_neighbours(grid->map, old, area, drop_watcher, grid);
	viewer->area = area;
	grid->is_ordered = false;
}

/* The column or row of a viewer at `place`, counted in cells, who stays in `current` while within `slack` of it. */
static int64_t settle(double place, int64_t current, double slack)
{
	if (place >= (double)current - slack && place < (double)current + 1 + slack)
		return current;
	return (int64_t)floor(fmax(-FARTHEST_CELL, fmin(place, FARTHEST_CELL)));
}

static void follow(RiftGridManager *grid, Viewer *viewer)
{
	const RiftMapInfo *info = &grid->map->info;
	bool is_new = viewer->area.radius < 0;
	double slack = is_new ? 0 : fmin(grid->settings.hysteresis / info->cell_size, 0.5);
	double across = (viewer->x - info->origin[0]) / info->cell_size;
	double along = (viewer->z - info->origin[1]) / info->cell_size;
	set_area(grid, viewer,
	         (RiftNeighbourhood){settle(across, viewer->area.column, slack), settle(along, viewer->area.row, slack),
	                             grid->settings.radius, grid->settings.shape});
}

static Viewer *find_viewer(const RiftGridManager *grid, uint32_t id)
{
	for (size_t i = 0; i < grid->viewer_count; i++)
		if (grid->viewers[i].id == id)
			return &grid->viewers[i];
	return NULL;
}

static Viewer *add_viewer(RiftGridManager *grid, uint32_t id, RiftError *error)
{
	Viewer *viewers = rift_take_more(grid->map->allocator, grid->viewers, &grid->viewer_capacity,
	                                 grid->viewer_count + 1, sizeof(Viewer), error);
	if (!viewers)
		return NULL;
	grid->viewers = viewers;
	viewers[grid->viewer_count] = (Viewer){.id = id, .area = RIFT_NO_NEIGHBOURHOOD};
	return &viewers[grid->viewer_count++];
}

bool rift_grid_set_viewer(RiftGridManager *grid, uint32_t viewer, const double position[3], RiftError *error)
{
	if (!isfinite(position[0]) || !isfinite(position[2]))
		return RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "a viewer's position must be finite");
	Viewer *found = find_viewer(grid, viewer);
	found = found ? found : add_viewer(grid, viewer, error);
	if (!found)
		return false;
	found->x = position[0];
	found->z = position[2];
	follow(grid, found);
	return true;
}

void rift_grid_remove_viewer(RiftGridManager *grid, uint32_t viewer)
{
	Viewer *found = find_viewer(grid, viewer);
	if (!found)
		return;
	set_area(grid, found, RIFT_NO_NEIGHBOURHOOD);
	*found = grid->viewers[--grid->viewer_count];
}

bool rift_grid_configure(RiftGridManager *grid, const RiftGridSettings *settings, RiftError *error)
{
	RiftGridSettings given = settings ? *settings : (RiftGridSettings){0};
	if (given.radius > RIFT_GRID_MAX_RADIUS)
		return RIFT_FAIL(error, RIFT_ERROR_OVER_LIMIT, "a radius is at most %d cells", RIFT_GRID_MAX_RADIUS);
	if ((given.shape != RIFT_GRID_SQUARE && given.shape != RIFT_GRID_ROUND) || !(given.hysteresis >= 0))
		return RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "the shape is unknown, or the hysteresis is below 0");
	grid->settings = given;
	for (size_t i = 0; i < grid->viewer_count; i++)
		follow(grid, &grid->viewers[i]);
	return true;
}

/* ---- The order of the swaps */

static bool comes_before(Rise a, Rise b)
{
	return a.distance != b.distance ? a.distance < b.distance : a.cell < b.cell;
}

static void sink(Rise *heap, size_t count, size_t at)
{
	Rise sinking = heap[at];
	for (size_t child; (child = 2 * at + 1) < count; at = child)
	{
		child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
		if (!comes_before(heap[child], sinking))
			break;
		heap[at] = heap[child];
	}
	heap[at] = sinking;
}

static float distance_to_viewers(const RiftGridManager *grid, uint32_t cell)
{
	const RiftMapCellRecord *record = grid->map->cells[cell].record;
	float nearest = HUGE_VALF;
	for (size_t i = 0; i < grid->viewer_count; i++)
	{
		float across = (float)(record->column - grid->viewers[i].area.column);
		float along = (float)(record->row - grid->viewers[i].area.row);
		float distance = across * across + along * along;
		nearest = distance < nearest ? distance : nearest;
	}
	return nearest;
}

static void order_rises(RiftGridManager *grid)
{
	size_t kept = 0;
	for (size_t i = 0; i < grid->rise_count; i++)
	{
		uint32_t cell = grid->rises[i].cell;
		grid->cells[cell].is_listed_to_rise = grid->cells[cell].viewer_count > 0;
		if (grid->cells[cell].is_listed_to_rise)
			grid->rises[kept++] = (Rise){distance_to_viewers(grid, cell), cell};
	}
	grid->rise_count = kept;
	for (size_t at = kept / 2; at-- > 0;)
		sink(grid->rises, kept, at);
	grid->is_ordered = true;
}

static RiftGridSwap take_rise(RiftGridManager *grid)
{
	if (!grid->is_ordered)
		order_rises(grid);
	uint32_t cell = grid->rises[0].cell;
	grid->rises[0] = grid->rises[--grid->rise_count];
	sink(grid->rises, grid->rise_count, 0);
	grid->cells[cell].is_listed_to_rise = false;
	grid->cells[cell].is_high = true;
	grid->wanted_rises--;
	return (RiftGridSwap){cell, RIFT_MAP_HIGH};
}

static RiftGridSwap take_fall(RiftGridManager *grid)
{
	uint32_t cell;
	do
	{
		cell = grid->falls[--grid->fall_count];
		grid->cells[cell].is_listed_to_fall = false;
	} while (grid->cells[cell].viewer_count > 0);
	grid->cells[cell].is_high = false;
	grid->wanted_falls--;
	return (RiftGridSwap){cell, RIFT_MAP_LOW};
}

/* While more cells are high than are wanted, falls take turns with rises. So a small budget leaves no trail behind. */
size_t rift_grid_take_swaps(RiftGridManager *grid, RiftGridSwap *swaps, size_t budget)
{
	size_t count = 0;
	for (; count < budget && rift_grid_pending_swaps(grid) > 0; count++)
	{
		bool is_fall_due = grid->last_was_rise && grid->wanted_falls > grid->wanted_rises;
		grid->last_was_rise = grid->wanted_rises > 0 && !is_fall_due;
		swaps[count] = grid->last_was_rise ? take_rise(grid) : take_fall(grid);
	}
	return count;
}

size_t rift_grid_pending_swaps(const RiftGridManager *grid)
{
	return grid->wanted_rises + grid->wanted_falls;
}

RiftMapLayer rift_grid_shown_layer(const RiftGridManager *grid, uint32_t cell)
{
	return cell < grid->map->info.cell_count && grid->cells[cell].is_high ? RIFT_MAP_HIGH : RIFT_MAP_LOW;
}

/* ---- Making and ending */

RiftGridManager *rift_grid_create(const RiftMap *map, const RiftGridSettings *settings, RiftError *error)
{
	if (!map->info.has_grid)
	{
		rift_set_error(error, RIFT_ERROR_NO_GRID, "the map `%s` has no grid", map->info.name);
		return NULL;
	}
	RiftGridManager *grid = RIFT_TAKE(map->allocator, RiftGridManager, 1, error);
	if (!grid)
		return NULL;
	grid->map = map;
	grid->cells = RIFT_TAKE(map->allocator, CellState, map->info.cell_count, error);
	grid->rises = rift_take_raw(map->allocator, map->info.cell_count, sizeof(Rise), error);
	grid->falls = rift_take_raw(map->allocator, map->info.cell_count, sizeof(uint32_t), error);
	if (grid->cells && grid->rises && grid->falls && rift_grid_configure(grid, settings, error))
		return grid;
	rift_grid_destroy(grid);
	return NULL;
}

void rift_grid_destroy(RiftGridManager *grid)
{
	if (!grid)
		return;
	const RiftAllocator *allocator = grid->map->allocator;
	rift_give_back(allocator, grid->viewers);
	rift_give_back(allocator, grid->cells);
	rift_give_back(allocator, grid->rises);
	rift_give_back(allocator, grid->falls);
	rift_give_back(allocator, grid);
}
