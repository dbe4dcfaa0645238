#include "runtime/acoustics/way.h"

#include <string.h>

/* In metres. What is left to gain after such steps changes the occlusion by less than 0.005. */
#define FINEST_STEP 0.008
#define LEAST_CUT 0.01
#define MOST_SWEEPS 6
#define MOST_ROUNDS 3

double rift_way_length(const RiftWay *way)
{
	double length = 0;
	for (size_t i = 1; i < way->count; i++)
		length += rift_vec3_distance(way->points[i - 1], way->points[i]);
	return length;
}

static void drop_needless_bends(RiftWay *way, RiftSight *sight)
{
	RiftVec3 *points = way->points;
	size_t kept = 1;
	for (size_t i = 1; i < way->count; i++)
		if (i + 1 == way->count || !rift_sight_is_clear(sight, points[kept - 1], points[i + 1]))
			points[kept++] = points[i];
	way->count = kept;
}

static double length_through(const RiftVec3 *bend, RiftVec3 point)
{
	return rift_vec3_distance(bend[-1], point) + rift_vec3_distance(point, bend[1]);
}

static RiftVec3 heading(RiftVec3 from, RiftVec3 to)
{
	return rift_vec3_normalize(rift_vec3_sub(to, from));
}

/* Either way along the line, if that gains enough to be worth two rays. */
static bool try_move(RiftVec3 *bend, RiftVec3 direction, double step, RiftSight *sight)
{
	double wanted = length_through(bend, *bend) - step / 64;
	for (int sign = 1; sign >= -1; sign -= 2)
	{
		RiftVec3 moved = rift_vec3_add(*bend, rift_vec3_scale(direction, sign * step));
		if (length_through(bend, moved) >= wanted)
			continue;
		bool is_clear = rift_sight_is_clear(sight, bend[-1], moved) && rift_sight_is_clear(sight, moved, bend[1]);
		*bend = is_clear ? moved : *bend;
		return is_clear;
	}
	return false;
}

/* Along either leg it slides up to the corner, and along an axis it slides on the corner's edge. */
static bool move_bend(RiftVec3 *bend, double step, RiftSight *sight)
{
	bool has_moved = false;
	for (int axis = 0; axis < 3; axis++)
		has_moved |= try_move(bend, rift_side_direction(axis), step, sight);
	has_moved |= try_move(bend, heading(*bend, bend[-1]), step, sight);
	has_moved |= try_move(bend, heading(*bend, bend[1]), step, sight);
	return has_moved;
}

static void slide_bends(RiftWay *way, RiftSight *sight, double step)
{
	bool has_moved = true;
	for (int sweep = 0; has_moved && sweep < MOST_SWEEPS; sweep++)
	{
		has_moved = false;
		for (size_t i = 1; i + 1 < way->count; i++)
			has_moved |= move_bend(&way->points[i], step, sight);
	}
}

/* Makes two bends of one, as the two edges of a thick wall need. */
static bool cut_corner(RiftWay *way, size_t index, RiftSight *sight)
{
	RiftVec3 *bend = &way->points[index];
	double legs = fmin(rift_vec3_distance(*bend, bend[-1]), rift_vec3_distance(*bend, bend[1]));
	for (int halvings = 1;; halvings++)
	{
		double depth = ldexp(legs, -halvings);
		RiftVec3 first = rift_vec3_add(*bend, rift_vec3_scale(heading(*bend, bend[-1]), depth));
		RiftVec3 second = rift_vec3_add(*bend, rift_vec3_scale(heading(*bend, bend[1]), depth));
		if (2 * depth - rift_vec3_distance(first, second) < LEAST_CUT)
			return false;
		if (!rift_sight_is_clear(sight, first, second))
			continue;
		memmove(bend + 1, bend, (way->count++ - index) * sizeof *bend);
		bend[0] = first;
		bend[1] = second;
		return true;
	}
}

static bool cut_corners(RiftWay *way, RiftSight *sight)
{
	size_t count = way->count;
	for (size_t i = count - 1; i-- > 1 && way->count < RIFT_WAY_MAX_POINTS;)
		cut_corner(way, i, sight);
	return way->count > count;
}

void rift_way_tighten(RiftWay *way, RiftSight *sight, double slack)
{
	int round = 0;
	do
		for (int halvings = round; ldexp(slack, -halvings) > FINEST_STEP; halvings++)
		{
			drop_needless_bends(way, sight);
			slide_bends(way, sight, ldexp(slack, -halvings));
		}
	while (++round < MOST_ROUNDS && cut_corners(way, sight));
}
