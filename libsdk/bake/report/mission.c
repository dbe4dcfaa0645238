#include "bake/report/mission.h"

#include "base/table.h"

#define MOST_BLOCKS_DRAWN 150
#define MOST_POINTS_NAMED 200
#define PLAN_SURROUNDINGS 12.0
#define HEADROOM 2.0
#define SMALLEST_MARK 7.0

static const struct
{
	const char *meaning, *colour;
} roles[] = {[RIFT_POINT_START] = {"the player starts", "#1f9d55"},
             [RIFT_POINT_GOAL] = {"a goal", "#d99400"},
             [RIFT_POINT_SPAWN] = {"something is spawned", "#e5142b"},
             [RIFT_POINT_MENTIONED] = {"other", "#2f6fde"}};

static RiftBounds bounds_of(const RiftNamedPoints *points)
{
	RiftBounds bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < points->count; i++)
		bounds = rift_bounds_add(bounds, points->items[i].position);
	return bounds;
}

/* Where most points lie under a roof, it looks from below the roof. */
static RiftPictureCamera plan_camera(const RiftPage *page, const RiftNamedPoints *points)
{
	RiftBounds bounds = bounds_of(points);
	RiftPictureCamera camera = rift_page_plan(page, rift_bounds_grow(bounds, PLAN_SURROUNDINGS));
	size_t covered_count = 0;
	for (size_t i = 0; i < points->count; i++)
		covered_count +=
		    rift_page_is_covered(page, &camera, rift_vec3_add(points->items[i].position, (RiftVec3){0, HEADROOM, 0}));
	if (2 * covered_count > points->count)
		camera.centre.y = bounds.max.y + HEADROOM;
	return camera;
}

static void append_mark(RiftPage *page, const RiftPictureCamera *camera, const RiftNamedPoint *point,
                        const char *colour, bool is_named)
{
	RiftPixel at = rift_page_pixel(camera, point->position);
	double radius = RIFT_MAX(point->radius / rift_vec3_length(camera->right), SMALLEST_MARK);
	rift_append_format(&page->out,
	                   "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%.0f\" style=\"fill:%s;fill-opacity:.7\"/>"
	                   "<line x1=\"%.0f\" y1=\"%.0f\" x2=\"%.0f\" y2=\"%.0f\" style=\"stroke:#fff;stroke-width:2\"/>",
	                   at.x, at.y, radius, colour, at.x, at.y, at.x + point->facing.x * radius,
	                   at.y + point->facing.z * radius);
	if (!is_named)
		return;
	rift_append_format(&page->out,
	                   "<text x=\"%.0f\" y=\"%.0f\" style=\"stroke:#000;stroke-width:3;paint-order:stroke\">", at.x,
	                   at.y + radius + 12);
	rift_append_markup_text(&page->out, point->name);
	rift_append(&page->out, "</text>\n");
}

static void append_plan(RiftPage *page, const RiftMissionGraph *mission)
{
	RiftTable first_roles = {0};
	for (const RiftPointUse *use = mission->uses.items;
	     mission->uses.count && use < mission->uses.items + mission->uses.count; use++)
		if (use->role < rift_table_get(&first_roles, use->name))
			rift_table_set(page->arena, &first_roles, use->name, use->role);
	RiftPictureCamera camera = plan_camera(page, &mission->points);
	rift_page_open_picture(page, "Its points, from above", &page->rays->high, &camera);
	for (size_t i = 0; i < mission->points.count; i++)
	{
		const RiftNamedPoint *point = &mission->points.items[i];
		size_t role = RIFT_MIN(rift_table_get(&first_roles, point->name), RIFT_POINT_MENTIONED);
		append_mark(page, &camera, point, roles[role].colour, i < MOST_POINTS_NAMED);
	}
	rift_append(&page->out, "</svg><div class=\"legend\">");
	for (size_t i = 0; i < RIFT_COUNT(roles); i++)
		rift_append_format(&page->out, "<i style=\"flex:0 0 14px;background:%s\"></i>%s", roles[i].colour,
		                   roles[i].meaning);
	rift_append(&page->out, "</div></figure>\n");
}

static void append_cell(RiftBuffer *out, RiftStr text)
{
	rift_append(out, "<td>");
	rift_append_markup_text(out, text);
}

static void append_table(RiftBuffer *out, const RiftMissionGraph *mission)
{
	rift_append(out, "<table><tr><th>Block<th>Kind<th>What it says<th>Leads to\n");
	for (const RiftMissionBlock *block = mission->blocks.items;
	     block && block < mission->blocks.items + mission->blocks.count; block++)
	{
		rift_append(out, "<tr>");
		append_cell(out, block->name);
		append_cell(out, block->kind);
		append_cell(out, block->summary);
		rift_append(out, "<td>");
		for (size_t i = 0; i < block->links.count; i++)
		{
			rift_append_format(out, "%s%.*s: ", i ? ", " : "", RIFT_STR_ARG(block->links.items[i].field));
			rift_append_markup_text(out, mission->blocks.items[block->links.items[i].to].name);
		}
		rift_append_char(out, '\n');
	}
	rift_append(out, "</table>\n");
}

static void append_mission(RiftPage *page, const void *subject)
{
	const RiftMissionGraph *mission = subject;
	rift_append(&page->out, "<h2>Mission ");
	rift_append_markup_text(&page->out, mission->id);
	rift_append_format(
	    &page->out,
	    "</h2>\n<p>Blocks: %zu. Points: %zu.</p>\n<div class=\"row\" style=\"grid-template-columns:1fr\">\n",
	    mission->blocks.count - 1, mission->points.count);
	if (mission->points.count)
		append_plan(page, mission);
	if (mission->blocks.count <= MOST_BLOCKS_DRAWN)
		rift_append_mission_chart(&page->out, mission, page->arena);
	else
		append_table(&page->out, mission);
	rift_append(&page->out, "</div>\n");
}

RiftPanel rift_mission_panel(const RiftMissionGraph *mission)
{
	return (RiftPanel){append_mission, mission};
}
