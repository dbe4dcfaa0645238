/* A project for The Riftbreaker: from its sources to the files that the game loads. */
#ifndef RIFT_PIPELINE_NATIVE_H
#define RIFT_PIPELINE_NATIVE_H

#include "pipeline/check.h"

typedef struct RiftNativeMod
{
	/*
	 * The hand-written files, those that patches changed and those made from items. It has no riftmod.json, no file of
	 * items or patches and no picture that an item names. Notes and art sources are still in it.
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

#endif
