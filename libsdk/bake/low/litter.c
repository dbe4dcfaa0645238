#include "bake/low/litter.h"

/* In metres. A crouching player is a metre tall, so half of one shows above the tallest litter. */
#define TALLEST 0.45
#define WIDEST 0.9
#define CROUCH_HEIGHT 1.0
/* Small objects with centres this near on the map may be one wall or one floor. */
#define NEIGHBOURHOOD 0.95
#define TOUCHING 0.1
/* Neighbours whose footprints add up to this many square metres are paving. */
#define PAVED_AREA 1.0
/* So many neighbours make a heap, whatever their size, as do so many in the squares around. */
#define CROWD 256
#define CROWD_AROUND 1024
#define SQUARE_SIZE 2.0

/* The small objects, chained by the square of the map that holds their centre. Far squares may share a chain. */
typedef struct Squares
{
	const RiftObject *objects;
	uint32_t *heads, *next;
	size_t count;
} Squares;

/* Goes through the small objects whose centres may be under a box. */
typedef struct Search
{
	const Squares *squares;
	int64_t first_x, first_z, columns;
	size_t step, step_count;
	uint32_t next;
} Search;

static bool is_small(const RiftObject *object)
{
	RiftVec3 size = rift_bounds_size(object->bounds);
	return object->layer == RIFT_BAKE_HIGH && size.y <= TALLEST && size.x <= WIDEST && size.z <= WIDEST;
}

static int64_t square_at(double metres)
{
	const double edge = 0x1p30;
	return (int64_t)(RIFT_MAX(RIFT_MIN(metres / SQUARE_SIZE, edge), -edge) + edge);
}

static size_t chain_of(const Squares *squares, int64_t x, int64_t z)
{
	return (size_t)((uint64_t)x + ((uint64_t)z * 0x9e3779b97f4a7c15u >> 32)) & (squares->count - 1);
}

static Search search_under(const Squares *squares, RiftBounds box)
{
	Search search = {squares, square_at(box.min.x), square_at(box.min.z), .next = RIFT_NO_INDEX};
	search.columns = square_at(box.max.x) - search.first_x + 1;
	int64_t count = search.columns * (square_at(box.max.z) - search.first_z + 1);
	search.step_count = (size_t)RIFT_MIN(count, (int64_t)squares->count);
	/* One row as long as the table visits every chain. */
	if (search.step_count == squares->count)
		search.columns = (int64_t)squares->count;
	return search;
}

static uint32_t search_next(Search *search)
{
	for (; search->next == RIFT_NO_INDEX && search->step < search->step_count; search->step++)
	{
		int64_t x = (int64_t)search->step % search->columns, z = (int64_t)search->step / search->columns;
		search->next = search->squares->heads[chain_of(search->squares, search->first_x + x, search->first_z + z)];
	}
	uint32_t found = search->next;
	if (found != RIFT_NO_INDEX)
		search->next = search->squares->next[found];
	return found;
}

/* Whether the small objects around this one build a wall or a floor. */
static bool is_in_a_structure(const Squares *squares, RiftBounds own)
{
	RiftVec3 centre = rift_bounds_centre(own);
	Search search = search_under(squares, rift_bounds_grow((RiftBounds){centre, centre}, NEIGHBOURHOOD));
	RiftBounds all = own;
	double area = 0;
	size_t count = 0, count_around = 0;
	for (uint32_t i; (i = search_next(&search)) != RIFT_NO_INDEX;)
	{
		if (++count_around > CROWD_AROUND)
			return true;
		RiftBounds other = squares->objects[i].bounds;
		RiftVec3 offset = rift_vec3_abs(rift_vec3_sub(rift_bounds_centre(other), centre));
		if (offset.x > NEIGHBOURHOOD || offset.z > NEIGHBOURHOOD || offset.y > CROUCH_HEIGHT)
			continue;
		all = rift_bounds_union(all, other);
		area += rift_bounds_size(other).x * rift_bounds_size(other).z;
		if (rift_bounds_size(all).y > TALLEST + TOUCHING || area > PAVED_AREA || ++count > CROWD)
			return true;
	}
	return false;
}

/* What lies on or in a larger object, more than knee high, adds to its cover: the top course of a wall, say. */
static void keep_what_adds_to(const Squares *squares, RiftBounds large, bool *is_litter)
{
	RiftBounds upper = rift_bounds_grow(large, TOUCHING);
	upper.min.y = large.min.y + CROUCH_HEIGHT - TOUCHING;
	if (large.max.y + TALLEST < upper.min.y)
		return;
	upper.max.y = RIFT_MAX(upper.max.y, upper.min.y);
	Search search = search_under(squares, rift_bounds_grow(upper, WIDEST / 2));
	for (uint32_t i; (i = search_next(&search)) != RIFT_NO_INDEX;)
		is_litter[i] = is_litter[i] && !rift_bounds_overlap(upper, squares->objects[i].bounds);
}

static Squares chain_small(const RiftObjects *objects, const bool *is_small_object, size_t small_count,
                           RiftArena *arena)
{
	Squares squares = {objects->items, NULL, RIFT_NEW_RAW(arena, uint32_t, objects->count), 64};
	while (squares.count < 2 * small_count)
		squares.count *= 2;
	squares.heads = memset(RIFT_NEW_RAW(arena, uint32_t, squares.count), 0xff, squares.count * sizeof(uint32_t));
	for (uint32_t i = 0; i < objects->count; i++)
	{
		if (!is_small_object[i])
			continue;
		RiftVec3 centre = rift_bounds_centre(objects->items[i].bounds);
		uint32_t *head = &squares.heads[chain_of(&squares, square_at(centre.x), square_at(centre.z))];
		squares.next[i] = *head;
		*head = i;
	}
	return squares;
}

bool *rift_find_litter(const RiftBake *bake, RiftArena *arena)
{
	const RiftObject *objects = bake->objects.items;
	bool *is_litter = RIFT_NEW_RAW(arena, bool, bake->objects.count);
	size_t small_count = 0;
	for (size_t i = 0; i < bake->objects.count; i++)
		small_count += is_litter[i] = is_small(&objects[i]);
	if (small_count == 0)
		return is_litter;

	Squares squares = chain_small(&bake->objects, is_litter, small_count, arena);
	size_t loose_count = 0;
	for (size_t i = 0; i < bake->objects.count; i++)
		loose_count += is_litter[i] = is_litter[i] && !is_in_a_structure(&squares, objects[i].bounds);
	/* With the heaps gone, few lie under any one large object. */
	squares = chain_small(&bake->objects, is_litter, loose_count, arena);
	for (size_t i = 0; i < bake->objects.count; i++)
		if (objects[i].layer == RIFT_BAKE_HIGH && !is_small(&objects[i]))
			keep_what_adds_to(&squares, objects[i].bounds, is_litter);
	return is_litter;
}
