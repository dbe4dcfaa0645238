/* A file's diagnostics as it is typed in, between one snapshot and the next. */
#ifndef RIFT_PIPELINE_REVISION_H
#define RIFT_PIPELINE_REVISION_H

#include "pipeline/recheck.h"

/* Zeroed is a file that has not been revised. Clear it before its snapshot is freed. */
typedef struct RiftRevision
{
	/* Sorted. What only a check of the whole mod can find is as the snapshot had it, moved along with the text. */
	RiftDiagnostics diagnostics;
	/* A new snapshot would find just these, and nothing new in another file. */
	bool is_final;

	/* The file checked by itself, as the snapshot has it and as it is now. */
	RiftRecheck *original, *latest;
	RiftStr original_text;
} RiftRevision;

/*
 * `unsaved` is every text that is open, and `text` is the one of them that has changed. False for a file that only a
 * new snapshot can judge, such as riftmod.json or one that is new.
 */
bool rift_revise(RiftRevision *revision, const RiftSnapshot *snapshot, RiftVfsMadeFile text,
                 const RiftVfsMadeFile *unsaved, size_t unsaved_count);
void rift_revision_clear(RiftRevision *revision);

#endif
