/* A mod as an editor sees it: checked with unsaved texts laid over the disk, and kept open for questions. */
#ifndef RIFT_PIPELINE_SNAPSHOT_H
#define RIFT_PIPELINE_SNAPSHOT_H

#include "pipeline/check_mod.h"

typedef struct RiftSnapshotOptions
{
	/* The top of one project or mod. If it is NULL or no folder, the unsaved texts are all the files that there are. */
	const char *folder;
	/* By their paths from the top. They are copied. One that is not on disk is a new file. */
	const RiftVfsMadeFile *unsaved;
	size_t unsaved_count;
	/* As `riftmod check` takes them. Either may be NULL. */
	const char *game, *packs;
	/* Folders below the top that are other mods. */
	RiftStrList foreign_folders;
	/* The texts are only a part of some mod. */
	bool is_fragment;
	/* Assets that need no second look. May be NULL. */
	struct RiftAssetMemory *sound_assets;
	/* Zero is one. */
	size_t jobs;
} RiftSnapshotOptions;

typedef struct RiftSnapshot
{
	/* Its diagnostics are those that `riftmod check` would give if the texts were saved, sorted. */
	RiftTask task;
	/* For a game that loads bundles, `job.compiler` holds the items after inheritance. */
	RiftCheckJob job;
	/* `mod.tree` is the files with the texts laid over them, and `mod.project` is NULL without riftmod.json. */
	RiftModCheck mod;
	/* The schema, each file's summary and the index of names. NULL if the game could not be loaded. */
	const RiftCheck *check;
	RiftVfs *disk;
} RiftSnapshot;

/* Never NULL. It writes nothing in the folder, and shares nothing with another snapshot. */
RiftSnapshot *rift_snapshot_take(const RiftSnapshotOptions *options);
/* Takes NULL. */
void rift_snapshot_free(RiftSnapshot *snapshot);

/* Whether a file has been saved, made or deleted in `folder`, which it was taken of. */
bool rift_snapshot_is_outdated(const RiftSnapshot *snapshot, const char *folder);
/* Those of sorted diagnostics that are about one file. They stay in place. */
RiftDiagnostics rift_diagnostics_of_file(RiftDiagnostics sorted, RiftStr file);
/* NULL if the check has no such file. */
const RiftCheckedFile *rift_snapshot_file(const RiftSnapshot *snapshot, RiftStr path);
/* The installed Riftbreaker. NULL for another game, and where it was not found. */
RiftPacks *rift_snapshot_packs(const RiftSnapshot *snapshot);
/* A copy of the texts and their paths. */
RiftVfsMadeFile *rift_unsaved_copy(RiftArena *arena, const RiftVfsMadeFile *texts, size_t count);

#endif
