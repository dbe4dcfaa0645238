/* The grid, and the bricks of it that are near enough to a collider to need rays. */
#include "bake/acoustics/stages.h"

#include <stdlib.h>

/* Between the outermost centres and the colliders, at least. */
#define GRID_MARGIN 0.01

static RiftSoundGrid grid_around(const RiftLayerRays *colliders, double voxel_size)
{
	RiftSoundGrid grid = {.voxel_size = voxel_size};
	RiftBounds bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < colliders->count; i++)
		bounds = rift_bounds_union(bounds, colliders->shown[i].object->bounds);
	bounds = rift_bounds_grow(bounds, GRID_MARGIN);
	for (int axis = 0; axis < 3 && colliders->count; axis++)
	{
		grid.low[axis] = (int32_t)floor(rift_vec3_axis(rift_cube_place(bounds.min, voxel_size), axis));
		grid.high[axis] = (int32_t)ceil(rift_vec3_axis(rift_cube_place(bounds.max, voxel_size), axis));
	}
	return grid;
}

/* Round the centres in a run of bricks, as far as smoothing reaches. */
static RiftBounds smoothed_from(const RiftSoundGrid *grid, RiftCoord first, RiftCoord last)
{
	RiftCoord low = rift_coord_within(first, RIFT_BRICK_SIDE, rift_coord_all(0));
	RiftCoord high = rift_coord_within(last, RIFT_BRICK_SIDE, rift_coord_all(RIFT_BRICK_SIDE - 1));
	RiftBounds centres = {rift_cube_centre(low, grid->voxel_size), rift_cube_centre(high, grid->voxel_size)};
	return rift_bounds_grow(centres, RIFT_SMOOTHING_PASSES * grid->voxel_size);
}

/* Halves a run of bricks until it is one, or is all open air. So empty land costs nothing, however wide. */
static void list_bricks(RiftSoundPlan *plan, RiftCoord first, RiftCoord last, RiftArena *arena)
{
	RiftBounds box = smoothed_from(&plan->grid, first, last);
	RiftCoord span = rift_coord_within(first, -1, last);
	int axis = span.of[0] > span.of[1] ? 0 : 1;
	axis = span.of[2] > span.of[axis] ? 2 : axis;
	double grain = (double)(span.of[axis] + 1) * plan->grid.voxel_size;
	RiftBounds in_reach = rift_ray_scene_extent(plan->colliders, rift_bounds_grow(box, RIFT_PROBE_REACH), grain);
	RiftBounds enclosed = rift_bounds_grow(in_reach, RIFT_OPEN_AIR_CLEARANCE);
	if (!rift_bounds_overlap(enclosed, box) || plan->bricks.count > RIFT_MAX_BRICKS)
		return;
	if (span.of[axis] == 0)
	{
		RIFT_PUSH(arena, &plan->bricks, (RiftPlannedBrick){.place = first, .enclosed = enclosed});
		return;
	}
	list_bricks(plan, first, rift_coord_step(last, axis, -((span.of[axis] + 1) / 2)), arena);
	list_bricks(plan, rift_coord_step(first, axis, span.of[axis] / 2 + 1), last, arena);
}

static int compare_bricks(const void *a, const void *b)
{
	return rift_coord_compare(((const RiftPlannedBrick *)a)->place, ((const RiftPlannedBrick *)b)->place);
}

bool rift_plan_sound(RiftSoundPlan *plan, const RiftLayerRays *colliders, double voxel_size, RiftArena *arena)
{
	*plan = (RiftSoundPlan){.grid = grid_around(colliders, voxel_size), .colliders = colliders->scene};
	list_bricks(plan, rift_coord_divide(rift_coord_load(plan->grid.low), RIFT_BRICK_SIDE),
	            rift_coord_divide(rift_coord_load(plan->grid.high), RIFT_BRICK_SIDE), arena);
	if (plan->bricks.count > RIFT_MAX_BRICKS)
		return false;
	rift_sort(plan->bricks.items, plan->bricks.count, sizeof(RiftPlannedBrick), compare_bricks);
	return true;
}

const RiftPlannedBrick *rift_planned_brick(const RiftSoundPlan *plan, RiftCoord place)
{
	return bsearch(&(RiftPlannedBrick){.place = place}, plan->bricks.items, plan->bricks.count,
	               sizeof(RiftPlannedBrick), compare_bricks);
}
