#include "bake/report/panel.h"

#include "base/base64.h"

#define PLAN_MARGIN 5.0

RiftPictureCamera rift_page_plan(const RiftPage *page, RiftBounds subject)
{
	RiftBounds world = rift_bounds_grow(rift_bounds_union(subject, page->rays->bounds), PLAN_MARGIN);
	subject = rift_bounds_grow(subject, PLAN_MARGIN);
	RiftVec3 size = rift_bounds_size(subject);
	size_t height = (size_t)(RIFT_PAGE_PICTURE_WIDTH * RIFT_MAX(RIFT_MIN(size.z / size.x, 1), 0.25));
	return rift_picture_frame(subject, world, (RiftVec3){0, -1, 0}, RIFT_PAGE_PICTURE_WIDTH, height);
}

bool rift_page_is_covered(const RiftPage *page, const RiftPictureCamera *plan, RiftVec3 position)
{
	double top = plan->centre.y;
	RiftRay ray = rift_segment((RiftVec3){position.x, top, position.z}, (RiftVec3){0, position.y - top, 0});
	return top > position.y && rift_ray_scene_cast(page->rays->high.scene, &ray, NULL);
}

void rift_page_open_picture(RiftPage *page, const char *caption, const RiftLayerRays *layer,
                            const RiftPictureCamera *camera)
{
	RiftPicture picture = rift_picture_draw(layer, &page->colours, camera, page->arena, page->jobs);
	rift_append_format(&page->out,
	                   "<figure><figcaption>%s</figcaption><svg viewBox=\"0 0 %zu %zu\">"
	                   "<image width=\"%zu\" height=\"%zu\" href=\"data:image/jpeg;base64,",
	                   caption, camera->width, camera->height, camera->width, camera->height);
	rift_append_base64(&page->out, rift_picture_jpeg(&picture, page->arena));
	rift_append(&page->out, "\"/>\n");
}

static double steps_along(RiftVec3 offset, RiftVec3 step)
{
	return rift_vec3_dot(offset, step) / rift_vec3_dot(step, step);
}

RiftPixel rift_page_pixel(const RiftPictureCamera *camera, RiftVec3 point)
{
	RiftVec3 offset = rift_vec3_sub(point, camera->centre);
	return (RiftPixel){steps_along(offset, camera->right) + (double)camera->width / 2,
	                   steps_along(offset, camera->down) + (double)camera->height / 2};
}
