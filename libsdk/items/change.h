/* Laying what an item, a tier or a patch says on a tree: first its removals, then its values, then its scales. */
#ifndef RIFT_ITEMS_CHANGE_H
#define RIFT_ITEMS_CHANGE_H

#include "resolve/path.h"

typedef struct RiftChanger
{
	RiftMerger merger;
	RiftTask *task;
	/* Paths by their block and text, since many items write the same. One that is wrong has no steps. */
	RIFT_ARRAY(RiftFieldPath) paths;
	RiftTable path_indices;
	RiftArena scratch;
	/* It has reported that there is too much to copy, and what it gives from then on is incomplete. */
	bool is_over_limit;
} RiftChanger;

RiftChanger rift_changer_start(RiftTask *task);
void rift_changer_end(RiftChanger *changer);

/* With `is_whole`, a removal or scale that finds nothing in `base` is reported. */
RiftMerged rift_change_apply(RiftChanger *changer, const RiftMerged *base, const RiftMerged *change, bool is_whole);
/* The path in a node's value, with the ids in its brackets in full. It has no steps, after reporting, if bad. */
RiftFieldPath rift_change_path(RiftChanger *changer, const RiftBlock *block, const RiftMerged *node);

/* `id`, `extends` or `abstract`: what says which definition it is, and so is not inherited, patched or tiered. */
bool rift_is_identity_field(const RiftField *field);
/* `tree` without the children that `is_dropped` picks. */
RiftMerged rift_merged_without(RiftArena *arena, const RiftMerged *tree, bool (*is_dropped)(const RiftMerged *child));

#endif
