#include "bake/report/reverb_panel.h"

#include "bake/report/reverb_plan.h"
#include "base/base64.h"

#define KIND_COUNT 4
#define OUTDOORS 3
#define ALL_KINDS KIND_COUNT

static const struct
{
	const char *name, *meaning;
	RiftLanes colour;
} KINDS[KIND_COUNT] = {
    {"Near", "surfaces within 6 m, as in a small room", {222, 60, 48}},
    {"Middle", "within 12 m, as in a large room or a yard", {250, 190, 40}},
    {"Far", "beyond that, as in a hall", {116, 72, 200}},
    {"Outdoors", "open sky", {150, 212, 240}},
};

static const RiftLanes WALL = {24, 28, 36}, NO_FLOOR = {214, 217, 223}, NO_WEIGHT = {255, 255, 255};

/* The open is far as well as outdoors, and the ground gives it some middle. It should look like sky all the same. */
static RiftLanes mix_kinds(RiftLanes weights)
{
	RiftLanes sum = {0};
	float total = 1e-6f;
	for (int kind = 0; kind < KIND_COUNT; kind++)
	{
		float weight = weights[kind] * (kind == OUTDOORS ? 1 : 1 - weights[OUTDOORS] * (kind == 2 ? 1 : 0.6f));
		sum += KINDS[kind].colour * weight * weight;
		total += weight * weight;
	}
	return sum / total;
}

static RiftLanes colour_of(const RiftReverbPixel *pixel, int kind)
{
	if (!pixel->is_shown || pixel->is_wall)
		return pixel->is_wall ? WALL : NO_FLOOR;
	RiftLanes colour = kind == ALL_KINDS ? mix_kinds(pixel->weights)
	                                     : NO_WEIGHT + (KINDS[kind].colour - NO_WEIGHT) * pixel->weights[kind];
	/* It may also be a house whose walls have only an outside, so its sound shows faintly. */
	return pixel->is_solid ? WALL + (colour - WALL) / 5 : colour;
}

static void append_plan(RiftPage *page, const RiftReverbPlan *plan, size_t storey, int kind, const char *caption)
{
	size_t count = plan->width * plan->height;
	RiftPicture picture = {plan->width, plan->height, rift_alloc_raw(page->arena, count, 3)};
	for (size_t i = 0; i < count; i++)
	{
		RiftLanes colour = colour_of(&plan->storeys[storey][i], kind);
		for (int k = 0; k < 3; k++)
			picture.pixels[i][k] = (uint8_t)colour[k];
	}
	rift_append_format(&page->out,
	                   "<figure><figcaption>%s</figcaption><img alt=\"%s\" style=\"display:block;width:100%%;"
	                   "max-height:720px;object-fit:contain\" src=\"data:image/jpeg;base64,",
	                   caption, caption);
	rift_append_base64(&page->out, rift_picture_jpeg(&picture, page->arena));
	rift_append(&page->out, "\"></figure>\n");
}

static void append_introduction(RiftBuffer *out, const RiftReverbPlan *plan, double voxel_size)
{
	const RiftBounds *bounds = &plan->bounds;
	rift_append_format(
	    out,
	    "<h2>Reverb</h2>\n<p>What is heard %g m above the floor, from voxels of %g m. X runs from %.0f "
	    "on the left to %.0f, and Z from %.0f at the top to %.0f. Walls and solids are dark, and grey has no such "
	    "floor or is another shard's. A room that looks like outdoors lacks a collider.",
	    RIFT_EAR_HEIGHT, voxel_size, bounds->min.x, bounds->max.x, bounds->min.z, bounds->max.z);
	if (plan->stray_count)
		rift_append_format(out, " Colliders that lie too far from the rest to be shown: %s.",
		                   rift_count_text(plan->stray_count).text);
	rift_append(out, "</p>\n<p>");
	for (int kind = 0; kind < KIND_COUNT; kind++)
		rift_append_format(out,
		                   "<span style=\"margin-right:16px;white-space:nowrap\"><span style=\"color:#%02x%02x%02x\">"
		                   "&#9632;</span> %s: %s</span>\n",
		                   (unsigned)KINDS[kind].colour[0], (unsigned)KINDS[kind].colour[1],
		                   (unsigned)KINDS[kind].colour[2], KINDS[kind].name, KINDS[kind].meaning);
	rift_append(out, "</p>\n");
}

/* Roofs alone are not worth a picture. */
static bool has_rooms(const RiftReverbPlan *plan, size_t storey)
{
	for (size_t i = 0; i < plan->width * plan->height; i++)
		if (plan->storeys[storey][i].is_room)
			return true;
	return false;
}

static void append_reverb(RiftPage *page, const void *subject)
{
	static const char *const upper_floors[RIFT_PLAN_STOREYS - 1] = {"One floor up", "Two floors up", "Three floors up"};
	const RiftBakedSound *sound = subject;
	RiftReverbPlan plan = rift_reverb_plan(sound, page->arena, page->jobs);
	append_introduction(&page->out, &plan, sound->field.grid.voxel_size);
	rift_append(&page->out, "<div class=\"row\">\n");
	append_plan(page, &plan, 0, ALL_KINDS, "The lowest floor");
	rift_append(&page->out, "</div>\n<div class=\"row\">\n");
	for (int kind = 0; kind < KIND_COUNT; kind++)
		append_plan(page, &plan, 0, kind, rift_format(page->arena, "%s alone: white is 0", KINDS[kind].name).data);
	rift_append(&page->out, "</div>\n<div class=\"row\">\n");
	for (size_t storey = 1; storey < RIFT_PLAN_STOREYS; storey++)
		if (has_rooms(&plan, storey))
			append_plan(page, &plan, storey, ALL_KINDS, upper_floors[storey - 1]);
	rift_append(&page->out, "</div>\n");
}

RiftPanel rift_reverb_panel(const RiftBakedSound *sound)
{
	return (RiftPanel){append_reverb, sound};
}
