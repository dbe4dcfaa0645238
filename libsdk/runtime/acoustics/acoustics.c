#include "riftmod/acoustics.h"

#include "runtime/acoustics/route.h"
#include "runtime/acoustics/shard.h"
#include "runtime/map/rays.h"
#include "runtime/rock/rock.h"

#include <string.h>

#define LEAST_OCCLUSION 0.05
#define DETOUR_PER_OCCLUSION 8.0
#define FARTHEST_OCCLUDED 80.0
#define FORCE_FIELD_OCCLUSION 0.7f
#define CHANGE_PER_SECOND 2.5
/* In boxes opened. It bounds the time of a query, however often a bundle places a collider on one spot. */
#define QUERY_BUDGET 1000000
/* Well past the farthest that a collider can be. */
#define FARTHEST_POSITION 1e12

struct RiftAcoustics
{
	const RiftAllocator *allocator;
	RiftMapCaster *caster;
	RiftSoundField field;
	RiftFrontier frontier;
	const RiftRock *rock;
};

static bool is_same_grid(const RiftSoundGrid *a, const RiftSoundGrid *b)
{
	return a->voxel_size == b->voxel_size && memcmp(a->low, b->low, sizeof a->low) == 0 &&
	       memcmp(a->high, b->high, sizeof a->high) == 0;
}

static bool of_different_bakes(const RiftMap *map, RiftError *error)
{
	return RIFT_FAIL(error, RIFT_ERROR_WRONG_VERSION, "the shards of the map `%s` hold different bakes of its sound",
	                 map->info.name);
}

static bool add_shard(RiftSoundField *field, size_t *capacity, const RiftMap *map, uint32_t number, RiftError *error)
{
	const RiftSection *section = rift_map_companion(map, number, RIFT_SECTION_ACOUSTICS);
	RiftSoundShard shard;
	if (!section)
		return of_different_bakes(map, error);
	if (!rift_sound_shard_open(&shard, section, error))
		return false;
	if (number > 0 && !is_same_grid(&field->grid, &shard.header->grid))
		return of_different_bakes(map, error);
	field->grid = shard.header->grid;
	size_t count = (size_t)shard.header->brick_count;
	RiftSoundBrick *bricks =
	    rift_take_more(map->allocator, field->bricks, capacity, field->brick_count + count + 1, sizeof *bricks, error);
	if (!bricks)
		return false;
	field->bricks = bricks;
	for (size_t i = 0; i < count; i++)
	{
		RiftSoundBrick *brick = &bricks[field->brick_count++];
		*brick = rift_sound_shard_brick(&shard, i);
		if (brick > bricks && rift_coord_compare(brick[-1].place, brick->place) >= 0)
			return of_different_bakes(map, error);
	}
	return true;
}

static bool load(RiftAcoustics *acoustics, const RiftMap *map, RiftError *error)
{
	size_t capacity = 0;
	for (uint32_t shard = 0; shard < map->shard_count; shard++)
		if (!add_shard(&acoustics->field, &capacity, map, shard, error))
			return false;
	acoustics->caster = rift_map_caster_create(map, error);
	acoustics->field.colliders = acoustics->caster ? rift_map_all_colliders(acoustics->caster, error) : NULL;
	return acoustics->field.colliders != NULL;
}

RiftAcoustics *rift_acoustics_create(const RiftMap *map, RiftError *error)
{
	if (!rift_map_companion(map, 0, RIFT_SECTION_ACOUSTICS))
	{
		rift_set_error(error, RIFT_ERROR_NOT_FOUND, "the map `%s` was built without acoustics", map->info.name);
		return NULL;
	}
	RiftAcoustics *acoustics = RIFT_TAKE(map->allocator, RiftAcoustics, 1, error);
	if (!acoustics)
		return NULL;
	acoustics->allocator = map->allocator;
	if (load(acoustics, map, error))
		return acoustics;
	rift_acoustics_destroy(acoustics);
	return NULL;
}

void rift_acoustics_destroy(RiftAcoustics *acoustics)
{
	if (!acoustics)
		return;
	rift_map_caster_destroy(acoustics->caster);
	rift_give_back(acoustics->allocator, acoustics->field.bricks);
	rift_give_back(acoustics->allocator, acoustics);
}

static bool is_position(const double xyz[3])
{
	return fabs(xyz[0]) + fabs(xyz[1]) + fabs(xyz[2]) < FARTHEST_POSITION;
}

RiftReverb rift_acoustics_reverb(const RiftAcoustics *acoustics, const double position[3])
{
	RiftSight sight = {acoustics->field.colliders, .budget = QUERY_BUDGET};
	RiftLanes weights = RIFT_OPEN_AIR;
	if (is_position(position))
		weights = rift_field_reverb(&acoustics->field, &sight, rift_sight_settle(&sight, rift_vec3_of(position)));
	return (RiftReverb){weights[0], weights[1], weights[2], weights[3]};
}

/* A search from inside a shut room ends soon. Ties go by position, so that swapping the ends changes nothing. */
static bool is_better_start(const RiftSoundField *field, RiftSight *sight, RiftVec3 a, RiftVec3 b)
{
	RiftLanes first = rift_field_reverb(field, sight, a), second = rift_field_reverb(field, sight, b);
	float opener = (first[2] + first[3]) - (second[2] + second[3]);
	return opener != 0 ? opener < 0 : a.x != b.x ? a.x < b.x : a.z != b.z ? a.z < b.z : a.y < b.y;
}

static float occlusion_between(RiftAcoustics *acoustics, RiftSight *sight, RiftVec3 a, RiftVec3 b)
{
	double straight = rift_vec3_distance(a, b);
	if (straight > FARTHEST_OCCLUDED)
		return 0;
	bool is_from_a = is_better_start(&acoustics->field, sight, a, b);
	double length = rift_route_length(&acoustics->field, sight, &acoustics->frontier, is_from_a ? a : b,
	                                  is_from_a ? b : a, straight + (1 - LEAST_OCCLUSION) * DETOUR_PER_OCCLUSION);
	return (float)fmin(LEAST_OCCLUSION + (length - straight) / DETOUR_PER_OCCLUSION, 1);
}

void rift_acoustics_use_rock(RiftAcoustics *acoustics, const RiftRock *rock)
{
	acoustics->rock = rock;
}

RiftOcclusion rift_acoustics_occlusion(RiftAcoustics *acoustics, const RiftSoundPath *path)
{
	if (path->crosses_force_field)
		return (RiftOcclusion){1, FORCE_FIELD_OCCLUSION};
	if (!is_position(path->source) || !is_position(path->listener))
		return (RiftOcclusion){0};
	RiftSight sight = {acoustics->field.colliders, .budget = QUERY_BUDGET};
	RiftVec3 source = rift_sight_settle(&sight, rift_vec3_of(path->source));
	RiftVec3 listener = rift_sight_settle(&sight, rift_vec3_of(path->listener));
	RiftRockExcerpt excerpt;
	double reach = rift_vec3_distance(source, listener) + DETOUR_PER_OCCLUSION;
	sight.rock = rift_rock_near(acoustics->rock, source, reach, &excerpt);
	if (rift_sight_is_clear(&sight, listener, source))
		return (RiftOcclusion){0};
	return (RiftOcclusion){1, occlusion_between(acoustics, &sight, source, listener)};
}

static void follow(float *value, float target, double seconds)
{
	double most = fmax(CHANGE_PER_SECOND * seconds, 0);
	*value = (float)fmin(fmax(target, *value - most), *value + most);
}

void rift_reverb_follow(RiftReverb *current, RiftReverb target, double seconds)
{
	follow(&current->near_weight, target.near_weight, seconds);
	follow(&current->middle_weight, target.middle_weight, seconds);
	follow(&current->far_weight, target.far_weight, seconds);
	follow(&current->outdoors_weight, target.outdoors_weight, seconds);
}

void rift_occlusion_follow(RiftOcclusion *current, RiftOcclusion target, double seconds)
{
	follow(&current->obstruction, target.obstruction, seconds);
	follow(&current->occlusion, target.occlusion, seconds);
}
