#include "bake/report/picture.h"

#include "base/image.h"

#define JPEG_QUALITY 85
#define SKY_LIGHT 0.62
#define SUN_LIGHT 0.45
/* How many cut-out or clear surfaces a ray looks through. */
#define MOST_LAYERS 8

static const RiftVec3 TO_SUN = {0.48, 0.8, 0.36};
static const RiftVec3 BACKGROUND = {0.89, 0.91, 0.94};

typedef struct Painter
{
	const RiftLayerRays *layer;
	const RiftColours *colours;
	const RiftPictureCamera *camera;
	RiftPicture picture;
} Painter;

static double extent_along(RiftBounds box, RiftVec3 direction)
{
	return rift_vec3_dot(rift_bounds_size(box), rift_vec3_abs(direction));
}

RiftPictureCamera rift_picture_frame(RiftBounds subject, RiftBounds world, RiftVec3 forward, size_t width,
                                     size_t height)
{
	forward = rift_vec3_normalize(forward);
	RiftVec3 up = forward.x == 0 && forward.z == 0 ? (RiftVec3){0, 0, -1} : (RiftVec3){0, 1, 0};
	RiftVec3 right = rift_vec3_normalize(rift_vec3_cross(forward, up)), down = rift_vec3_cross(forward, right);
	double pixel = RIFT_MAX(extent_along(subject, right) / (double)width, extent_along(subject, down) / (double)height);
	RiftVec3 centre = rift_bounds_centre(subject);
	double distance = extent_along(rift_bounds_add(world, centre), forward) + 1;
	/* Backing off until the whole picture is above the world is enough, and keeps the rays precise in a wide one. */
	if (forward.y < 0)
		distance =
		    RIFT_MIN(distance, (world.max.y - centre.y + pixel * (double)height * fabs(down.y) + 1) / -forward.y);
	return (RiftPictureCamera){rift_vec3_sub(centre, rift_vec3_scale(forward, distance)),
	                           forward,
	                           rift_vec3_scale(right, pixel),
	                           rift_vec3_scale(down, pixel),
	                           width,
	                           height};
}

static bool cast(const Painter *painter, RiftVec3 from, RiftVec3 direction, RiftRayHit *hit)
{
	RiftRay ray = rift_segment(from, direction);
	ray.reach = INFINITY;
	return rift_ray_scene_cast(painter->layer->scene, &ray, hit);
}

static double light_at(const Painter *painter, RiftVec3 point, RiftVec3 normal)
{
	double sun = rift_vec3_dot(normal, TO_SUN);
	bool is_lit = sun > 0 && !cast(painter, rift_vec3_add(point, rift_vec3_scale(normal, 0.02)), TO_SUN, NULL);
	return SKY_LIGHT + 0.08 * normal.y + 0.04 * normal.x + (is_lit ? SUN_LIGHT * sun : 0);
}

static bool is_seen_through(const RiftSceneMaterial *material, double alpha)
{
	return material->alpha_mode != RIFT_ALPHA_OPAQUE &&
	       alpha < (material->alpha_mode == RIFT_ALPHA_MASK ? material->alpha_cutoff : 0.3);
}

static RiftVec3 trace(const Painter *painter, RiftVec3 point)
{
	RiftVec3 forward = painter->camera->forward;
	RiftRayHit hit;
	for (int i = 0; i < MOST_LAYERS && cast(painter, point, forward, &hit); i++)
	{
		const RiftPart *part = &painter->layer->shown[hit.instance].mesh->parts[hit.part];
		RiftColour colour = rift_colour_at(painter->colours, part, hit.triangle, hit.u, hit.v);
		point = rift_vec3_add(point, rift_vec3_scale(forward, hit.t + 0.005));
		if (is_seen_through(rift_scene_material(painter->colours->scene, part->material), colour.alpha))
			continue;
		RiftVec3 normal = rift_vec3_normalize(rift_vec3_load(hit.normal));
		normal = rift_vec3_scale(normal, rift_vec3_dot(normal, forward) > 0 ? -1 : 1);
		return rift_vec3_scale(colour.rgb, light_at(painter, point, normal));
	}
	return BACKGROUND;
}

static uint8_t to_byte(double value)
{
	return (uint8_t)(value >= 1 ? 255 : value > 0 ? value * 256 : 0);
}

static void paint_row(void *context, size_t row, size_t worker)
{
	(void)worker;
	const Painter *painter = context;
	const RiftPictureCamera *camera = painter->camera;
	RiftVec3 middle =
	    rift_vec3_add(camera->centre, rift_vec3_scale(camera->down, (double)row + 0.5 - (double)camera->height / 2));
	for (size_t x = 0; x < camera->width; x++)
	{
		RiftVec3 rgb =
		    trace(painter,
		          rift_vec3_add(middle, rift_vec3_scale(camera->right, (double)x + 0.5 - (double)camera->width / 2)));
		for (int k = 0; k < 3; k++)
			painter->picture.pixels[row * camera->width + x][k] = to_byte(rift_vec3_axis(rgb, k));
	}
}

RiftPicture rift_picture_draw(const RiftLayerRays *layer, const RiftColours *colours, const RiftPictureCamera *camera,
                              RiftArena *arena, size_t jobs)
{
	RiftPicture picture = {camera->width, camera->height, rift_alloc_raw(arena, camera->width * camera->height, 3)};
	rift_parallel_for(jobs, camera->height, paint_row, &(Painter){layer, colours, camera, picture});
	return picture;
}

RiftStr rift_picture_jpeg(const RiftPicture *picture, RiftArena *arena)
{
	return rift_jpeg(arena, picture->pixels, (int)picture->width, (int)picture->height, JPEG_QUALITY);
}
