/* What is kept of a file once its tree is gone: the names that it defines and uses. */
#ifndef RIFT_SCHEMA_SUMMARY_H
#define RIFT_SCHEMA_SUMMARY_H

#include "schema/schema.h"

/* A required field that a definition gives or lacks. Its base, or what derives from it, may decide the matter. */
typedef struct RiftRequirement
{
	/* The same for one field of one block, in whichever definition. */
	uint64_t path;
	const RiftBlock *block;
	const RiftField *field;
	RiftSpan span;
	bool is_given;
} RiftRequirement;

typedef struct RiftDefinition
{
	const RiftNameKind *kind;
	/* With its namespace, if the kind has them. */
	RiftStr name;
	RiftSpan span;
	bool is_abstract;
	/* If not 0, a second definition with the same hash says the same thing and does no harm. */
	uint32_t content_hash;
	/* Ranges of the summary's `bases` and `requirements`. */
	uint32_t first_base, base_count;
	uint32_t first_requirement, requirement_count;
} RiftDefinition;

typedef struct RiftUse
{
	/* NULL for a file. */
	const RiftNameKind *kind;
	/* With its namespace, or a path as written with any implied extension. */
	RiftStr name;
	RiftSpan span;
	/* How many later uses in this file it also stands for. */
	uint32_t repeats;
} RiftUse;

/* Start with `{.arena = arena, .scratch = scratch}`. The names of uses are copied only when it is closed. */
typedef struct RiftSummary
{
	RiftArena *arena, *scratch;
	/* For names of a namespaced kind that are written without one. May be empty. */
	RiftStr own_namespace;
	/* Without it, only the first few uses of a name are kept. */
	bool keeps_every_use;
	RIFT_ARRAY(RiftDefinition) definitions;
	RIFT_ARRAY(RiftUse) uses;
	RIFT_ARRAY(RiftUse) bases;
	RIFT_ARRAY(RiftRequirement) requirements;
	/* For files, and then by the index of a kind. */
	RIFT_ARRAY(RiftTable) use_indices;
	RIFT_ARRAY(struct RiftUseCount) use_counts;
} RiftSummary;

/* The pointer holds until the next definition is added. */
RiftDefinition *rift_summary_define(RiftSummary *summary, const RiftNameKind *kind, RiftStr name, RiftSpan span);
/* The name as the summary would hold it. It may point into `scratch`. */
RiftStr rift_summary_full_name(RiftSummary *summary, const RiftNameKind *kind, RiftStr name);
/* An empty name is no use. A NULL kind is a file, by its path from the top of the mod. */
void rift_summary_use(RiftSummary *summary, const RiftNameKind *kind, RiftStr name, RiftSpan span);

/* Moves the uses out of `scratch`. Nothing can be added afterwards. */
void rift_summary_close(RiftSummary *summary);

#endif
