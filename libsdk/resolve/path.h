/* Paths that pick values out of a definition, and what else needs the schema of a merged tree. */
#ifndef RIFT_RESOLVE_PATH_H
#define RIFT_RESOLVE_PATH_H

#include "resolve/merge.h"
#include "schema/schema.h"

/* One step of a path such as `Slot[scope].accepts[optic]`. */
typedef struct RiftPathStep
{
	const RiftField *field;
	/* Picks from a list the value that equals this, or the block whose key field does. Empty picks them all. */
	RiftStr entry;
} RiftPathStep;

typedef struct RiftFieldPath
{
	const RiftPathStep *steps;
	size_t count;
} RiftFieldPath;

/* The path starts in `block`, and points into `text`. False after reporting at `place`. */
bool rift_field_path_parse(RiftArena *arena, const RiftBlock *block, RiftStr text, RiftPlace place, RiftFieldPath *path,
                           RiftTask *task);

/* Changes a copy of a node, or returns false to drop it. */
typedef bool RiftRewrite(void *context, RiftMerged *node);

/* Rewrites each node that the path picks, and returns how many. The empty path picks `tree`. NULL drops them all. */
size_t rift_merged_rewrite(RiftMerger *merger, RiftMerged *tree, RiftFieldPath path, RiftRewrite *rewrite,
                           void *context);

/* The policy for trees that were made with a schema. */
RiftMergeRule rift_merge_by_schema(const RiftMerged *parent, const RiftMerged *child);

/* A block's number, integer, boolean or duration in seconds; or else the schema's default; or else `otherwise`. */
double rift_merged_number(const RiftMerged *block, const char *key, double otherwise);
double rift_field_number(const RiftMerged *block, const RiftField *field, double otherwise);

#endif
