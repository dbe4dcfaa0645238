#include "bake/low/decals.h"

/* In metres. A 24-bit depth buffer tells this much apart at 200 m. */
#define LIFT 0.03
/* How far the wall under a decal may be from flat. */
#define MOST_BULGE 0.08
/* Details of the greater worth, such as windows, are all stuck on. Lesser ones may add a share of the triangles. */
#define GREAT_WORTH 0.5
#define LEAST_WORTH 0.06
#define LESSER_SHARE 0.06
#define FEWEST_LESSER 8
#define MOST_DECALS 1024

/* Just inside the four corners, and then three more, across the middle. */
static const double SPOTS[][2] = {{0.02, 0.02}, {0.98, 0.02}, {0.98, 0.98}, {0.02, 0.98},
                                  {0.5, 0.5},   {0.3, 0.25},  {0.7, 0.75}};

typedef struct Placer
{
	const RiftRayMesh *rays;
	const RiftLook *look;
	const uint32_t *models;
	RiftDecals decals;
} Placer;

static bool covers(const RiftDecal *decal, RiftVec3 point, RiftVec3 normal)
{
	const RiftVec3 *corners = decal->corners;
	RiftVec3 offset = rift_vec3_sub(point, corners[0]);
	RiftVec3 x = rift_vec3_sub(corners[1], corners[0]), y = rift_vec3_sub(corners[3], corners[0]);
	double u = rift_vec3_dot(offset, x) / rift_vec3_dot(x, x), v = rift_vec3_dot(offset, y) / rift_vec3_dot(y, y);
	return u >= 0 && u <= 1 && v >= 0 && v <= 1 && rift_vec3_dot(decal->detail->normal, normal) > 0.9 &&
	       fabs(rift_vec3_dot(offset, normal)) < RIFT_DETAIL_DEPTH;
}

/* The surface's face whose colour shows at a spot so far. The new decal is raised above any that is there. */
static uint32_t shown_at(const Placer *placer, RiftDecal *decal, RiftVec3 point, uint32_t under)
{
	uint32_t shown = placer->models[under];
	for (size_t i = 0; i < placer->decals.count; i++)
	{
		const RiftDecal *earlier = &placer->decals.items[i];
		if (!covers(earlier, point, decal->detail->normal))
			continue;
		shown = earlier->detail->face;
		decal->lift = RIFT_MAX(decal->lift, earlier->lift + LIFT);
	}
	return shown;
}

static bool place(const Placer *placer, const RiftDetail *detail, RiftDecal *decal)
{
	*decal = (RiftDecal){.detail = detail, .lift = LIFT};
	double bulge = 0;
	size_t wrong = 0;
	for (size_t i = 0; i < RIFT_COUNT(SPOTS); i++)
	{
		RiftVec3 point = rift_quad_point(detail->corners, SPOTS[i][0], SPOTS[i][1]);
		RiftRay ray = rift_detail_probe(point, detail->normal);
		RiftRayHit hit;
		if (!rift_ray_mesh_cast(placer->rays, &ray, &hit))
			return false;
		RiftVec3 rise = rift_vec3_scale(detail->normal, RIFT_DETAIL_DEPTH * (1 - 2 * (double)hit.t));
		uint32_t shown = shown_at(placer, decal, point, hit.triangle);
		if (i < 4)
		{
			decal->corners[i] = rift_vec3_add(detail->corners[i], rise);
			decal->under[i] = hit.triangle;
			continue;
		}
		RiftVec3 spanned = rift_quad_point(decal->corners, SPOTS[i][0], SPOTS[i][1]);
		bulge = RIFT_MAX(bulge, rift_vec3_dot(rift_vec3_sub(rift_vec3_add(point, rise), spanned), detail->normal));
		wrong += rift_look_contrast(placer->look, shown, detail->face) > RIFT_LIKE_COLOURS;
	}
	decal->lift += bulge;
	for (size_t k = 0; k < 4; k++)
		decal->corners[k] = rift_vec3_add(decal->corners[k], rift_vec3_scale(detail->normal, decal->lift));
	return wrong >= 2 && bulge <= MOST_BULGE;
}

RiftDecals rift_place_decals(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look,
                             const uint32_t *models, const RiftDetails *details, RiftArena *arena)
{
	if (details->list.count == 0)
		return (RiftDecals){0};
	Placer placer = {.rays = rift_shape_rays(shape, surface, arena), .look = look, .models = models};
	size_t triangles = (size_t)surface->mesh->triangle_count;
	size_t most = RIFT_MIN((triangles - shape->face_count) / 2, MOST_DECALS);
	size_t most_lesser = RIFT_MAX((size_t)(LESSER_SHARE * (double)triangles / 2), FEWEST_LESSER);
	for (size_t i = 0; i < details->list.count && placer.decals.count < most; i++)
	{
		RiftDecal decal;
		double least_worth = placer.decals.count < most_lesser ? LEAST_WORTH : GREAT_WORTH;
		if (details->list.items[i].worth >= least_worth && place(&placer, &details->list.items[i], &decal))
			RIFT_PUSH(arena, &placer.decals, decal);
	}
	return placer.decals;
}
