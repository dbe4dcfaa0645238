/* Which of a schema's fields a bundle carries, and under what numbers. */
#ifndef RIFT_BUNDLE_LAYOUT_H
#define RIFT_BUNDLE_LAYOUT_H

#include "format/data.h"
#include "riftmod/runtime.h"
#include "schema/schema.h"

/* The first field of every layout. It serves for values that no schema describes. */
#define RIFT_UNTYPED_FIELD 0

typedef struct RiftPlannedField
{
	RiftStr name;
	uint64_t name_hash;
	/* NULL for the untyped field, and for one that stands for a whole definition. */
	const RiftField *field;
	/* The block that it holds, or NULL. */
	const RiftBlock *block;
	/* For a field with classes: where its twins start, one for each class. */
	uint32_t first_class;
	uint8_t flags;
} RiftPlannedField;

/* Each is the number of a field, or 0. */
typedef struct RiftPlannedBlock
{
	uint32_t first, count;
	uint32_t entries, label;
	/* The field that stands for a definition of this block. */
	uint32_t root;
	bool is_planned;
} RiftPlannedBlock;

typedef struct RiftLayoutPlan
{
	RiftArena *arena;
	RIFT_ARRAY(RiftPlannedField) fields;
	/* By the blocks' indices in the schema. */
	RiftPlannedBlock *blocks;
} RiftLayoutPlan;

RiftLayoutPlan rift_layout_plan(RiftArena *arena, const RiftSchema *schema);
/* Adds a kind of definition, with every block that can stand in it. */
void rift_layout_add_kind(RiftLayoutPlan *plan, const RiftBlock *block);
/* The field of a block that a child with this key is, given what the schema made of it, which may be NULL. */
uint32_t rift_layout_field(const RiftLayoutPlan *plan, const RiftBlock *block, RiftStr key, const RiftField *field);

/* What one value of a field is stored as. */
RiftDataType rift_stored_type(const RiftField *field);
/* `10-26` or `2024-01-20`. */
RiftStr rift_stored_date(RiftArena *arena, RiftDate date);
double rift_stored_seconds(const RiftValue *duration);

#endif
