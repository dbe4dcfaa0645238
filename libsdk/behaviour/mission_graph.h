/* What a mission that has been compiled tells other stages: its blocks and links, and the points that it uses. */
#ifndef RIFT_BEHAVIOUR_MISSION_GRAPH_H
#define RIFT_BEHAVIOUR_MISSION_GRAPH_H

#include "base/source.h"
#include "behaviour/named_point.h"

typedef enum RiftPointRole
{
	/* The player starts there. */
	RIFT_POINT_START,
	/* A block waits for the player to get there. */
	RIFT_POINT_GOAL,
	/* Something is spawned there. */
	RIFT_POINT_SPAWN,
	/* A guard measures the distance to it, or a sound plays there. It need not be reachable. */
	RIFT_POINT_MENTIONED
} RiftPointRole;

typedef struct RiftPointUse
{
	RiftStr name;
	RiftPointRole role;
	RiftPlace place;
} RiftPointUse;

typedef struct RiftMissionLink
{
	/* Into the mission's blocks. */
	size_t to;
	/* The field that holds it, such as `next` or `if_false`. */
	RiftStr field;
} RiftMissionLink;

typedef struct RiftMissionBlock
{
	/* `kind` is its key, such as `Objective`, and `summary` what it waits for or does, in a few words. */
	RiftStr kind, name, summary;
	RIFT_ARRAY(RiftMissionLink) links;
} RiftMissionBlock;

typedef struct RiftMissionGraph
{
	/* Both in full, as `cave:escape` and `cave:cave`. The map is empty for a mission that can be played anywhere. */
	RiftStr id, map;
	/* The first stands for the mission itself. Its links are those of `start` and of the rules. */
	RIFT_ARRAY(RiftMissionBlock) blocks;
	/* Every mention of a point, and every point that has one of those names: the map's, and the mission's own. */
	RIFT_ARRAY(RiftPointUse) uses;
	RiftNamedPoints points;
} RiftMissionGraph;

typedef RIFT_ARRAY(RiftMissionGraph) RiftMissionGraphs;

#endif
