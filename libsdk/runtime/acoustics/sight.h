/* Straight lines among a map's colliders, which stop sound from either side. */
#ifndef RIFT_RUNTIME_ACOUSTICS_SIGHT_H
#define RIFT_RUNTIME_ACOUSTICS_SIGHT_H

#include "geom/raycast.h"
#include "riftmod/rock.h"

/* A line is followed this far past its ends, so that a point in a wall sees neither side, however it is rounded. */
#define RIFT_SIGHT_OVERSHOOT 0.003

typedef struct RiftSight
{
	const RiftRayScene *colliders;
	/* What is left of the work that it may do, in boxes opened. With none left, no line is clear. */
	int64_t budget;
	/* Soft rock, which blocks lines but not casts. NULL for none. */
	const RiftRock *rock;
} RiftSight;

static inline RiftVec3 rift_side_direction(int side)
{
	double sign = side < 3 ? 1 : -1;
	return (RiftVec3){side % 3 == 0 ? sign : 0, side % 3 == 1 ? sign : 0, side % 3 == 2 ? sign : 0};
}

/* The direction has length 1. `hit` may be NULL. */
static inline bool rift_sight_cast(RiftSight *sight, RiftVec3 from, RiftVec3 direction, double reach, RiftRayHit *hit)
{
	RiftRay ray = {
	    {from.x, from.y, from.z}, {(float)direction.x, (float)direction.y, (float)direction.z}, (float)reach, true};
	return rift_ray_scene_cast_within(sight->colliders, &ray, hit, &sight->budget);
}

bool rift_sight_meets_rock(RiftSight *sight, RiftVec3 from, RiftVec3 to);
bool rift_sight_is_clear(RiftSight *sight, RiftVec3 from, RiftVec3 to);

/* Moves a point that touches a surface, as a footstep does, to just in front of it. */
RiftVec3 rift_sight_settle(RiftSight *sight, RiftVec3 point);

#endif
