#include "runtime/acoustics/way.h"

#include <string.h>

/* In metres. 1 cm of the way changes the occlusion by about 0.001. */
#define CLOSE_ENOUGH 0.02
#define LEAST_GAIN 0.005
#define LEAST_SWING 0.15
#define MOST_SWINGS 12
#define MOST_ROUNDS 6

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

/* Slides a bend along the leg to `end` for as long as it still sees `other`. */
static RiftVec3 slide(RiftVec3 bend, RiftVec3 end, RiftVec3 other, RiftSight *sight)
{
	while (rift_vec3_distance(bend, end) > CLOSE_ENOUGH)
	{
		RiftVec3 middle = rift_vec3_scale(rift_vec3_add(bend, end), 0.5);
		if (rift_sight_is_clear(sight, middle, other))
			bend = middle;
		else
			end = middle;
	}
	return bend;
}

/* From `point`, which sees the bend's neighbours, to the shortest bend in the plane of the three. */
static RiftVec3 pull_in(const RiftVec3 *bend, RiftVec3 point, RiftSight *sight)
{
	return slide(slide(point, bend[-1], bend[1], sight), bend[1], bend[-1], sight);
}

/* Tries another plane: lifts the bend off its corner, moves it to one side, and pulls it in again. */
static bool swing(RiftVec3 *bend, double step, RiftSight *sight)
{
	RiftVec3 back = heading(*bend, bend[-1]), on = heading(*bend, bend[1]);
	RiftVec3 aside = rift_vec3_scale(rift_vec3_normalize(rift_vec3_cross(back, on)), step);
	RiftVec3 lift = rift_vec3_scale(rift_vec3_normalize(rift_vec3_add(back, on)), -fabs(step) / 4);
	RiftVec3 point = rift_vec3_add(*bend, rift_vec3_add(aside, lift));
	if (!rift_sight_is_clear(sight, bend[-1], point) || !rift_sight_is_clear(sight, point, bend[1]))
		return false;
	point = pull_in(bend, point, sight);
	bool is_shorter = length_through(bend, point) < length_through(bend, *bend) - LEAST_GAIN;
	*bend = is_shorter ? point : *bend;
	return is_shorter;
}

static void tighten_bend(RiftVec3 *bend, double step, RiftSight *sight)
{
	*bend = pull_in(bend, *bend, sight);
	for (int i = 0; i < MOST_SWINGS && fabs(step) > LEAST_SWING; i++)
		if (!swing(bend, step, sight))
			step = swing(bend, -step, sight) ? -step : step / 2;
}

/* Makes two bends of one, as the two edges of a thick wall need. */
static void cut_corner(RiftWay *way, size_t index, RiftSight *sight)
{
	RiftVec3 *bend = &way->points[index];
	double legs = fmin(rift_vec3_distance(*bend, bend[-1]), rift_vec3_distance(*bend, bend[1]));
	for (int halvings = 1;; halvings++)
	{
		double depth = ldexp(legs, -halvings);
		RiftVec3 first = rift_vec3_add(*bend, rift_vec3_scale(heading(*bend, bend[-1]), depth));
		RiftVec3 second = rift_vec3_add(*bend, rift_vec3_scale(heading(*bend, bend[1]), depth));
		if (2 * depth - rift_vec3_distance(first, second) < 4 * LEAST_GAIN)
			return;
		if (!rift_sight_is_clear(sight, first, second))
			continue;
		memmove(bend + 1, bend, (way->count++ - index) * sizeof *bend);
		bend[0] = first;
		bend[1] = second;
		return;
	}
}

static double ground_distance(RiftVec3 a, RiftVec3 b)
{
	return rift_vec3_distance(a, (RiftVec3){b.x, a.y, b.z});
}

/* Round upright corners the shortest way has one slope throughout. Bends that lie close get there only together. */
static void even_slope(RiftWay *way, RiftSight *sight)
{
	RiftVec3 points[RIFT_WAY_MAX_POINTS];
	double runs[RIFT_WAY_MAX_POINTS] = {0};
	size_t last = way->count - 1;
	for (size_t i = 1; i <= last; i++)
		runs[i] = runs[i - 1] + ground_distance(way->points[i - 1], way->points[i]);
	double slope = (way->points[last].y - way->points[0].y) / fmax(runs[last], CLOSE_ENOUGH);
	memcpy(points, way->points, way->count * sizeof *points);
	for (size_t i = 1; i <= last; i++)
	{
		points[i].y = i < last ? points[0].y + slope * runs[i] : points[i].y;
		if (!rift_sight_is_clear(sight, points[i - 1], points[i]))
			return;
	}
	memcpy(way->points, points, way->count * sizeof *points);
}

void rift_way_tighten(RiftWay *way, RiftSight *sight, double slack)
{
	double length = HUGE_VAL;
	for (int round = 0; round < MOST_ROUNDS && rift_way_length(way) < length - 2 * LEAST_GAIN; round++)
	{
		length = rift_way_length(way);
		even_slope(way, sight);
		drop_needless_bends(way, sight);
		for (size_t i = 1; i + 1 < way->count; i++)
			tighten_bend(&way->points[i], slack, sight);
		drop_needless_bends(way, sight);
		for (size_t i = way->count - 1; i-- > 1 && way->count < RIFT_WAY_MAX_POINTS;)
			cut_corner(way, i, sight);
	}
}
