#include "bake/report/reverb_plan.h"

#define LONGER_SIDE 720
#define MARGIN 4.0
#define HEADROOM 1.8
#define MOST_SURFACES 32
/* A collider has strayed if it is this many times as far from the middle as most are, and this many metres more. */
#define STRAY_FACTOR 8
#define STRAY_DISTANCE 500.0

typedef struct Drawing
{
	const RiftBakedSound *sound;
	RiftReverbPlan plan;
} Drawing;

static int compare_doubles(const void *a, const void *b)
{
	return RIFT_COMPARE(*(const double *)a, *(const double *)b);
}

static double median(double *values, size_t count)
{
	rift_sort(values, count, sizeof *values, compare_doubles);
	return values[(count - 1) / 2];
}

static RiftVec3 centre_of(const RiftLayerRays *colliders, size_t index)
{
	return rift_bounds_centre(colliders->shown[index].object->bounds);
}

static void frame_colliders(RiftReverbPlan *plan, const RiftLayerRays *colliders, RiftArena *arena)
{
	double *values = RIFT_NEW_RAW(arena, double, colliders->count), medians[3];
	for (int axis = 0; axis < 3; axis++)
	{
		for (size_t i = 0; i < colliders->count; i++)
			values[i] = rift_vec3_axis(centre_of(colliders, i), axis);
		medians[axis] = median(values, colliders->count);
	}
	RiftVec3 middle = {medians[0], medians[1], medians[2]};
	for (size_t i = 0; i < colliders->count; i++)
		values[i] = rift_vec3_distance(centre_of(colliders, i), middle);
	double farthest = STRAY_FACTOR * median(values, colliders->count) + STRAY_DISTANCE;
	plan->bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < colliders->count; i++)
		if (rift_vec3_distance(centre_of(colliders, i), middle) <= farthest)
			plan->bounds = rift_bounds_union(plan->bounds, colliders->shown[i].object->bounds);
		else
			plan->stray_count++;
	plan->bounds = rift_bounds_grow(plan->bounds, MARGIN);
}

static bool is_in_shard(const RiftBakedSound *sound, RiftVec3 point)
{
	RiftCoord brick = rift_coord_floor(rift_vec3_scale(point, 1 / (RIFT_BRICK_SIDE * sound->field.grid.voxel_size)));
	return rift_coord_compare(sound->share[0], brick) <= 0 && rift_coord_compare(brick, sound->share[1]) < 0;
}

/* The floor does not count, since the ground runs on under what stands on it. */
static bool is_in_solid(const Drawing *drawing, RiftSight *sight, RiftVec3 point)
{
	static const RiftVec3 directions[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
	double reach = rift_vec3_length(rift_bounds_size(drawing->plan.bounds));
	RiftRayHit hit;
	for (size_t i = 0; i < RIFT_COUNT(directions); i++)
		if (!rift_sight_cast(sight, point, directions[i], reach, &hit) ||
		    rift_vec3_dot(rift_vec3_load(hit.normal), directions[i]) < 0)
			return false;
	return true;
}

static RiftReverbPixel listen(const Drawing *drawing, RiftSight *sight, RiftVec3 feet, bool is_covered)
{
	RiftVec3 ear = {feet.x, feet.y + RIFT_EAR_HEIGHT, feet.z};
	if (!is_in_shard(drawing->sound, ear))
		return (RiftReverbPixel){0};
	double step = drawing->plan.pixel_size;
	bool is_wall =
	    rift_sight_cast(sight, (RiftVec3){ear.x - step, ear.y, ear.z}, (RiftVec3){1, 0, 0}, 2 * step, NULL) ||
	    rift_sight_cast(sight, (RiftVec3){ear.x, ear.y, ear.z - step}, (RiftVec3){0, 0, 1}, 2 * step, NULL);
	bool is_solid = is_covered && is_in_solid(drawing, sight, ear);
	return (RiftReverbPixel){rift_field_reverb(&drawing->sound->field, sight, ear), true, is_wall, is_solid,
	                         is_covered && !is_solid};
}

/* Climbs from surface to surface. One that faces up is a floor if there is room to stand on it. */
static void draw_pixel(const Drawing *drawing, size_t pixel, RiftVec3 bottom)
{
	const RiftReverbPlan *plan = &drawing->plan;
	RiftSight sight = {drawing->sound->field.colliders, .budget = INT64_MAX};
	RiftVec3 at = bottom;
	size_t storey = 0;
	bool is_floor = false, has_surface = true;
	for (size_t i = 0; has_surface && i < MOST_SURFACES && storey < RIFT_PLAN_STOREYS; i++)
	{
		RiftRayHit hit = {0};
		has_surface = rift_sight_cast(&sight, at, (RiftVec3){0, 1, 0}, plan->bounds.max.y - at.y, &hit);
		if (is_floor && (!has_surface || hit.t >= HEADROOM))
			plan->storeys[storey++][pixel] = listen(drawing, &sight, at, has_surface);
		at.y += hit.t + RIFT_SIGHT_OVERSHOOT;
		/* A box's underside may lie in the very plane of the ground. */
		RiftRay down = {{at.x, at.y, at.z}, {0, -1, 0}, (float)(2 * RIFT_SIGHT_OVERSHOOT), false};
		is_floor = has_surface && rift_ray_scene_cast(sight.colliders, &down, NULL);
	}
	if (storey == 0)
		plan->storeys[0][pixel] = listen(drawing, &sight, (RiftVec3){bottom.x, bottom.y + MARGIN, bottom.z}, false);
}

static void draw_row(void *context, size_t row, size_t worker)
{
	(void)worker;
	const Drawing *drawing = context;
	const RiftReverbPlan *plan = &drawing->plan;
	for (size_t column = 0; column < plan->width; column++)
	{
		RiftVec3 offset = {((double)column + 0.5) * plan->pixel_size, 0, ((double)row + 0.5) * plan->pixel_size};
		draw_pixel(drawing, row * plan->width + column, rift_vec3_add(plan->bounds.min, offset));
	}
}

RiftReverbPlan rift_reverb_plan(const RiftBakedSound *sound, RiftArena *arena, size_t jobs)
{
	Drawing drawing = {.sound = sound};
	RiftReverbPlan *plan = &drawing.plan;
	frame_colliders(plan, &sound->colliders, arena);
	RiftVec3 size = rift_bounds_size(plan->bounds);
	plan->pixel_size = RIFT_MAX(size.x, size.z) / LONGER_SIDE;
	plan->width = (size_t)RIFT_MAX(size.x / plan->pixel_size + 0.5, 1);
	plan->height = (size_t)RIFT_MAX(size.z / plan->pixel_size + 0.5, 1);
	for (size_t storey = 0; storey < RIFT_PLAN_STOREYS; storey++)
		plan->storeys[storey] = RIFT_NEW(arena, RiftReverbPixel, plan->width * plan->height);
	rift_parallel_for(jobs, plan->height, draw_row, &drawing);
	return *plan;
}
