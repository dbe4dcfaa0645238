/* The whole job of `riftmod diff`: two brace files, or every one that two mods or a mod and the game both have. */
#ifndef RIFT_PIPELINE_DIFF_H
#define RIFT_PIPELINE_DIFF_H

#include "doc/diff.h"

typedef struct RiftFileDiff
{
	/* From the top of the mod. */
	RiftStr path;
	RIFT_ARRAY(RiftChange) changes;
	/* Only one side has the file, or its bytes differ and it is no brace file. NULL otherwise. */
	const char *remark;
	/* If asked for. Empty if no patch gives the new version. */
	RiftStr patch;
} RiftFileDiff;

typedef RIFT_ARRAY(RiftFileDiff) RiftFileDiffs;

/* Each side is a file, a folder or a zip, and the old one may be the game's packs. Gives the files that differ. */
RiftFileDiffs rift_diff_paths(const char *before, const char *after, bool writes_patches, RiftTask *task);

#endif
