/*
 * Short lines are cast through every object, which is cheap. Where one is stopped by the object and passes the low
 * layer, a player is stood behind it and an observer far in front, to see whether the gap is one that matters.
 */
#include "bake/audit/audit.h"

/* In metres. */
#define STANDING_HEIGHT 1.8
#define CROUCHING_HEIGHT 1.0
#define EYE_HEIGHT 1.7
#define PLAYER_WIDTH 0.5
#define LOWEST_COVER 0.3
#define DEEPEST_DROP 30.0
/* The low layer shows only beyond the observer's own cell and its neighbours, so nearer objects are never at fault. */
#define NEAREST_OBSERVER 30.0
#define FARTHEST_OBSERVER 150.0
#define FARTHEST_PLAYER 6.0

/* A player is this many points across and as many tall. Less than two rows or columns is a sliver, not a target. */
#define POINTS 5
#define FEWEST_SHOWN (2 * POINTS)

/* The map's lines are shared among its objects, within these limits for each. */
#define LINES_IN_ALL 2000000
#define FEWEST_LINES 32
#define MOST_LINES 4096
#define TRIALS_PER_GAP 3
#define MOST_TRIALS 96
#define OBJECTS_PER_JOB 16

typedef struct Auditor
{
	const RiftBakeRays *rays;
	size_t lines_each;
	/* For each object. A `percent` of 0 is none. */
	RiftExposure *worst;
} Auditor;

/* Where an object stops a level line that the low layer lets through. */
typedef struct Gap
{
	RiftVec3 point, direction;
} Gap;

/* From 0 to 1. Knuth's generator. */
static double draw(uint64_t *state)
{
	*state = *state * 6364136223846793005u + 1442695040888963407u;
	return (double)(*state >> 11) * 0x1p-53;
}

static RiftVec3 along(RiftVec3 from, RiftVec3 direction, double distance)
{
	return rift_vec3_add(from, rift_vec3_scale(direction, distance));
}

static bool is_stopped(const RiftLayerRays *layer, RiftVec3 from, RiftVec3 to, RiftRayHit *hit)
{
	RiftRay ray = rift_segment(from, rift_vec3_sub(to, from));
	return rift_ray_scene_cast(layer->scene, &ray, hit);
}

static bool is_audited(const RiftBake *bake, const RiftObject *object)
{
	bool is_unchanged = object->low == object->mesh;
	return object->layer == RIFT_BAKE_HIGH && bake->cells.items[object->cell].is_in_shard && !is_unchanged &&
	       (!object->low || rift_bounds_size(object->bounds).y >= LOWEST_COVER);
}

static bool find_gap(const RiftBakeRays *rays, const RiftObject *object, uint64_t *random, Gap *gap)
{
	RiftVec3 size = rift_bounds_size(object->bounds), point = object->bounds.min;
	/* Most players stand at an object's foot, but some stand on it or on a slope beside it. */
	double height = draw(random) < 0.75 ? RIFT_MIN(size.y, STANDING_HEIGHT + 0.5) : size.y;
	point.x += size.x * draw(random);
	point.y += height * draw(random);
	point.z += size.z * draw(random);
	double x = draw(random) - 0.5, z = draw(random) - 0.5, reach = size.x + size.z + 1;
	gap->direction = rift_vec3_normalize((RiftVec3){x, 0, z});

	RiftVec3 from = along(point, gap->direction, -reach), to = along(point, gap->direction, reach);
	RiftRayHit hit;
	if (is_stopped(&rays->low, from, to, NULL) || !is_stopped(&rays->high, from, to, &hit))
		return false;
	gap->point = along(from, gap->direction, 2 * reach * hit.t);
	return rays->high.shown[hit.instance].object == object;
}

/* Whether the first thing overhead is the inside of a solid, or too low to crouch under. */
static bool is_cramped(const RiftBakeRays *rays, RiftVec3 feet)
{
	RiftRay ray = rift_segment((RiftVec3){feet.x, feet.y + 0.05, feet.z}, (RiftVec3){0, 1, 0});
	RiftRayHit hit;
	ray.reach = INFINITY;
	ray.hits_backs = true;
	return rift_ray_scene_cast(rays->high.scene, &ray, &hit) && (hit.t < CROUCHING_HEIGHT || hit.normal[1] > 0);
}

/* Drops a point to the ground. Where the map has none, that is at `fallback`. False if nobody can stand there. */
static bool stand(const RiftBakeRays *rays, RiftVec3 *point, double fallback)
{
	RiftRayHit hit;
	bool has_ground = is_stopped(&rays->high, *point, along(*point, (RiftVec3){0, -1, 0}, DEEPEST_DROP), &hit);
	point->y = has_ground ? point->y - DEEPEST_DROP * hit.t : fallback;
	bool is_steep = has_ground && fabs(rift_vec3_normalize(rift_vec3_load(hit.normal)).y) < 0.6;
	return !is_steep && !is_cramped(rays, *point);
}

static RiftVec3 body_point(const RiftExposure *trial, RiftVec3 direction, int index)
{
	int row = index / POINTS, column = index % POINTS;
	double height = trial->is_crouching ? CROUCHING_HEIGHT : STANDING_HEIGHT;
	RiftVec3 point =
	    along(trial->player, (RiftVec3){-direction.z, 0, direction.x}, PLAYER_WIDTH * (column / (POINTS - 1.0) - 0.5));
	point.y += height * (0.15 + 0.8 * row / (POINTS - 1));
	return point;
}

/* How many of the player's points the low layer shows, if the high layer shows none. */
static int count_shown(const RiftBakeRays *rays, const RiftExposure *trial, RiftVec3 direction)
{
	for (int i = 0; i < POINTS * POINTS; i++)
		if (!is_stopped(&rays->high, trial->observer, body_point(trial, direction, i), NULL))
			return 0;
	int shown = 0;
	for (int i = 0; i < POINTS * POINTS; i++)
		shown += !is_stopped(&rays->low, trial->observer, body_point(trial, direction, i), NULL);
	return shown;
}

/* Whether the object is the first thing between the two, so that it and no other is to blame. */
static bool hides_player(const RiftBakeRays *rays, const RiftObject *object, const RiftExposure *trial, double height)
{
	RiftRayHit hit;
	return is_stopped(&rays->high, trial->observer, (RiftVec3){trial->player.x, height, trial->player.z}, &hit) &&
	       rays->high.shown[hit.instance].object == object;
}

static void try_gap(const RiftBakeRays *rays, const RiftObject *object, Gap gap, uint64_t *random, RiftExposure *worst)
{
	RiftVec3 size = rift_bounds_size(object->bounds);
	double behind = 0.3 + draw(random) * (FARTHEST_PLAYER + RIFT_MIN(RIFT_MAX(size.x, size.z), NEAREST_OBSERVER));
	double nearness = draw(random),
	       range = NEAREST_OBSERVER + (FARTHEST_OBSERVER - NEAREST_OBSERVER) * nearness * nearness;
	RiftExposure trial = {.object = worst->object,
	                      .is_crouching = draw(random) < 0.5,
	                      .player = along(gap.point, gap.direction, behind),
	                      .observer = along(gap.point, gap.direction, -range)};
	trial.observer.y += EYE_HEIGHT;
	if (!stand(rays, &trial.player, object->bounds.min.y) || gap.point.y > trial.player.y + STANDING_HEIGHT ||
	    !stand(rays, &trial.observer, trial.player.y))
		return;
	trial.observer.y += EYE_HEIGHT;
	if (!hides_player(rays, object, &trial, gap.point.y))
		return;
	int shown = count_shown(rays, &trial, gap.direction);
	trial.percent = (uint32_t)(100 * shown / (POINTS * POINTS));
	if (shown >= FEWEST_SHOWN && trial.percent > worst->percent)
		*worst = trial;
}

static void audit_object(const Auditor *auditor, uint32_t index)
{
	const RiftObject *object = &auditor->rays->bake->objects.items[index];
	RiftExposure *worst = &auditor->worst[index];
	uint64_t random = index * 0x9e3779b97f4a7c15u;
	worst->object = index;
	for (size_t line = 0, trials = 0; line < auditor->lines_each && trials < MOST_TRIALS && worst->percent < 100;
	     line++)
	{
		Gap gap;
		if (!find_gap(auditor->rays, object, &random, &gap))
			continue;
		for (size_t i = 0; i < TRIALS_PER_GAP; i++, trials++)
			try_gap(auditor->rays, object, gap, &random, worst);
	}
}

static void audit_some(void *context, size_t index, size_t worker)
{
	(void)worker;
	const Auditor *auditor = context;
	const RiftBake *bake = auditor->rays->bake;
	for (size_t i = index * OBJECTS_PER_JOB; i < RIFT_MIN((index + 1) * OBJECTS_PER_JOB, bake->objects.count); i++)
		if (is_audited(bake, &bake->objects.items[i]))
			audit_object(auditor, (uint32_t)i);
}

static int compare_exposures(const void *first, const void *second)
{
	const RiftExposure *a = first, *b = second;
	return a->percent != b->percent ? RIFT_COMPARE(b->percent, a->percent) : RIFT_COMPARE(a->object, b->object);
}

RiftAudit rift_audit(const RiftBakeRays *rays, RiftArena *arena, size_t jobs)
{
	const RiftObjects *objects = &rays->bake->objects;
	size_t audited = 0;
	for (size_t i = 0; i < objects->count; i++)
		audited += is_audited(rays->bake, &objects->items[i]);
	size_t share = LINES_IN_ALL / (audited + 1);
	Auditor auditor = {rays, RIFT_MAX(RIFT_MIN(share, MOST_LINES), FEWEST_LINES),
	                   RIFT_NEW(arena, RiftExposure, objects->count)};
	rift_parallel_for(jobs, (objects->count + OBJECTS_PER_JOB - 1) / OBJECTS_PER_JOB, audit_some, &auditor);

	RiftAudit audit = {(uint64_t)audited * auditor.lines_each, {auditor.worst, 0, objects->count}};
	for (size_t i = 0; i < objects->count; i++)
		if (auditor.worst[i].percent > 0)
			audit.exposures.items[audit.exposures.count++] = auditor.worst[i];
	rift_sort(audit.exposures.items, audit.exposures.count, sizeof(RiftExposure), compare_exposures);
	return audit;
}
