/* The whole job of showing one definition as the game will see it. */
#ifndef RIFT_PIPELINE_SHOW_H
#define RIFT_PIPELINE_SHOW_H

#include "games/riftbreaker/blueprints.h"
#include "items/figures.h"
#include "pipeline/check.h"

typedef struct RiftShowOptions
{
	/* A project, a folder inside one, or a mod for The Riftbreaker. */
	const char *path;
	RiftStr name;
	RiftLootPlace loot;
	/* The Riftbreaker's packs, in place of those that the environment or the user's settings name. */
	const char *packs;
} RiftShowOptions;

typedef struct RiftShown
{
	/* In full. */
	RiftStr name;
	bool is_abstract;
	RiftMerged tree;
	/* None while the project has errors. */
	RiftDerivedFigures figures;

	/* What the tree lives in. */
	RiftCheckJob job;
	RiftBlueprint blueprint;
} RiftShown;

/* Reports the project's errors, but not its warnings. False if there is nothing to show. Free it in either case. */
bool rift_show(const RiftShowOptions *options, RiftShown *shown, RiftTask *task);
void rift_shown_free(RiftShown *shown);

#endif
