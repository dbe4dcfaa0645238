/* The whole job of `riftmod diff`: two brace files, or every one that two mods or a mod and the game both have. */
#ifndef RIFT_PIPELINE_DIFF_H
#define RIFT_PIPELINE_DIFF_H

#include "doc/diff.h"

typedef struct RiftFileDiff
{
	/* From the top of the mod. */
	RiftStr path;
	RIFT_ARRAY(RiftChange) changes;
	/* How it differs, where `changes` cannot say. NULL otherwise. */
	const char *remark;
	/* If asked for. */
	RiftStr patch;
	/* It is a brace file, but no patch gives its new version. */
	bool needs_copy;
} RiftFileDiff;

typedef RIFT_ARRAY(RiftFileDiff) RiftFileDiffs;

/* Each side is a file, a folder or a zip, and the old one may be the game's packs. Gives the files that differ. */
RiftFileDiffs rift_diff_paths(const char *before, const char *after, bool writes_patches, RiftTask *task);

#endif
