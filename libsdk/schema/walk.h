/* The state of rift_validate, which validate.c and unknown.c share. */
#ifndef RIFT_SCHEMA_WALK_H
#define RIFT_SCHEMA_WALK_H

#include "schema/summary.h"

typedef struct RiftGivenField
{
	const RiftField *field;
	const RiftNode *node;
} RiftGivenField;

/* A block that is being walked. */
typedef struct RiftScope
{
	const struct RiftScope *outer;
	const RiftBlock *block;
	const RiftNode *node;
	/* Where its fields start in the walk's `given`, and a bit for each one's index, folded into a word. */
	size_t first_given;
	uint64_t given_bits;
	/* The keys of its entries and keyed blocks, as indices into the walk's `keyed`. */
	RiftTable keys;
	/* Where it stands in its definition. 0 where nothing is inherited. */
	uint64_t path;
	bool is_partial;
	/* One of its keys could not be read, and may be a required one. */
	bool has_unknown_key;
	/* It still defines its name, so that the uses are not reported as well. */
	const RiftNode *misspelt_id;
} RiftScope;

typedef struct RiftWalk
{
	const RiftSchema *schema;
	RiftDoc *doc;
	RiftSummary *summary;
	RiftArena *scratch;
	RiftTask *task;
	RiftValues values;
	RIFT_ARRAY(const RiftNode *) keyed;
	/* Stacks, since definitions may nest. */
	RIFT_ARRAY(RiftGivenField) given;
	RIFT_ARRAY(RiftUse) bases;
	RIFT_ARRAY(RiftRequirement) requirements;
	/* The unlisted names that already have their note. */
	RiftTable noted;
} RiftWalk;

/* An error under a complete schema, and otherwise a warning. */
RiftDiagnostic *rift_walk_report(RiftWalk *walk, RiftDiagCode code, RiftSpan span, const char *format, ...)
    RIFT_PRINTF(4, 5);
/* As messages call the block: by its key in the file. */
RiftStr rift_scope_title(const RiftScope *scope);

/* True, after reporting, for a line of prose or a stray keystroke. */
bool rift_report_remark(RiftWalk *walk, const RiftNode *node);
/* The same for `name = value` and `name 'value'`, as other languages have them. The value is not empty. */
bool rift_report_borrowed_syntax(RiftWalk *walk, const RiftNode *node);
/* The same for a sentence that happens to start with a field's name. */
bool rift_report_sentence(RiftWalk *walk, const RiftField *field, const RiftNode *node);
/* Gives the field whose key a stray word has displaced, after reporting. NULL if the key is no such word. */
const RiftField *rift_report_stray_word(RiftWalk *walk, const RiftScope *scope, const RiftNode *previous,
                                        const RiftNode *node);
/* Reports a key that is not one of the block's. Gives the field that was meant, if that can be told. */
const RiftField *rift_report_unknown_key(RiftWalk *walk, const RiftScope *scope, const RiftNode *previous,
                                         const RiftNode *node);
/* For a node with a value and a block, whose field takes only the value. True after reporting a block with no key. */
bool rift_report_lost_key(RiftWalk *walk, const RiftNode *node);
void rift_report_unknown_class(RiftWalk *walk, const RiftField *field, const RiftNode *node);

#endif
