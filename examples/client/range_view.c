#include "range_view.h"

#include "support.h"

#define RED ((Vec3){0.7, 0.03, 0.02})
#define GREEN ((Vec3){0.1, 0.8, 0.1})
#define BLUE ((Vec3){0.05, 0.2, 0.8})
#define WOOD ((Vec3){0.2, 0.1, 0.04})
#define STEEL ((Vec3){0.05, 0.055, 0.06})
#define SPARK ((Vec3){4, 2, 0.3})

#define TARGET_RINGS 5

static void add_target(const Range *range, const Target *target, const Mesh *cylinder, Frame *frame)
{
	Vec3 behind = vec3_step(target->centre, range->facing, -0.04), right = vec3_cross(UP, range->facing);
	frame_add_rod(frame, cylinder, (Rod){behind, vec3_scale(UP, -1), EYE_HEIGHT, 0.08, WOOD});
	double health = range_value(range, target->body, "health", 0) / TARGET_HEALTH;
	Vec3 bar = vec3_step(vec3_step(target->centre, UP, TARGET_RADIUS + 0.15), right, -TARGET_RADIUS);
	frame_add_rod(frame, cylinder, (Rod){bar, right, 2 * TARGET_RADIUS * health, 0.06, GREEN});
	for (int ring = 0; health > 0 && ring < TARGET_RINGS; ring++)
	{
		double width = 2 * TARGET_RADIUS * (TARGET_RINGS - ring) / TARGET_RINGS;
		frame_add_rod(frame, cylinder,
		              (Rod){target->centre, range->facing, 0.01 * (3 + ring), width, ring % 2 ? WHITE : RED});
	}
}

void range_draw(const Range *range, const Mesh *cylinder, Frame *frame)
{
	for (size_t i = 0; range->has_targets && i < TARGET_COUNT; i++)
		add_target(range, &range->targets[i], cylinder, frame);
	Vec3 position, aim;
	for (size_t i = 0; i < MAX_THROWN; i++)
		if (rift_item_pose(range->world, range->thrown[i], &position, &aim))
			frame_add_rod(frame, cylinder, (Rod){position, UP, 0.2, 0.15, BLUE});
	RiftSweep flights[256];
	size_t count = rift_world_projectiles(range->world, flights, COUNT(flights));
	for (size_t i = 0; i < count && i < COUNT(flights); i++)
		if (vec3_length(vec3_sub(flights[i].origin, frame->camera)) > 1)
			frame_add_rod(frame, cylinder,
			              (Rod){flights[i].origin, flights[i].direction, flights[i].length, 0.04, SPARK});
	for (const Mark *mark = range->marks; mark < range->marks + MAX_MARKS; mark++)
		if (mark->fades_at > rift_world_ticks(range->world))
			frame_add_rod(frame, cylinder, (Rod){mark->position, UP, mark->size, mark->size, SPARK});
}

void range_draw_shooter(const Player *player, bool is_from_above, const Mesh *cylinder, Frame *frame)
{
	Vec3 aim = player_aim(player), right = vec3_normalize(vec3_cross(aim, UP)), down = vec3_cross(aim, right);
	Vec3 grip = vec3_step(vec3_step(player_eye(player), right, 0.25), down, 0.25);
	frame_add_rod(frame, cylinder, (Rod){grip, aim, 0.65, 0.07, WOOD});
	frame_add_rod(frame, cylinder, (Rod){grip, aim, 0.95, 0.035, STEEL});
	if (is_from_above)
		frame_add_rod(frame, cylinder, (Rod){player->feet, UP, EYE_HEIGHT, 0.7, BLUE});
}
