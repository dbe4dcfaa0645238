#include "bake/low/views.h"

#define AXIAL_COUNT 2
#define LEVEL_COUNT 8

/* The first two run almost along the axes, as streets and corridors do. Exactly so, most faces would be seen edge on.
 */
static const RiftVec3 DIRECTIONS[RIFT_VIEW_COUNT] = {
    {1, 0.01, 0.006},    {-0.006, -0.01, 1},   {0.94, -0.02, 0.34}, {0.72, 0.02, 0.69}, {0.34, -0.02, 0.94},
    {-0.34, 0.02, 0.94}, {-0.69, -0.02, 0.72}, {-0.94, 0.02, 0.34}, {0.8, 0.5, 0.2},    {0.2, 0.7, 0.68},
    {-0.6, 0.5, 0.6},    {-0.68, 0.7, -0.2},   {-0.2, 0.5, -0.8},   {0.5, 0.7, -0.5},   {0.03, 1, 0.02},
};

RiftVec3 rift_perpendicular(RiftVec3 direction)
{
	RiftVec3 other = fabs(direction.z) < 0.9 ? (RiftVec3){0, 0, 1} : (RiftVec3){0, 1, 0};
	return rift_vec3_normalize(rift_vec3_cross(direction, other));
}

static double upright_weight(int view)
{
	return view < AXIAL_COUNT ? 0.2 : view < LEVEL_COUNT ? 0.1 : 0.005;
}

void rift_views_make(RiftVec3 up, RiftView views[RIFT_VIEW_COUNT])
{
	bool is_upright = rift_vec3_dot(up, up) > 0;
	RiftVec3 y = is_upright ? up : (RiftVec3){0, 1, 0}, x = rift_perpendicular(y), z = rift_vec3_cross(x, y);
	for (int i = 0; i < RIFT_VIEW_COUNT; i++)
	{
		RiftVec3 d = rift_vec3_normalize(DIRECTIONS[i]);
		RiftVec3 level = rift_vec3_add(rift_vec3_scale(x, d.x), rift_vec3_scale(z, d.z));
		double weight = is_upright ? upright_weight(i) : 1.0 / RIFT_VIEW_COUNT;
		views[i] = (RiftView){rift_vec3_add(level, rift_vec3_scale(y, d.y)), weight, !is_upright || i < LEVEL_COUNT};
	}
}
