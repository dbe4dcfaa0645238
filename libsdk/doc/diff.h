/* What changed between two versions of a brace file, by value. */
#ifndef RIFT_DOC_DIFF_H
#define RIFT_DOC_DIFF_H

#include "doc/edit.h"

typedef enum RiftChangeKind
{
	RIFT_CHANGED,
	RIFT_ADDED,
	RIFT_REMOVED,
	RIFT_MOVED
} RiftChangeKind;

typedef struct RiftChange
{
	RiftChangeKind kind;
	/* As doc/select.h reads it. */
	RiftStr path;
	/* Empty for a side that lacks the node, and for a block. */
	RiftStr old_value, new_value;
} RiftChange;

typedef struct RiftDiff
{
	RIFT_ARRAY(RiftChange) changes;
	/* A block with no key, whose children are the operations of doc/patch.h that make the changes. */
	RiftEdit *operations;
} RiftDiff;

/* `names` is as for rift_align. A top-level node with the key `ignored` may differ in its value. */
RiftDiff rift_diff(RiftArena *arena, const RiftDoc *before, const RiftDoc *after, const char *const *names,
                   const char *ignored);

#endif
