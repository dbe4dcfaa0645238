/* The grid, the cell of each object, and this shard's share of the cells. */
#include "bake/stages.h"
#include "base/table.h"

#define MAX_GRID_SIDE (1 << 26)

/* A cell by its place in the world, counted from the origin. */
typedef struct Square
{
	double z, x;
	uint32_t number;
} Square;

#define SQUARE_KEY (2 * sizeof(double))

typedef RIFT_ARRAY(Square) Squares;

static Square square_of(const RiftBake *bake, const RiftObject *object)
{
	/* An LOD goes with its object, so that one of the two always shows. */
	if (object->layer == RIFT_BAKE_LOW && object->owner != RIFT_NO_INDEX)
		object = &bake->objects.items[object->owner];
	RiftVec3 centre = rift_matrix_point(object->world, object->mesh->centre);
	/* Adding zero makes one key of 0 and -0. */
	return (Square){.z = floor(centre.z / bake->options.cell_size) + 0.0,
	                .x = floor(centre.x / bake->options.cell_size) + 0.0};
}

static int compare_squares(const void *first, const void *second)
{
	const Square *a = first, *b = second;
	return a->z != b->z ? RIFT_COMPARE(a->z, b->z) : RIFT_COMPARE(a->x, b->x);
}

bool rift_share_cell(const RiftBake *bake, const RiftObject *a, const RiftObject *b)
{
	Square first = square_of(bake, a), second = square_of(bake, b);
	return compare_squares(&first, &second) == 0;
}

/* Sorted. Each object's `cell` is left as the `number` of its square. */
static Squares find_squares(RiftBake *bake, RiftArena *scratch)
{
	Squares squares = {0};
	RiftTable numbers = {0};
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		Square square = square_of(bake, &bake->objects.items[i]);
		size_t number = rift_table_get(&numbers, (RiftStr){(const char *)&square, SQUARE_KEY});
		if (number == RIFT_NONE)
		{
			number = squares.count;
			square.number = (uint32_t)number;
			RIFT_PUSH(scratch, &squares, square);
			rift_table_add(scratch, &numbers, (RiftStr){rift_alloc_copy(scratch, &square, 1, SQUARE_KEY), SQUARE_KEY},
			               number);
		}
		bake->objects.items[i].cell = (uint32_t)number;
	}
	rift_sort(squares.items, squares.count, sizeof(Square), compare_squares);
	return squares;
}

static bool make_cells(RiftBake *bake, const Squares *squares, RiftTask *task)
{
	double size = bake->options.cell_size, first_x = HUGE_VAL, last_x = -HUGE_VAL;
	double first_z = squares->items[0].z, last_z = squares->items[squares->count - 1].z;
	for (size_t i = 0; i < squares->count; i++)
	{
		first_x = RIFT_MIN(first_x, squares->items[i].x);
		last_x = RIFT_MAX(last_x, squares->items[i].x);
	}
	if (!(last_x - first_x < MAX_GRID_SIDE && last_z - first_z < MAX_GRID_SIDE))
	{
		rift_help(task,
		          rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = bake->scene->name},
		                      "the map is more than %d cells of %g m across", MAX_GRID_SIDE, size),
		          "use larger cells, or look for an object that has strayed");
		return false;
	}
	bake->grid = (RiftBakeGrid){size, first_x * size, first_z * size, (uint32_t)(last_x - first_x) + 1,
	                            (uint32_t)(last_z - first_z) + 1};
	RIFT_RESERVE(&bake->arena, &bake->cells, squares->count);
	for (const Square *square = squares->items; square && square < squares->items + squares->count; square++)
		RIFT_PUSH(&bake->arena, &bake->cells,
		          (RiftBakeCell){.column = (uint32_t)(square->x - first_x),
		                         .row = (uint32_t)(square->z - first_z),
		                         .origin = {(square->x + 0.5) * size, 0, (square->z + 0.5) * size},
		                         .bounds = RIFT_EMPTY_BOUNDS});
	return true;
}

static void fill_cells(RiftBake *bake, const Squares *squares, RiftArena *scratch)
{
	uint32_t *cell_of = RIFT_NEW_RAW(scratch, uint32_t, squares->count);
	for (uint32_t i = 0; i < squares->count; i++)
		cell_of[squares->items[i].number] = i;
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		RiftObject *object = &bake->objects.items[i];
		object->cell = cell_of[object->cell];
		RiftBakeCell *cell = &bake->cells.items[object->cell];
		cell->object_count++;
		cell->bounds = rift_bounds_union(cell->bounds, object->bounds);
	}
	uint32_t *members = RIFT_NEW_RAW(&bake->arena, uint32_t, bake->objects.count);
	uint32_t *next = RIFT_NEW_RAW(scratch, uint32_t, squares->count);
	for (uint32_t i = 0, first = 0; i < squares->count; first += bake->cells.items[i++].object_count)
	{
		RiftBakeCell *cell = &bake->cells.items[i];
		cell->objects = members + first;
		cell->origin.y = floor(rift_bounds_centre(cell->bounds).y / bake->grid.cell_size + 0.5) * bake->grid.cell_size;
		next[i] = first;
	}
	for (uint32_t i = 0; i < bake->objects.count; i++)
		members[next[bake->objects.items[i].cell]++] = i;
}

/* Shares are runs of neighbouring cells with about the same number of vertices. */
static void choose_share(RiftBake *bake, RiftArena *scratch)
{
	uint64_t *weights = RIFT_NEW(scratch, uint64_t, bake->cells.count), total = 0, before = 0;
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		weights[bake->objects.items[i].cell] += bake->objects.items[i].mesh->vertex_count;
		total += bake->objects.items[i].mesh->vertex_count;
	}
	uint64_t share_weight = total / bake->options.shard_count + 1;
	for (size_t i = 0; i < bake->cells.count; before += weights[i++])
		bake->cells.items[i].is_in_shard = (before + weights[i] / 2) / share_weight == bake->options.shard;
}

bool rift_assign_cells(RiftBake *bake, RiftTask *task)
{
	bake->grid.cell_size = bake->options.cell_size;
	RiftArena scratch = {0};
	Squares squares = find_squares(bake, &scratch);
	if (!squares.count)
		return true;
	bool fits = make_cells(bake, &squares, task);
	if (fits)
	{
		fill_cells(bake, &squares, &scratch);
		choose_share(bake, &scratch);
	}
	rift_arena_free(&scratch);
	return fits;
}
