/* Checks a `Mission`, and compiles it to the tables of format/machine.h with a state for each block. */
#ifndef RIFT_BEHAVIOUR_MISSION_H
#define RIFT_BEHAVIOUR_MISSION_H

#include "behaviour/behaviour.h"
#include "behaviour/mission_graph.h"

typedef enum RiftMapKnowledge
{
	RIFT_MAP_WAS_READ,
	/* That has been reported, so any point is let pass. */
	RIFT_MAP_IS_FAULTY,
	/* It belongs to a mod that is not at hand. */
	RIFT_MAP_IS_ABSENT
} RiftMapKnowledge;

typedef struct RiftMapPoints
{
	RiftNamedPoints points;
	RiftMapKnowledge knowledge;
} RiftMapPoints;

typedef struct RiftMissionOptions
{
	RiftBehaviourOptions behaviour;
	RiftMapPoints map;
} RiftMissionOptions;

/* Whether a field of a Mission holds blocks that links lead to. */
bool rift_is_mission_block(RiftStr key);

/* After inheritance. The tables are empty after an error. They and the graph, whose id is left to the caller, are in
 * the task's arena. */
RiftStr rift_mission_compile(const RiftMerged *mission, const RiftMissionOptions *options, RiftMissionGraph *graph,
                             RiftTask *task);

#endif
