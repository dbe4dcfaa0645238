/* Unless the axis itself goes through the box, the box's nearest point is on an edge of one of its cut faces. */
#include "runtime/map/cylinder.h"

/* A face has four corners, and each of the three cuts at most doubles them. Only rounding adds more than one. */
#define MAX_CORNERS 32

/* Relative to the camera. */
typedef struct Polygon
{
	RiftVec3 corners[MAX_CORNERS];
	size_t count;
} Polygon;

static void make_face(RiftBounds box, size_t face, Polygon *polygon)
{
	static const unsigned char corners[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
	                                            {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
	for (polygon->count = 0; polygon->count < 4; polygon->count++)
	{
		unsigned corner = corners[face][polygon->count];
		polygon->corners[polygon->count] = (RiftVec3){
		    corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y, corner & 4 ? box.max.z : box.min.z};
	}
}

/* Keeps the part that reaches no further than `limit` along `normal`. */
static void cut(const Polygon *whole, RiftVec3 normal, double limit, Polygon *part)
{
	part->count = 0;
	for (size_t i = 0; i < whole->count; i++)
	{
		RiftVec3 from = whole->corners[i], to = whole->corners[(i + 1) % whole->count];
		double from_past = rift_vec3_dot(from, normal) - limit, to_past = rift_vec3_dot(to, normal) - limit;
		if (from_past <= 0)
			part->corners[part->count++] = from;
		if ((from_past <= 0) != (to_past <= 0))
			part->corners[part->count++] =
			    rift_vec3_add(from, rift_vec3_scale(rift_vec3_sub(to, from), from_past / (from_past - to_past)));
	}
}

static RiftVec3 off_axis(RiftVec3 point, RiftVec3 direction)
{
	return rift_vec3_sub(point, rift_vec3_scale(direction, rift_vec3_dot(point, direction)));
}

static bool has_edge_within(const Polygon *polygon, RiftVec3 direction, double radius)
{
	for (size_t i = 0; i < polygon->count; i++)
	{
		RiftVec3 from = off_axis(polygon->corners[i], direction);
		RiftVec3 edge = rift_vec3_sub(off_axis(polygon->corners[(i + 1) % polygon->count], direction), from);
		double squared = rift_vec3_dot(edge, edge);
		double share = squared > 0 ? fmax(0, fmin(-rift_vec3_dot(from, edge) / squared, 1)) : 0;
		if (rift_vec3_length(rift_vec3_add(from, rift_vec3_scale(edge, share))) <= radius)
			return true;
	}
	return false;
}

static bool face_is_near(const RiftMapLine *axis, RiftBounds box, size_t face)
{
	RiftVec3 level = {axis->direction.x, 0, axis->direction.z};
	Polygon a, b;
	make_face(box, face, &a);
	cut(&a, rift_vec3_scale(axis->direction, -1), 0, &b);
	cut(&b, axis->direction, axis->length, &a);
	cut(&a, level, axis->length * rift_vec3_dot(level, level), &b);
	return has_edge_within(&b, axis->direction, axis->margin);
}

bool rift_cylinder_touches(const RiftCutCylinder *cylinder, RiftBounds box)
{
	RiftMapLine axis = cylinder->axis, bare = axis;
	bare.margin = 0;
	box.min.y = fmax(box.min.y, cylinder->floor);
	if (rift_bounds_is_empty(box) || rift_line_entry(&axis, box) < 0)
		return false;
	if (rift_line_entry(&bare, box) >= 0)
		return true;
	box = (RiftBounds){rift_vec3_sub(box.min, axis.origin), rift_vec3_sub(box.max, axis.origin)};
	for (size_t face = 0; face < 6; face++)
		if (face_is_near(&axis, box, face))
			return true;
	return false;
}
