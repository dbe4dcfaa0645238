#include "player.h"

#define BODY_RADIUS 0.45
/* What is lower is stepped onto. */
#define KNEE_HEIGHT 0.5
#define MAX_DROP 50.0
#define MAX_PITCH 89.0

Vec3 player_eye(const Player *player)
{
	return vec3_step(player->feet, UP, EYE_HEIGHT);
}

Vec3 player_aim(const Player *player)
{
	double yaw = player->yaw * DEGREES, pitch = player->pitch * DEGREES;
	return (Vec3){sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)};
}

void player_turn(Player *player, double right, double up)
{
	player->yaw = fmod(player->yaw + right, 360);
	player->pitch = fmax(-MAX_PITCH, fmin(player->pitch + up, MAX_PITCH));
}

void player_face(Player *player, Vec3 direction)
{
	player_turn(player, atan2(direction.x, -direction.z) / DEGREES - player->yaw,
	            atan2(direction.y, hypot(direction.x, direction.z)) / DEGREES - player->pitch);
}

static double free_way(Level *level, Vec3 from, Vec3 direction, double distance)
{
	LevelHit wall = level_cast(level, from, direction, distance + BODY_RADIUS);
	return wall.exists ? fmax(wall.distance - BODY_RADIUS, 0) : distance;
}

static void move_along(Player *player, Level *level, Vec3 axis, double distance)
{
	Vec3 direction = vec3_scale(axis, distance < 0 ? -1 : 1), knee = vec3_step(player->feet, UP, KNEE_HEIGHT);
	double way = free_way(level, player_eye(player), direction, free_way(level, knee, direction, fabs(distance)));
	player->feet = vec3_step(player->feet, direction, way);
}

/* One axis after the other, so that the player slides along a wall. */
void player_walk(Player *player, Level *level, double ahead, double right)
{
	if (ahead == 0 && right == 0)
		return;
	double yaw = player->yaw * DEGREES;
	move_along(player, level, (Vec3){1, 0, 0}, ahead * sin(yaw) + right * cos(yaw));
	move_along(player, level, (Vec3){0, 0, 1}, right * sin(yaw) - ahead * cos(yaw));
	LevelHit ground = level_cast(level, vec3_step(player->feet, UP, KNEE_HEIGHT), vec3_scale(UP, -1), MAX_DROP);
	if (ground.exists)
		player->feet.y += KNEE_HEIGHT - ground.distance;
}
