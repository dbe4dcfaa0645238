/* A blueprint after inheritance. */
#ifndef RIFT_GAMES_RIFTBREAKER_BLUEPRINTS_H
#define RIFT_GAMES_RIFTBREAKER_BLUEPRINTS_H

#include "check/check.h"
#include "games/riftbreaker/packs.h"
#include "resolve/merge.h"

typedef struct RiftBlueprint
{
	/* Its children are the fields and components, each with its origin. */
	RiftMerged tree;
	/* Every base that was found, in the order in which they were laid over each other. */
	RiftStrList bases;
	RIFT_ARRAY(RiftOrigin *) origins;
} RiftBlueprint;

/* Looks in the mod, then in `packs`, which may be NULL. The result is in the task's arena. False after reporting. */
bool rift_blueprint_resolve(RiftBlueprint *blueprint, RiftVfs *mod, RiftPacks *packs, RiftStr name, RiftTask *task);
/* The same among the files of a check that has been made, whose index is filled. */
bool rift_blueprint_resolve_in(RiftBlueprint *blueprint, const RiftCheck *mod, RiftPacks *packs, RiftStr name,
                               RiftTask *task);
/* Call it after the last place has been asked for, whatever rift_blueprint_resolve gave. */
void rift_blueprint_release(RiftBlueprint *blueprint);

#endif
