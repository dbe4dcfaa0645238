/* Everything that is being played. The keyboard and a script both drive it through these calls. */
#ifndef CLIENT_GAME_H
#define CLIENT_GAME_H

#include "hearing.h"
#include "range.h"

#define TICK_SECONDS 0.033

typedef struct Game
{
	/* The newest set, and the one that the level was opened from. They differ after an edit that left the map alone. */
	RiftMods *mods, *level_mods;
	Level *level;
	Range range;
	Player player;
	Hearing hearing;
	/* The cells on each side of the player's that show their high layer. */
	uint32_t radius;
	bool is_tinted, is_from_above;
	/* What became of the last edit. */
	RiftError news;
} Game;

/* Either may be NULL: the map is then the mission's or else the first, and the mission the map's first. */
typedef struct Choice
{
	const char *map, *mission;
} Choice;

/* The game must then stay where it is. Close it whatever the result. */
bool game_open(Game *game, const char *mods_path, Choice choice, RiftError *error);
void game_close(Game *game);

/* Once a frame: takes in edited bundles and swaps cells. False if the map turns out to be damaged. */
bool game_stream(Game *game, RiftError *error);
/* Once every TICK_SECONDS. */
void game_tick(Game *game);
/* To the weapon and the mission. */
void game_send(Game *game, const char *event);
/* Digs out the rock that is straight ahead, if it is within reach. */
void game_dig(Game *game);
/* Once the mission has ended: goes on to what its end names, or else plays it again. */
void game_go_on(Game *game);

#endif
