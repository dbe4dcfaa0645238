/* The whole job of checking: finding the mods, their games and their rules, and applying their authors' policy. */
#ifndef RIFT_PIPELINE_CHECK_H
#define RIFT_PIPELINE_CHECK_H

#include "check/policy/policy.h"
#include "items/compile.h"
#include "scene/map_reading.h"

/* Zeroed is the defaults. Finish with rift_check_job_end. */
typedef struct RiftCheckJob
{
	/* A built-in game or a folder of schemas, in place of each mod's own. */
	const char *game;
	/* The Riftbreaker's packs, in place of those that the environment, the user's settings or Steam name. */
	const char *packs;
	RiftBaselineUse baseline;
	bool fixes;
	/* It is part of a build, so all files for The Riftbreaker must be made, and `last_map` is kept for the bake. */
	bool builds;
	/* For rift_check_tree. */
	const RiftCheckHooks *hooks;
	size_t hook_count;
	bool keeps_trees;

	/* For projects of a game that loads bundles. Its `project` is filled in. */
	RiftItemOptions items;

	/* The items of the last such project, until the job ends. */
	RiftItemCompiler *compiler;
	/* The files of the last project for The Riftbreaker, until the job ends. */
	struct RiftNativeDraft *draft;
	RiftMapReading last_map;

	/* What has been checked so far. */
	size_t file_count, mod_count;
	RiftPolicyCounts counts;
	/* The packs that were read, or NULL. */
	const char *used_packs;

	/* While a project is checked for the sake of one file or folder in it, that one's path. */
	RiftStr part;
	/* What one mod loads for all. */
	struct RiftCheckGames *games;
} RiftCheckJob;

/* A folder, zip or file: one mod, several, or a part of a project. Diagnostics have `shown_folder` before each path. */
void rift_check_path(RiftCheckJob *job, const char *path, RiftStr shown_folder, RiftTask *task);
/*
 * One project whose tree is open, with the job's hooks beside the game's own rules. The schema is in the result's
 * options. NULL if the game could not be loaded.
 */
RiftCheck *rift_check_tree(RiftCheckJob *job, RiftVfs *tree, const RiftProject *project, RiftTask *task);
void rift_check_job_end(RiftCheckJob *job);

#endif
