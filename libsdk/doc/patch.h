/* The lines of a patch, which set, add and remove nodes of a brace file. docs/patches.md has the language. */
#ifndef RIFT_DOC_PATCH_H
#define RIFT_DOC_PATCH_H

#include "doc/select.h"

typedef struct RiftOperation RiftOperation;
typedef RIFT_ARRAY(RiftOperation *) RiftOperations;

/* Reads a block's children, but for those with one of `other_keys`, which may be NULL. Reports each fault. */
RiftOperations rift_operations_read(RiftArena *arena, RiftDoc *doc, const RiftNode *block, const char *other_keys,
                                    RiftTask *task);

/* The work on one file. */
typedef struct RiftPatching
{
	RiftSelecting selecting;
	RiftTask *task;
	size_t added_count;
	bool has_changed;
	/* Reported, and nothing more is applied. */
	bool is_over_limit;
} RiftPatching;

/* `names` is as for rift_align, and `arena` is the tree's. */
static inline RiftPatching rift_patching_start(const char *const *names, RiftArena *arena, RiftTask *task)
{
	return (RiftPatching){.selecting = {names, {.arena = arena}}, .task = task};
}

/* In order, with paths that start at each of `tops`. Several threads may apply the same operations. */
void rift_operations_apply(RiftPatching *patching, RiftOperations operations, RiftEdits tops);
/* After every file: reports those that never picked anything. */
void rift_operations_report_unused(RiftOperations operations, RiftStr target, RiftTask *task);

#endif
