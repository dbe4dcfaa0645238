/* A three-way merge of brace files, by field. Text is carried over as it was written, comments and all. */
#ifndef RIFT_DOC_COMBINE_H
#define RIFT_DOC_COMBINE_H

#include "doc/doc.h"

/* Something that a version changed and the last version does not have. */
typedef struct RiftDifference
{
	/* Such as `EntityBlueprint[a]`, `HealthDesc` and `health`, joined by dots. Empty for the whole file. */
	RiftStr path;
	/* By version: the node or NULL, and whether it differs from the original's. */
	const RiftNode *const *nodes;
	const bool *is_changed;
	/* The version that the merge takes it from: the last that changed it. */
	size_t taken;
	/* Versions changed it in different ways, so the merge loses one. */
	bool is_clash;
} RiftDifference;

typedef RIFT_ARRAY(RiftDifference) RiftDifferences;

typedef struct RiftVersions
{
	/* The first is the original, or NULL if there is none. The rest are in rising order of priority. */
	RiftDoc *const *docs;
	size_t count;
	/* As for rift_align. */
	const char *const *names;
} RiftVersions;

/* Gives the merged text, in the standard layout. No document may have errors. */
RiftStr rift_combine_trees(RiftArena *arena, RiftVersions versions, RiftDifferences *differences);
/* Where some nodes, one from each document, differ. */
RiftDifferences rift_compare_trees(RiftArena *arena, RiftVersions versions, const RiftNode *const *nodes);

#endif
