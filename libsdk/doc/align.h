/* Which nodes in several versions of one block are the same thing. */
#ifndef RIFT_DOC_ALIGN_H
#define RIFT_DOC_ALIGN_H

#include "doc/node.h"

typedef struct RiftSlot
{
	struct RiftSlot *next;
	/* The key, and what tells it from others with that key: `ResearchCost[steel]`, `Effect[2]`. */
	RiftStr label;
	/* By version: the node or NULL, and the sibling before it. */
	const RiftNode **nodes, **previous;
	/* It is known only by its content, so a change to it looks like a removal and an addition. */
	bool is_nameless;
} RiftSlot;

typedef struct RiftAlignment
{
	RiftSlot *first;
	/* Several versions rewrote entries that have no name, so nothing says which became which. */
	bool is_ambiguous;
} RiftAlignment;

/*
 * `parents[0]` is the original, and any parent may be NULL. `names` are the fields that name a list's entries, the
 * likeliest first, ending in NULL. A file's top-level blocks are always told apart by name.
 */
RiftAlignment rift_align(RiftArena *arena, const RiftNode *const *parents, size_t count, const char *const *names,
                         bool is_top);

#endif
