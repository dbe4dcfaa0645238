/* `riftmod conflicts`: opening the mods and the game, comparing them, and writing the patch mod. */
#ifndef RIFT_PIPELINE_CONFLICTS_H
#define RIFT_PIPELINE_CONFLICTS_H

#include "games/riftbreaker/conflicts.h"

/* Finish with rift_conflicts_job_end, which ends the life of the results. */
typedef struct RiftConflictsJob
{
	/* In load order. Each is a mod's folder or zip, or a folder of several mods. */
	const char *const *paths;
	size_t path_count;
	/* Either may be NULL, but a merge needs the packs. */
	const char *packs_folder, *merge_folder;

	RIFT_ARRAY(RiftNamedMod) mods;
	RiftConflicts conflicts;
	size_t merged_count;

	RiftPacks *packs;
	RIFT_ARRAY(RiftVfs *) opened;
} RiftConflictsJob;

void rift_conflicts_job_run(RiftConflictsJob *job, RiftTask *task);
void rift_conflicts_job_end(RiftConflictsJob *job);

#endif
