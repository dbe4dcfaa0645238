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

static void move_along(Player *player, Level *level, Vec3 axis, double distance)
{
	Vec3 direction = vec3_scale(axis, distance < 0 ? -1 : 1), knee = vec3_step(player->feet, UP, KNEE_HEIGHT);
	RiftMapHit wall = level_cast(level, knee, direction, fabs(distance) + BODY_RADIUS);
	player->feet =
	    vec3_step(player->feet, direction, wall.exists ? fmax(wall.distance - BODY_RADIUS, 0) : fabs(distance));
}

/* One axis after the other, so that the player slides along a wall. */
void player_walk(Player *player, Level *level, double ahead, double right)
{
	if (ahead == 0 && right == 0)
		return;
	double yaw = player->yaw * DEGREES;
	move_along(player, level, (Vec3){1, 0, 0}, ahead * sin(yaw) + right * cos(yaw));
	move_along(player, level, (Vec3){0, 0, 1}, right * sin(yaw) - ahead * cos(yaw));
	RiftMapHit ground = level_cast(level, vec3_step(player->feet, UP, KNEE_HEIGHT), vec3_scale(UP, -1), MAX_DROP);
	if (ground.exists)
		player->feet.y = ground.position[1];
}
