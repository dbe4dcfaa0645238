/* A project for The Riftbreaker: from its sources to the files that the game loads. */
#ifndef RIFT_PIPELINE_NATIVE_H
#define RIFT_PIPELINE_NATIVE_H

#include "games/riftbreaker/packs.h"
#include "pipeline/check.h"

typedef struct RiftNativeMod
{
	/*
	 * The hand-written files, those that patches changed and those made from items. It has no file of items, patches
	 * or their tables. riftmod.json, notes and art sources are still in it.
	 */
	RiftVfs *files;
	size_t item_count, patched_count;
} RiftNativeMod;

/*
 * Checks a project as rift_check_tree does, and builds it in memory. False after reporting. Whatever it gives, close
 * `mod->files`, unless that is NULL, before `tree` is closed and the job ends.
 */
bool rift_native_compile(RiftCheckJob *job, RiftVfs *tree, const RiftProject *project, RiftNativeMod *mod,
                         RiftTask *task);

/*
 * The files that a mod gives the game, without a check of them: those of `tree`, and if that is a project for The
 * Riftbreaker, with its patches applied and its weapons made. `packs` may be NULL. Close it before `tree`.
 */
RiftVfs *rift_native_open(RiftVfs *tree, RiftStr shown_folder, RiftPacks *packs, RiftTask *task);

/* The mod's folder, where `chosen` may be NULL. NULL after reporting. */
const char *rift_native_destination(const RiftProject *project, const char *chosen, RiftTask *task);
/* Its folder in the installed game. NULL after reporting, as when another mod is there. */
const char *rift_install_destination(RiftCheckJob *job, const RiftProject *project, const RiftNativeMod *mod,
                                     RiftTask *task);

typedef struct RiftNativeCounts
{
	size_t file_count;
	uint64_t size;
} RiftNativeCounts;

/* Writes the files that the game loads, as base/own_folder.h does. False after reporting. */
bool rift_native_write(const RiftProject *project, const RiftNativeMod *mod, const char *folder,
                       RiftNativeCounts *counts, RiftTask *task);

#endif
