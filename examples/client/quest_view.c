#include "quest_view.h"

#include <stdio.h>

#define GOLD ((Vec3){1, 0.8, 0.25})
#define PALE ((Vec3){0.55, 0.8, 1})
#define GREY ((Vec3){0.7, 0.7, 0.7})
#define SHELL ((Vec3){0.3, 0.03, 0.03})
#define EYES ((Vec3){8, 6, 0.5})
#define HEALTH ((Vec3){0.2, 1.6, 0.2})

#define BEAM_HEIGHT 2.2
#define RING_POSTS 16
#define LINES_SHOWN 7
#define LINE_HEIGHT 0.036

static void add_leg(Vec3 hip, Vec3 outward, const Mesh *cylinder, Frame *frame)
{
	Vec3 rising = vec3_normalize(vec3_step(outward, UP, 0.5)), falling = vec3_normalize(vec3_step(outward, UP, -2.5));
	frame_add_rod(frame, cylinder, (Rod){hip, rising, 0.7, 0.09, SHELL});
	frame_add_rod(frame, cylinder, (Rod){vec3_step(hip, rising, 0.68), falling, 1, 0.07, SHELL});
}

/* Whatever a mission spawns is drawn as a bug that watches the camera. */
static void add_creature(RiftWorld *world, RiftItemId creature, const Mesh *cylinder, Frame *frame)
{
	Vec3 centre;
	double health, most;
	if (!rift_item_pose(world, creature, &centre, NULL))
		return;
	Vec3 right = vec3_normalize(vec3_cross(vec3_sub(centre, frame->camera), UP)), ahead = vec3_cross(right, UP);
	frame_add_rod(frame, cylinder, (Rod){vec3_step(centre, ahead, -0.6), ahead, 0.8, 0.8, SHELL});
	frame_add_rod(frame, cylinder, (Rod){centre, ahead, 0.55, 0.5, SHELL});
	for (int side = -1; side <= 1; side += 2)
	{
		frame_add_rod(frame, cylinder, (Rod){vec3_step(centre, right, 0.11 * side), ahead, 0.57, 0.1, EYES});
		for (int leg = -1; leg <= 1; leg++)
			add_leg(centre, vec3_normalize(vec3_step(vec3_scale(right, side), ahead, 0.7 * leg)), cylinder, frame);
	}
	if (rift_item_get(world, creature, "health", &health) && rift_item_get(world, creature, "Health.max", &most) &&
	    most > 0)
		frame_add_rod(frame, cylinder,
		              (Rod){vec3_step(vec3_step(centre, UP, 0.75), right, -0.5), right, health / most, 0.06, HEALTH});
}

static bool is_marked(const RiftObjective *objective)
{
	return objective->status == RIFT_BLOCK_RUNNING && *objective->marker.name;
}

static Vec3 colour_of(const RiftObjective *objective)
{
	return objective->status != RIFT_BLOCK_RUNNING ? GREY : objective->is_optional ? PALE : GOLD;
}

static void add_marker(const RiftObjective *objective, const Mesh *cylinder, Frame *frame)
{
	const RiftMissionPoint *point = &objective->marker;
	Vec3 colour = vec3_scale(colour_of(objective), 1.5);
	frame_add_rod(frame, cylinder, (Rod){point->position, UP, BEAM_HEIGHT, 0.05, colour});
	for (int i = 0; i < RING_POSTS; i++)
	{
		double angle = 360 * DEGREES * i / RING_POSTS;
		Vec3 post = vec3_step(point->position, (Vec3){cos(angle), 0, sin(angle)}, point->radius);
		frame_add_rod(frame, cylinder, (Rod){post, UP, 0.2, 0.06, colour});
	}
}

void quest_draw(const Quest *quest, const Mesh *cylinder, Frame *frame)
{
	for (size_t i = 0; i < quest->creature_count; i++)
		add_creature(quest->world, quest->creatures[i], cylinder, frame);
	RiftObjective objectives[MAX_OBJECTIVES];
	for (size_t i = 0, count = quest_objectives(quest, objectives); i < count; i++)
		if (is_marked(&objectives[i]))
			add_marker(&objectives[i], cylinder, frame);
}

/* Through walls, and at the edge of the screen while it is out of view. */
static void print_marker(const RiftObjective *objective, const Frame *frame, double aspect, const Overlay *overlay)
{
	Vec3 offset = vec3_sub(vec3_step(objective->marker.position, UP, BEAM_HEIGHT), frame->camera);
	Vec3 right = vec3_normalize(vec3_cross(frame->forward, UP)), up = vec3_cross(right, frame->forward);
	double height = 2 * tan(FIELD_OF_VIEW / 2) * fmax(vec3_dot(offset, frame->forward), 1e-9);
	double x = 0.5 + vec3_dot(offset, right) / (height * aspect), y = 0.46 - vec3_dot(offset, up) / height;
	bool is_aside = fabs(x - 0.5) > 0.45 || vec3_dot(offset, frame->forward) <= 0;
	char text[64];
	snprintf(text, sizeof text, "%s%.0f m%s", is_aside && x < 0.5 ? "< " : "", vec3_length(offset),
	         is_aside && x >= 0.5 ? " >" : "");
	overlay_print_at(overlay, is_aside ? (x < 0.5 ? 0.05 : 0.95) : x,
	                 is_aside ? (objective->is_optional ? 0.54 : 0.5) : fmin(fmax(y, 0.1), 0.8), ALIGN_CENTRE,
	                 colour_of(objective), text);
}

static void print_ending(const RiftMissionInfo *info, const RiftMods *mods, const Overlay *overlay)
{
	overlay_print_at(overlay, 0.5, 0.3, ALIGN_CENTRE, GOLD,
	                 info->result == RIFT_MISSION_WON ? "MISSION WON" : "MISSION LOST");
	overlay_print_at(overlay, 0.5, 0.3 + LINE_HEIGHT, ALIGN_CENTRE, WHITE,
	                 rift_text_find(mods, info->ending_text, "en"));
	overlay_print_at(overlay, 0.5, 0.3 + 2 * LINE_HEIGHT, ALIGN_CENTRE, GREY,
	                 *info->next_map || *info->next_mission ? "N goes on" : "N plays it again");
}

void quest_print(const Quest *quest, const RiftMods *mods, const Frame *frame, double aspect, const Overlay *overlay)
{
	RiftMissionInfo info;
	if (!rift_mission_info(quest->world, quest->mission, &info))
		return;
	RiftObjective objectives[MAX_OBJECTIVES];
	size_t count = quest_objectives(quest, objectives), line = 0;
	overlay_print_at(overlay, 0.985, 0.02, ALIGN_RIGHT, WHITE, rift_text_find(mods, info.name, "en"));
	for (size_t i = 0; i < count; i++)
	{
		char text[256];
		quest_describe(mods, &objectives[i], text, sizeof text);
		if (objectives[i].status == RIFT_BLOCK_RUNNING || i + LINES_SHOWN >= count)
			overlay_print_at(overlay, 0.985, 0.025 + LINE_HEIGHT * (double)++line, ALIGN_RIGHT,
			                 colour_of(&objectives[i]), text);
		if (is_marked(&objectives[i]))
			print_marker(&objectives[i], frame, aspect, overlay);
	}
	if (info.result != RIFT_MISSION_RUNNING)
		print_ending(&info, mods, overlay);
}
