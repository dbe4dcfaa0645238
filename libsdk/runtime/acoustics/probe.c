#include "runtime/acoustics/probe.h"

#include "format/acoustics.h"

#define PUSH 5.0
#define NEAR_BELOW 6.0
#define MIDDLE_BELOW 12.0

/* An icosahedron's corners, and the middles of its edges. */
#define A 0.5257311121191336
#define B 0.85065080835204
#define C 0.30901699437494745
#define D 0.8090169943749475
#define TURNS(x, y, z) \
	{x, y, z}, {z, x, y}, \
	{ \
		y, z, x \
	}
#define BOTH_WAYS(x, y, z) TURNS(x, y, z), TURNS(-(x), -(y), -(z))

/* The first six are a voxel's sides. */
static const RiftVec3 DIRECTIONS[RIFT_PROBE_RAYS] = {
    BOTH_WAYS(1, 0, 0),    BOTH_WAYS(0, A, B),    BOTH_WAYS(0, A, -B),   BOTH_WAYS(C, D, 0.5),
    BOTH_WAYS(-C, D, 0.5), BOTH_WAYS(C, -D, 0.5), BOTH_WAYS(C, D, -0.5),
};

/* Towards the side that the ray came from: from behind, a one-sided wall is a wall like any other. */
static RiftVec3 facing_normal(RiftVec3 front, RiftVec3 direction, RiftProbe *probe)
{
	bool is_back = rift_vec3_dot(front, direction) > 0;
	probe->flags = is_back ? probe->flags : 0;
	return rift_vec3_scale(rift_vec3_normalize(front), is_back ? -1 : 1);
}

RiftProbe rift_probe(RiftSight *sight, RiftVec3 point, double side_reach)
{
	float distances[RIFT_PROBE_RAYS];
	RiftVec3 normals[RIFT_PROBE_RAYS];
	RiftRayBatch fan = {point, DIRECTIONS, RIFT_PROBE_RAYS, .reach = (float)RIFT_PROBE_REACH};
	uint64_t has_hit = rift_ray_scene_cast_batch(sight->colliders, &fan, distances, normals, &sight->budget);
	RiftProbe probe = {.misses = (uint8_t)(RIFT_PROBE_RAYS - __builtin_popcountll(has_hit))};
	probe.flags = probe.misses ? 0 : RIFT_VOXEL_BURIED;

	/* The directions cancel out, so the sum of all the pushed points is how far the hits fall short of misses. */
	RiftVec3 sum = {0};
	for (uint64_t left = has_hit; left; left &= left - 1)
	{
		int i = __builtin_ctzll(left);
		RiftVec3 push = rift_vec3_scale(facing_normal(normals[i], DIRECTIONS[i], &probe), PUSH);
		sum = rift_vec3_add(
		    sum, rift_vec3_add(rift_vec3_scale(DIRECTIONS[i], distances[i] - (RIFT_PROBE_REACH - PUSH)), push));
	}
	for (size_t side = 0; side < RIFT_VOXEL_SIDES; side++)
		probe.flags |= (uint8_t)((has_hit >> side & 1 && distances[side] <= side_reach + RIFT_SIGHT_OVERSHOOT) << side);

	RiftVec3 centre = rift_vec3_scale(sum, 0.25 / RIFT_PROBE_RAYS);
	for (uint64_t left = has_hit; left; left &= left - 1)
	{
		int i = __builtin_ctzll(left);
		RiftVec3 offset = rift_vec3_sub(rift_vec3_scale(DIRECTIONS[i], distances[i]), centre);
		double squared = rift_vec3_dot(offset, offset);
		probe.near_hits = (uint8_t)(probe.near_hits + (squared < NEAR_BELOW * NEAR_BELOW));
		probe.middle_hits = (uint8_t)(probe.middle_hits + (squared < MIDDLE_BELOW * MIDDLE_BELOW));
	}
	probe.middle_hits = (uint8_t)(probe.middle_hits - probe.near_hits);
	return probe;
}

RiftLanes rift_probe_shares(RiftProbe probe)
{
	float far_hits = (float)(RIFT_PROBE_RAYS - probe.near_hits - probe.middle_hits);
	return (RiftLanes){probe.near_hits, probe.middle_hits, far_hits, probe.misses} / RIFT_PROBE_RAYS;
}

RiftLanes rift_stretch_shares(RiftLanes shares)
{
	const RiftLanes from = {0.25f, 0.1f, 0.15f, 0.1f}, to = {0.65f, 0.5f, 0.45f, 0.35f};
	return rift_lanes_min(rift_lanes_max((shares - from) / (to - from), rift_lanes(0)), rift_lanes(1));
}
