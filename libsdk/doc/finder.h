/*
 * Finds the children of a block that is being changed, at a cost that does not grow with its width. A wide block is
 * indexed when it is first asked about, so from then on its tree must be changed through the finder.
 */
#ifndef RIFT_DOC_FINDER_H
#define RIFT_DOC_FINDER_H

#include "base/table.h"
#include "doc/edit.h"

/* Start with `{.arena = arena}`, which is the tree's. */
typedef struct RiftFinder
{
	RiftArena *arena;
	/* How many nodes have been looked at. */
	uint64_t work;
	RiftTable indices;
	RIFT_ARRAY(struct RiftFinderList *) lists;
} RiftFinder;

/* A walk over some children of a block, which must not change meanwhile. */
typedef struct RiftCandidates
{
	RiftFinder *finder;
	RiftStr key, text;
	RiftEdit *next;
	RiftEdits *listed;
	size_t at;
} RiftCandidates;

/*
 * The children with this key whose own value, or that of one of their children, is `text`; with an empty text, all with
 * the key. They come in no order, and perhaps twice.
 */
RiftCandidates rift_finder_candidates(RiftFinder *finder, const RiftEdit *block, RiftStr key, RiftStr text);
/* NULL after the last. */
RiftEdit *rift_candidates_next(RiftCandidates *candidates);

/* Twins are a block's children with one key. Their positions count from 1, and are quickest in rising order. */
size_t rift_finder_twin_count(RiftFinder *finder, const RiftEdit *node);
size_t rift_finder_position(RiftFinder *finder, const RiftEdit *node);
/* NULL if there are fewer. */
RiftEdit *rift_finder_twin_at(RiftFinder *finder, const RiftEdit *block, RiftStr key, uint64_t position);

/* As their namesakes in doc/edit.h. */
RiftEdit *rift_finder_insert(RiftFinder *finder, RiftEdit *block, RiftEdit *node, RiftEdit *next);
void rift_finder_remove(RiftFinder *finder, RiftEdit *node);
void rift_finder_set(RiftFinder *finder, RiftEdit *node, RiftStr value, const RiftPlace *cause);

#endif
