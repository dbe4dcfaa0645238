#include "bake/low/models.h"

/* How far from a face the surface is looked for. */
#define SEARCH_REACH 0.6
/* What being in another chart adds to a difference of colour. */
#define OTHER_CHART 0.05

static const double SAMPLES[][2] = {{0.33, 0.33}, {0.14, 0.14}, {0.72, 0.14}, {0.14, 0.72},
                                    {0.44, 0.12}, {0.12, 0.44}, {0.44, 0.44}};

typedef struct Chooser
{
	const RiftShape *shape;
	const RiftSurface *surface;
	const RiftLook *look;
	const bool *is_relief;
} Chooser;

/* The surface's face under a point of a face, in the shell that it came from, or RIFT_NO_INDEX. */
static uint32_t face_under(const RiftSurface *surface, uint32_t shell, RiftVec3 point, RiftVec3 normal)
{
	RiftVec3 step = rift_vec3_scale(normal, SEARCH_REACH);
	RiftRay ray = rift_segment(rift_vec3_add(point, rift_vec3_scale(step, 0.25)), rift_vec3_scale(step, -1.25));
	RiftRayHit hit;
	bool is_found = rift_ray_mesh_cast_parts(surface->rays, shell, 1, &ray, &hit);
	return is_found ? rift_hit_face(surface, &hit) : RIFT_NO_INDEX;
}

static double unlikeness(const Chooser *chooser, uint32_t a, uint32_t b)
{
	const RiftLook *look = chooser->look;
	bool is_same_material =
	    rift_face_part(chooser->surface, a)->material == rift_face_part(chooser->surface, b)->material;
	return rift_look_contrast(look, a, b) + (look->charts[a] == look->charts[b] ? 0 : OTHER_CHART) +
	       (is_same_material ? 0 : 1);
}

/* Most faces lie over one chart, which the first four samples show. */
static bool are_alike(const Chooser *chooser, const uint32_t faces[4])
{
	double sum = 0;
	for (size_t i = 1; i < 4; i++)
		sum += unlikeness(chooser, faces[0], faces[i]);
	return sum < OTHER_CHART;
}

/* Of the surface's faces under this one, that which is most like the rest. */
static uint32_t choose_model(const Chooser *chooser, size_t face, RiftVec3 normal)
{
	const RiftShape *shape = chooser->shape;
	uint32_t found[RIFT_COUNT(SAMPLES)] = {0}, model = shape->origins[face],
	         shell = chooser->surface->faces[model].shell;
	size_t count = 0;
	for (size_t i = 0; i < RIFT_COUNT(SAMPLES); i++)
	{
		RiftVec3 point = rift_triangle_point(shape->positions, shape->corners + 3 * face, SAMPLES[i][0], SAMPLES[i][1]);
		found[count] = face_under(chooser->surface, shell, point, normal);
		count += found[count] != RIFT_NO_INDEX && !chooser->is_relief[found[count]];
		if (i == 3 && count == 4 && are_alike(chooser, found))
			return found[0];
	}
	double least = HUGE_VAL;
	for (size_t i = 0; i < count; i++)
	{
		double sum = 0;
		for (size_t k = 0; k < count; k++)
			sum += unlikeness(chooser, found[i], found[k]);
		model = sum < least ? found[i] : model;
		least = RIFT_MIN(sum, least);
	}
	return model;
}

uint32_t *rift_shape_models(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look,
                            const bool *is_relief, RiftArena *arena)
{
	Chooser chooser = {shape, surface, look, is_relief};
	uint32_t *models = RIFT_NEW_RAW(arena, uint32_t, shape->face_count);
	for (size_t face = 0; face < shape->face_count; face++)
		models[face] = choose_model(&chooser, face, rift_shape_normal(shape, face));
	return models;
}
