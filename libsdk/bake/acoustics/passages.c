/*
 * Lines between centres miss a narrow door, or a corridor that has no centre in it. So wherever a room of one voxel
 * opens on a room of the next, and no such line joins their hubs, a chain of clear lines is stored that does.
 */
#include "bake/acoustics/lattice.h"

#include <string.h>

#define SIDE (RIFT_BRICK_SIDE + 1)
#define PAIR_SPOTS (2 * RIFT_LATTICE_SPOTS)
#define UNREACHED UINT16_MAX

typedef struct Finder
{
	const RiftSoundPlan *plan;
	RiftArena *arena;
	RiftCoord first_voxel;
	/* Round what the brick and its rim hold. */
	RiftBounds solid;
	/* Each is scanned when it is first needed. */
	const RiftLattice *lattices[SIDE * SIDE * SIDE];
	RiftLattice empty, *spare;
	RiftSoundPassages passages;
	/* Where those of the present voxel must end. */
	size_t limit;
} Finder;

/* A voxel and the next along an axis. The spots of the second are numbered on from those of the first. */
typedef struct Pair
{
	RiftCoord voxel;
	int axis;
	const RiftLattice *lattices[2];
} Pair;

static const RiftLattice *lattice_at(Finder *finder, RiftCoord at)
{
	const RiftLattice **slot = &finder->lattices[rift_number_in_cube(at, SIDE)];
	if (*slot)
		return *slot;
	RiftCoord voxel = rift_coord_add(finder->first_voxel, at);
	*slot = &finder->empty;
	if (rift_bounds_overlap(finder->solid, rift_lattice_bounds(&finder->plan->grid, voxel, 1)) &&
	    rift_lattice_scan(finder->spare, finder->plan, voxel))
	{
		*slot = finder->spare;
		finder->spare = RIFT_NEW_RAW(finder->arena, RiftLattice, 1);
	}
	return *slot;
}

static RiftCoord place_in_pair(const Pair *pair, size_t spot)
{
	return rift_coord_step(rift_coord_in_cube(spot % RIFT_LATTICE_SPOTS, RIFT_VOXEL_SPOTS), pair->axis,
	                       spot < RIFT_LATTICE_SPOTS ? 0 : RIFT_VOXEL_SPOTS);
}

static uint16_t passage_end(const Pair *pair, size_t spot)
{
	RiftCoord at = place_in_pair(pair, spot);
	return (uint16_t)(at.of[0] | at.of[1] << 4 | at.of[2] << 8);
}

static bool is_clear(const Finder *finder, const Pair *pair, size_t from, size_t to)
{
	double size = rift_spot_size(&finder->plan->grid);
	return rift_sight_is_clear(&(RiftSight){finder->plan->colliders, .budget = INT64_MAX},
	                           rift_cube_centre(rift_passage_spot(pair->voxel, passage_end(pair, from)), size),
	                           rift_cube_centre(rift_passage_spot(pair->voxel, passage_end(pair, to)), size));
}

static void add_passage(Finder *finder, const Pair *pair, size_t from, size_t to)
{
	if (finder->passages.count < finder->limit)
		RIFT_PUSH(finder->arena, &finder->passages,
		          (RiftSoundPassage){{passage_end(pair, from), passage_end(pair, to)}});
}

/* The spot on one side of another, or UNREACHED if a wall or the pair's edge is in the way. */
static inline size_t step_from(const Pair *pair, size_t spot, RiftCoord at, int side)
{
	int axis = side % 3;
	int64_t place = at.of[axis] + (side < 3), length = axis == pair->axis ? 2 * RIFT_VOXEL_SPOTS : RIFT_VOXEL_SPOTS;
	if (place == 0 || place == length)
		return UNREACHED;
	size_t stride = rift_lattice_stride(axis);
	stride = place == RIFT_VOXEL_SPOTS ? RIFT_LATTICE_SPOTS - (RIFT_VOXEL_SPOTS - 1) * stride : stride;
	size_t lower = side < 3 ? spot : spot - stride;
	if (pair->lattices[lower / RIFT_LATTICE_SPOTS]->walls[lower % RIFT_LATTICE_SPOTS] >> axis & 1)
		return UNREACHED;
	return side < 3 ? spot + stride : lower;
}

/* Breadth first. From `from`, each spot's `next` leads to `to`, which must be possible. */
static void find_steps(const Pair *pair, size_t from, size_t to, uint16_t next[PAIR_SPOTS])
{
	uint16_t queue[PAIR_SPOTS];
	size_t count = 0;
	memset(next, 0xff, PAIR_SPOTS * sizeof *next);
	queue[count++] = next[to] = (uint16_t)to;
	for (size_t i = 0; i < count && next[from] == UNREACHED; i++)
	{
		RiftCoord at = place_in_pair(pair, queue[i]);
#pragma GCC unroll 6
		for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
		{
			size_t spot = step_from(pair, queue[i], at, side);
			if (spot == UNREACHED || next[spot] != UNREACHED)
				continue;
			next[spot] = queue[i];
			queue[count++] = (uint16_t)spot;
		}
	}
}

static void join_hubs(Finder *finder, const Pair *pair, size_t from, size_t to)
{
	uint16_t next[PAIR_SPOTS];
	for (bool has_steps = false; from != to; has_steps = true)
	{
		size_t reached = to;
		if (!is_clear(finder, pair, from, to))
		{
			if (!has_steps)
				find_steps(pair, from, to, next);
			for (reached = next[from]; reached != to && is_clear(finder, pair, from, next[reached]);)
				reached = next[reached];
		}
		add_passage(finder, pair, from, reached);
		from = reached;
	}
}

static bool is_listed(const uint32_t *list, size_t count, uint32_t wanted)
{
	for (size_t i = 0; i < count; i++)
		if (list[i] == wanted)
			return true;
	return false;
}

static void join_rooms(Finder *finder, const Pair *pair, bool centres_see_each_other)
{
	const RiftLattice *lower = pair->lattices[0], *upper = pair->lattices[1];
	if (centres_see_each_other && !lower->has_inner_walls && !upper->has_inner_walls)
		return;
	uint32_t joined[RIFT_LATTICE_FACE + 1] = {RIFT_LATTICE_CENTRE << 16 | RIFT_LATTICE_CENTRE};
	size_t count = centres_see_each_other;
	for (int i = 0; i < RIFT_LATTICE_FACE; i++)
	{
		size_t entry = rift_number_in_cube(rift_lattice_face(pair->axis, i), RIFT_VOXEL_SPOTS);
		size_t exit = entry + (RIFT_VOXEL_SPOTS - 1) * rift_lattice_stride(pair->axis);
		uint32_t hubs = (uint32_t)lower->hubs[exit] << 16 | upper->hubs[entry];
		if (lower->walls[exit] >> pair->axis & 1 || is_listed(joined, count, hubs))
			continue;
		joined[count++] = hubs;
		join_hubs(finder, pair, lower->hubs[exit], RIFT_LATTICE_SPOTS + upper->hubs[entry]);
	}
}

static void join_voxel(Finder *finder, RiftCoord at, uint32_t flags)
{
	RiftCoord voxel = rift_coord_add(finder->first_voxel, at);
	if (!rift_grid_has(&finder->plan->grid, voxel))
		return;
	finder->limit = finder->passages.count + RIFT_MAX_VOXEL_PASSAGES;
	for (int axis = 0; axis < 3; axis++)
	{
		Pair pair = {voxel, axis, {lattice_at(finder, at), lattice_at(finder, rift_coord_step(at, axis, 1))}};
		join_rooms(finder, &pair, !(flags >> axis & 1));
	}
}

RiftSoundPassages rift_find_passages(const RiftSoundPlan *plan, const RiftPlannedBrick *brick, RiftSoundVoxel *voxels,
                                     RiftArena *scratch)
{
	Finder finder = {.plan = plan,
	                 .arena = scratch,
	                 .first_voxel = rift_voxel_of(brick, 0),
	                 .spare = RIFT_NEW_RAW(scratch, RiftLattice, 1)};
	finder.solid = rift_ray_scene_extent(plan->colliders, rift_lattice_bounds(&plan->grid, finder.first_voxel, SIDE),
	                                     plan->grid.voxel_size);
	rift_lattice_clear(&finder.empty);
	for (size_t i = 0; i < RIFT_BRICK_VOXELS && !rift_bounds_is_empty(finder.solid); i++)
	{
		join_voxel(&finder, rift_coord_in_cube(i, RIFT_BRICK_SIDE), voxels[i].flags_and_end);
		voxels[i].flags_and_end |= (uint32_t)finder.passages.count << RIFT_VOXEL_FLAG_BITS;
	}
	return finder.passages;
}
