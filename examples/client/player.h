/* Walking among a level's colliders and rock. */
#ifndef CLIENT_PLAYER_H
#define CLIENT_PLAYER_H

#include "level.h"

#define EYE_HEIGHT 1.7

typedef struct Player
{
	Vec3 feet;
	/* In degrees. With both at 0 the player looks along -Z. They grow to the right and upward. */
	double yaw, pitch;
} Player;

Vec3 player_eye(const Player *player);
Vec3 player_aim(const Player *player);
void player_turn(Player *player, double right, double up);
void player_face(Player *player, Vec3 direction);
/* In metres, and no more than a step. Where no collider lies below, the player keeps their height. */
void player_walk(Player *player, Level *level, double ahead, double right);

#endif
