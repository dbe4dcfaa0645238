/* Inheritance: trees laid over each other, in which every value remembers where it was written. */
#ifndef RIFT_RESOLVE_MERGE_H
#define RIFT_RESOLVE_MERGE_H

#include "doc/doc.h"

struct RiftField;

/* A file that values come from. Unlike a RiftSource, it gives places to any number of threads at once. */
typedef struct RiftOrigin RiftOrigin;

/* The name and text are not copied. */
RiftOrigin *rift_origin_new(RiftArena *arena, RiftStr name, RiftStr text);
RiftStr rift_origin_name(const RiftOrigin *origin);
/* The id of the mod that wrote it, which its short names belong to. Empty until it is set. */
RiftStr rift_origin_owner(const RiftOrigin *origin);
void rift_origin_set_owner(RiftOrigin *origin, RiftStr owner);
RiftPlace rift_origin_place(RiftOrigin *origin, RiftSpan span);
/* Frees the index of lines, which the first place made. */
void rift_origin_release(RiftOrigin *origin);

/* Never changed once made, so a derived tree shares every block that it does not touch with its base. */
typedef struct RiftMerged
{
	RiftStr key, value;
	const struct RiftMerged *children;
	/* What the schema says of it. NULL in a tree that was made without one. */
	const struct RiftField *field;
	RiftOrigin *origin;
	RiftSpan value_span;
	uint32_t key_offset;
	unsigned count : 29;
	/* A RiftValueType. */
	unsigned type : 2;
	unsigned has_block : 1;
} RiftMerged;

#define RIFT_EACH_MERGED(node, parent) \
	for (const RiftMerged *(node) = rift_merged_next(parent, NULL); (node); (node) = rift_merged_next(parent, node))
#define RIFT_EACH_MERGED_NAMED(node, parent, key) \
	for (const RiftMerged *(node) = rift_merged_child(parent, key); (node); (node) = rift_merged_twin(parent, node))

/* These take a NULL parent, so that look-ups chain, and give NULL or an empty text for what is not there. */
static inline const RiftMerged *rift_merged_next(const RiftMerged *parent, const RiftMerged *child)
{
	size_t at = child ? (size_t)(child - parent->children) + 1 : 0;
	return parent && at < parent->count ? &parent->children[at] : NULL;
}
const RiftMerged *rift_merged_child(const RiftMerged *parent, const char *key);
RiftStr rift_merged_value(const RiftMerged *parent, const char *key);
/* The next child with the same key as `child`. */
const RiftMerged *rift_merged_twin(const RiftMerged *parent, const RiftMerged *child);

/* For a node that is still being made. */
static inline void rift_merged_set_children(RiftMerged *node, const RiftMerged *children, size_t count)
{
	node->children = children;
	node->count = count & 0x1FFFFFFFU;
	node->has_block = 1;
}

RiftPlace rift_merged_key_place(const RiftMerged *node);
RiftPlace rift_merged_value_place(const RiftMerged *node);

/* The order of a block's children in a tree made with a schema: by field, and then by key. Else all are equal. */
int rift_merged_compare(const RiftMerged *a, const RiftMerged *b);

/* A document's node and all below it. It points into the document's text, but not at its nodes. */
RiftMerged rift_merged_from(RiftArena *arena, RiftOrigin *origin, const RiftNode *node);

typedef enum RiftMergeKind
{
	/* A value takes the place of the base's, and a block is merged with it field by field. */
	RIFT_MERGE_FIELDS,
	/* The nodes with this key take the place of all of the base's. */
	RIFT_MERGE_REPLACE,
	/* They follow the base's. A plain value that the base has already is not added again. */
	RIFT_MERGE_APPEND,
	/* One whose `identity` field equals that of one of the base's is merged with it; the others follow. */
	RIFT_MERGE_BY_IDENTITY
} RiftMergeKind;

typedef struct RiftMergeRule
{
	RiftMergeKind kind;
	RiftStr identity;
} RiftMergeRule;

/* How `child`, which stands in `parent`, meets the base's nodes with its key. */
typedef RiftMergeRule RiftMergePolicy(const RiftMerged *parent, const RiftMerged *child);

typedef struct RiftMerger
{
	RiftArena *arena;
	RiftMergePolicy *policy;
	/* How many entries of long lists it has copied: the one cost that can grow faster than the input. */
	size_t node_count;
} RiftMerger;

#define RIFT_LONG_LIST 64

/* Room for the children of a changed block. */
RiftMerged *rift_merger_take(RiftMerger *merger, size_t count);

/* `over` laid on `base`. For several bases, fold from the first to the last, and then lay the tree's own on top. */
RiftMerged rift_merge(RiftMerger *merger, const RiftMerged *base, const RiftMerged *over);

#endif
