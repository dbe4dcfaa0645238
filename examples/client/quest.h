/* The mission that is being played, and the creatures that have been spawned. */
#ifndef CLIENT_QUEST_H
#define CLIENT_QUEST_H

#include "linear.h"

#include <riftmod/mission.h>

#define MAX_CREATURES 512
#define MAX_OBJECTIVES 256
#define CREATURE_RADIUS 0.6

typedef struct Quest
{
	RiftWorld *world;
	/* None on a map that has no mission. */
	RiftItemId mission;
	RiftItemId creatures[MAX_CREATURES];
	size_t creature_count;
} Quest;

/* Ends the one before, with its creatures. With NULL for `id` there is no mission. */
bool quest_start(Quest *quest, const char *id, RiftItemId player);
/* Spawns what is asked for, counts kills, and prints how the mission goes. */
void quest_take_event(Quest *quest, const RiftEvent *event);
/* The nearest, if there is one. */
bool quest_find_creature(const Quest *quest, Vec3 from, Vec3 *position);

/* Gives how many there are, oldest first. */
size_t quest_objectives(const Quest *quest, RiftObjective objectives[MAX_OBJECTIVES]);
/* The marker of the oldest objective that is running, has one, and is not optional. */
bool quest_find_goal(const Quest *quest, Vec3 *position);
/* Such as `[ ] Kill the crawlers  2/4  0:27`. */
void quest_describe(const RiftMods *mods, const RiftObjective *objective, char *text, size_t size);

#endif
