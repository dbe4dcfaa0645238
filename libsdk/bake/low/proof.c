#include "bake/low/proof.h"

#include "bake/low/views.h"

#define LEAST_RAYS 256
/* The shares of rays that may get through the shape alone, and through the surface alone. */
#define MOST_LOST 0.03
#define MOST_GAINED 0.15
/* A ray that gets through this far inside the outline has found a hole. */
#define HOLE_MARGIN 0.3

/* In square metres, for all holes together. */
#define LARGEST_HOLE 0.3

/* A ray counts for less where few lines of sight pass. That is not known of small things, which may be stacked. */
#define LEAST_WEIGHT 0.3
#define STACKABLE_SIZE 2.0

typedef struct Body
{
	const RiftVec3 *positions;
	const uint32_t *corners;
	size_t face_count;
	const RiftRayMesh *rays;
} Body;

typedef struct Trial
{
	const RiftSurface *surface;
	RiftView views[RIFT_VIEW_COUNT];
	/* Longer than any line through the surface's box. */
	double span;
	size_t ray_count;
	double least_weight;
} Trial;

typedef struct Tally
{
	size_t rays;
	/* In square metres of the target. */
	double each, passed, holes;
} Tally;

static bool stops(const Body *body, const Trial *trial, RiftVec3 point, RiftVec3 direction)
{
	RiftVec3 half = rift_vec3_scale(direction, trial->span);
	RiftRay ray = rift_segment(rift_vec3_sub(point, half), rift_vec3_scale(half, 2));
	return rift_ray_mesh_cast(body->rays, &ray, NULL);
}

static bool is_well_inside(const Body *body, const Trial *trial, RiftVec3 point, RiftVec3 direction)
{
	RiftVec3 side = rift_vec3_scale(rift_perpendicular(direction), HOLE_MARGIN);
	for (int i = 0; i < 4; i++, side = rift_vec3_cross(direction, side))
		if (!stops(body, trial, rift_vec3_add(point, side), direction) ||
		    !stops(body, trial, rift_vec3_add(point, rift_vec3_scale(side, 0.4)), direction))
			return false;
	return true;
}

static RiftVec3 face_normal(const Body *body, size_t face)
{
	return rift_triangle_normal(body->positions, body->corners + 3 * face);
}

/* The next view that sees a face well. None looks steeply up, where most art is open and stands on the ground. */
static bool choose_view(const Trial *trial, size_t n, RiftVec3 normal, RiftVec3 *direction)
{
	for (size_t i = 0; i < RIFT_VIEW_COUNT; i++)
	{
		const RiftView *view = &trial->views[(n + 4 * i) % RIFT_VIEW_COUNT];
		double facing = rift_vec3_dot(view->direction, normal);
		*direction = rift_vec3_scale(view->direction, facing > 0 ? -1 : 1);
		if (facing > 0.4 || (facing < -0.4 && view->is_level))
			return true;
	}
	return false;
}

/* Aims the nth ray at a face. Two irrational steps spread the points evenly. */
static void shoot(const Body *target, const Body *other, const Trial *trial, size_t face, Tally *tally)
{
	size_t n = tally->rays++;
	double u = (double)((uint32_t)n * 3242174889u) * 0x1p-32, v = (double)((uint32_t)n * 2447445414u) * 0x1p-32;
	const uint32_t *corners = target->corners + 3 * face;
	RiftVec3 point = u + v < 1 ? rift_triangle_point(target->positions, corners, u, v)
	                           : rift_triangle_point(target->positions, corners, 1 - u, 1 - v);
	RiftVec3 normal = rift_vec3_normalize(face_normal(target, face)), direction;
	if (!choose_view(trial, n, normal, &direction) || stops(other, trial, point, direction))
		return;
	double area = tally->each * RIFT_MAX(rift_surface_traffic(trial->surface, point, true), trial->least_weight);
	tally->passed += area;
	tally->holes += is_well_inside(target, trial, point, direction) ? area : 0;
}

/* Of rays spread over the area of `target`, counts those that `other` lets through. */
static Tally compare(const Body *target, const Body *other, const Trial *trial)
{
	double total = 0, swept = 0;
	for (size_t face = 0; face < target->face_count; face++)
		total += rift_vec3_length(face_normal(target, face));
	Tally tally = {.each = total / 2 / (double)trial->ray_count};
	for (size_t face = 0; face < target->face_count; face++)
	{
		swept += rift_vec3_length(face_normal(target, face));
		while (((double)tally.rays + 0.5) * total < swept * (double)trial->ray_count)
			shoot(target, other, trial, face, &tally);
	}
	return tally;
}

RiftVerdict rift_judge_shape(const RiftShape *shape, const RiftSurface *surface, RiftArena *arena)
{
	Body high = {surface->positions, surface->corners, surface->face_count, surface->rays};
	Body low = {shape->positions, shape->corners, shape->face_count, rift_shape_rays(shape, surface, arena)};
	Trial trial = {.surface = surface,
	               .span = rift_vec3_length(rift_bounds_size(surface->bounds)) + 1,
	               .ray_count = LEAST_RAYS + 2 * shape->face_count};
	trial.least_weight = trial.span < STACKABLE_SIZE + 1 ? 1 : LEAST_WEIGHT;
	rift_views_make(surface->stance.up, trial.views);
	Tally lost = compare(&high, &low, &trial);
	if (lost.holes > LARGEST_HOLE || lost.passed > MOST_LOST * lost.each * (double)lost.rays)
		return RIFT_SHAPE_LEAKS;
	trial.ray_count /= 2;
	Tally gained = compare(&low, &high, &trial);
	return gained.passed > MOST_GAINED * gained.each * (double)gained.rays ? RIFT_SHAPE_BULGES : RIFT_SHAPE_HOLDS;
}
