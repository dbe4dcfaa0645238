/* What the files that time the runtime's calls share. */
#ifndef RIFT_BENCH_CALLS_H
#define RIFT_BENCH_CALLS_H

#include "riftmod/runtime.h"

typedef struct Game
{
	const char *path;
	RiftMods *mods;
	RiftWorld *world;
	RiftError error;
	/* The bundle has this many guns, texts and objects. `turn` goes through them out of order. */
	uint32_t count, turn;
	char (*ids)[24];
} Game;

typedef struct Timer
{
	const char *name;
	double start;
	uint64_t calls, next_look;
} Timer;

/* Exits unless it holds. */
void insist(const Game *game, bool holds, const char *what);
Timer start_timer(const char *name);
/* Moves `turn` on. Once there have been enough calls, it prints their mean and gives false. */
bool goes_on(Timer *timer, Game *game);

/* Times an expression, which must always be true. */
#define TIME(name, ...) \
	for (Timer timer = start_timer(name); goes_on(&timer, game);) \
	insist(game, (__VA_ARGS__), name)

/* Whether it was there. */
bool drop_item(RiftWorld *world, RiftItemId item);

void time_mods(Game *game);
void time_map(Game *game);
void time_level(Game *game);
void time_world(Game *game);
void time_missions(Game *game, RiftItemId player);

#endif
