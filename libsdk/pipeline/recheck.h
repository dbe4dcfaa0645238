/*
 * One file of a snapshot checked again, at a cost that does not grow with the mod. Only the files that it builds on are
 * read with it. Every other file takes part through the summary that it left in the snapshot.
 */
#ifndef RIFT_PIPELINE_RECHECK_H
#define RIFT_PIPELINE_RECHECK_H

#include "pipeline/snapshot.h"

typedef struct RiftRecheckOptions
{
	/* One of the snapshot's. */
	const RiftCheckedFile *file;
	/* What it is expected to build on. A wrong guess costs a second check. */
	const RiftSummary *guess;
	/* They take the place of the snapshot's texts, and are not copied. */
	const RiftVfsMadeFile *unsaved;
	size_t unsaved_count;
} RiftRecheckOptions;

typedef struct RiftRecheck
{
	RiftTask task;
	RiftCheckJob job;
	RiftModCheck mod;
	const RiftCheck *check;
	/* In that check, and what was found in it. Rules that need every definition at once have not run. */
	const RiftCheckedFile *file;
	RiftDiagnostics diagnostics;
	/* It builds on too many files for all of them to be read. */
	bool is_cut_short;
} RiftRecheck;

/* Never NULL. Free it before the snapshot, which no other thread may use meanwhile. */
RiftRecheck *rift_recheck(const RiftSnapshot *snapshot, const RiftRecheckOptions *options);
/* Takes NULL. */
void rift_recheck_free(RiftRecheck *recheck);

#endif
