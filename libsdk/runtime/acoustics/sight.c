#include "runtime/acoustics/sight.h"

#include "runtime/rock/rock.h"

/* Nearer than this, rounding may have put a point on the wrong side of a surface. */
#define ON_SURFACE 0.002
#define CLEARANCE 0.01

/* The ends are left out, so that a sound on the rock's face is in front of it. */
bool rift_sight_meets_rock(RiftSight *sight, RiftVec3 from, RiftVec3 to)
{
	if (!sight->rock)
		return false;
	double length = rift_vec3_distance(from, to) - 2 * ON_SURFACE;
	RiftVec3 way = rift_vec3_normalize(rift_vec3_sub(to, from));
	RiftVec3 start = rift_vec3_add(from, rift_vec3_scale(way, ON_SURFACE));
	sight->budget -= sight->rock->tables.header.block_count;
	return length > 0 &&
	       rift_rock_cast(sight->rock, &(RiftSweep){{start.x, start.y, start.z}, {way.x, way.y, way.z}, length}, NULL);
}

bool rift_sight_is_clear(RiftSight *sight, RiftVec3 from, RiftVec3 to)
{
	RiftVec3 step = rift_vec3_sub(to, from);
	double length = rift_vec3_length(step);
	if (length < 1e-9)
		return sight->budget > 0;
	RiftVec3 direction = rift_vec3_scale(step, 1 / length);
	RiftVec3 start = rift_vec3_sub(from, rift_vec3_scale(direction, RIFT_SIGHT_OVERSHOOT));
	return !rift_sight_cast(sight, start, direction, length + 2 * RIFT_SIGHT_OVERSHOOT, NULL) && sight->budget > 0 &&
	       !rift_sight_meets_rock(sight, from, to);
}

RiftVec3 rift_sight_settle(RiftSight *sight, RiftVec3 point)
{
	const double reach = 2 * RIFT_SIGHT_OVERSHOOT;
	for (int side = 3; side < 6; side++)
	{
		RiftVec3 direction = rift_side_direction(side);
		RiftRayHit hit;
		if (!rift_sight_cast(sight, rift_vec3_sub(point, rift_vec3_scale(direction, reach)), direction, 2 * reach,
		                     &hit))
			continue;
		RiftVec3 front = rift_vec3_normalize(rift_vec3_load(hit.normal));
		double height = (reach - hit.t) * rift_vec3_dot(direction, front);
		point = rift_vec3_add(point, rift_vec3_scale(front, (height < -ON_SURFACE ? -CLEARANCE : CLEARANCE) - height));
	}
	return point;
}
