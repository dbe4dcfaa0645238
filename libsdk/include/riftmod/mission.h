/*
 * Missions: graphs of objectives, timers, spawns and conditions, played in a world.
 *
 * A live mission is an item that the player holds. So rift_world_tick plays it, rift_world_save and rift_world_reload
 * keep it, rift_item_send gives it events, rift_item_get and rift_item_set reach its variables, and rift_item_remove
 * abandons it. It knows where the player is from rift_item_place on the player. It tells the game what happens by
 * RIFT_EVENT_SPAWN, RIFT_EVENT_BLOCK_START, RIFT_EVENT_BLOCK_FINISH and RIFT_EVENT_MISSION_END.
 *
 * Texts last as long as the world's mods, are never NULL, and are keys for rift_text_find. Only rift_mission_start
 * allocates.
 */
#ifndef RIFTMOD_MISSION_H
#define RIFTMOD_MISSION_H

#include "runtime.h"

typedef enum RiftBlockStatus
{
	/* It has not been reached. */
	RIFT_BLOCK_IDLE,
	RIFT_BLOCK_RUNNING,
	RIFT_BLOCK_DONE,
	/* An objective that failed, or a check that came out false. */
	RIFT_BLOCK_FAILED,
	/* By another block, or by the mission's end. */
	RIFT_BLOCK_STOPPED
} RiftBlockStatus;

typedef enum RiftMissionResult
{
	RIFT_MISSION_RUNNING,
	RIFT_MISSION_WON,
	RIFT_MISSION_LOST
} RiftMissionResult;

typedef struct RiftMissionPoint
{
	/* Empty for none. */
	const char *name;
	/* `facing` has length 1. */
	RiftXyz position, facing;
	double radius;
} RiftMissionPoint;

typedef struct RiftMissionInfo
{
	/* `map` is for rift_map_open, and empty if any will do. */
	const char *name, *description, *map;
	/* Where to put the player at first. */
	RiftMissionPoint start;
	RiftMissionResult result;
	/* Empty until it has ended: the block that ended it, what to tell the player, and where to go on. */
	const char *ending, *ending_text, *next_map, *next_mission;
} RiftMissionInfo;

/* A line for the screen: an Objective, or a Wait that has a text. */
typedef struct RiftObjective
{
	const char *name, *text;
	RiftBlockStatus status;
	bool is_wait, is_optional;
	/* As in "2 of 5". The goal is 0 if it counts nothing. */
	double count, goal;
	/* Since it began, and until its time is up. The second is negative unless a timer is running. */
	double seconds, seconds_left;
	/* Where to show a marker: of the points with that name, the nearest to the player. */
	RiftMissionPoint marker;
} RiftObjective;

/* The missions for a map, or with NULL all of them. It works as rift_definition_next does. */
RIFT_API bool rift_mission_next(const RiftMods *mods, const char *map, RiftData *mission, RiftError *error);

/* Its first blocks begin in the next tick. With none for `player`, tell it the player's position by rift_item_place. */
RIFT_API RiftItemId rift_mission_start(RiftWorld *world, const char *id, RiftItemId player);

/* For an item that is gone or no mission, the rest give false, 0 or RIFT_BLOCK_IDLE. */
RIFT_API bool rift_mission_info(const RiftWorld *world, RiftItemId mission, RiftMissionInfo *info);
/* The objectives that are running, done or failed and the waits that are running, oldest first. Returns how many. */
RIFT_API size_t rift_mission_objectives(const RiftWorld *world, RiftItemId mission, RiftObjective *objectives,
                                        size_t capacity);
RIFT_API RiftBlockStatus rift_mission_block(const RiftWorld *world, RiftItemId mission, const char *block);
/* The points with this name, or with NULL all that the mission uses. Returns how many there are. */
RIFT_API size_t rift_mission_points(const RiftWorld *world, RiftItemId mission, const char *name,
                                    RiftMissionPoint *points, size_t capacity);

/* The game says what counts as a kill. `item` is the full id of what died, or NULL. */
RIFT_API bool rift_mission_count_kill(RiftWorld *world, RiftItemId mission, const char *item);
RIFT_API bool rift_mission_count_dug(RiftWorld *world, RiftItemId mission, uint32_t cells);

#endif
