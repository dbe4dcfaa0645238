/* Everything that is being played. The keyboard and a script both drive it through these calls. */
#ifndef CLIENT_GAME_H
#define CLIENT_GAME_H

#include "range.h"

#define TICK_SECONDS 0.033

typedef struct Game
{
	/* The newest set, and the one that the level was opened from. They differ after an edit that left the map alone. */
	RiftMods *mods, *level_mods;
	Level *level;
	Range range;
	Player player;
	/* The cells on each side of the player's that show their high layer. */
	uint32_t radius;
	bool is_tinted, is_from_above;
	/* What became of the last edit. */
	RiftError news;
} Game;

/* With NULL for `map_name`, the first map. The game must then stay where it is. Close it whatever the result. */
bool game_open(Game *game, const char *mods_path, const char *map_name, RiftError *error);
void game_close(Game *game);

/* Once a frame: takes in edited bundles and swaps cells. False if the map turns out to be damaged. */
bool game_stream(Game *game, RiftError *error);
/* Once every TICK_SECONDS. */
void game_tick(Game *game);
/* To the weapon. */
void game_send(Game *game, const char *event);

#endif
