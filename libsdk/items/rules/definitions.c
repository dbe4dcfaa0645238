#include "items/rules/rules.h"

#include "items/read.h"

#include <math.h>

typedef RIFT_ARRAY(const RiftField *) Fields;

typedef struct Inspection
{
	const RiftCatalogue *catalogue;
	/* For each of the schema's blocks that has been met: its fields that are required or counted. */
	RIFT_ARRAY(Fields *) demands;
	/* The checker reports required fields that were never written, so after any error this would say it twice. */
	bool reports_required;
	RiftTask *task;
} Inspection;

static bool is_counted(const RiftField *field)
{
	return field->block && field->is_list && (isfinite(field->min) || isfinite(field->max));
}

static const Fields *demands_of(Inspection *inspection, const RiftBlock *block)
{
	RiftArena *arena = &inspection->task->arena;
	while (inspection->demands.count <= block->index)
		RIFT_PUSH(arena, &inspection->demands, NULL);
	Fields **demands = &inspection->demands.items[block->index];
	if (*demands)
		return *demands;
	*demands = RIFT_NEW(arena, Fields, 1);
	for (const RiftField *field = block->fields.items; field < block->fields.items + block->fields.count; field++)
		if ((field->is_required && field->type != RIFT_TYPE_ID && !field->is_base) || is_counted(field))
			RIFT_PUSH(arena, *demands, field);
	return *demands;
}

static void check_demand(Inspection *inspection, const RiftMerged *block, const RiftField *field)
{
	size_t count = 0;
	RIFT_EACH_MERGED (child, block)
		count += child->field == field;
	if (count == 0 && field->is_required && inspection->reports_required)
		rift_report(inspection->task, RIFT_DIAG_MISSING_FIELD, rift_merged_key_place(block),
		            "after inheritance, this %.*s lacks `%.*s`", RIFT_STR_ARG(block->key), RIFT_STR_ARG(field->name));
	else if (is_counted(field) && ((double)count < field->min || (double)count > field->max))
		rift_report(inspection->task, RIFT_DIAG_BAD_BOUNDS, rift_merged_key_place(block),
		            "this %.*s has %zu of `%.*s`, but must have %s %.0f", RIFT_STR_ARG(block->key), count,
		            RIFT_STR_ARG(field->name),
		            field->min == field->max ? "exactly" : ((double)count < field->min ? "at least" : "at most"),
		            (double)count < field->min ? field->min : field->max);
}

static void check_complete(Inspection *inspection, const RiftMerged *block)
{
	if (!block->field->block || block->field->classes.count)
		return;
	const Fields *demands = demands_of(inspection, block->field->block);
	for (size_t i = 0; i < demands->count; i++)
		check_demand(inspection, block, demands->items[i]);
	RIFT_EACH_MERGED (child, block)
		if (child->has_block)
			check_complete(inspection, child);
}

static void check_references(Inspection *inspection, const RiftMerged *block)
{
	RIFT_EACH_MERGED (node, block)
	{
		bool is_use = node->field->type == RIFT_TYPE_REFERENCE && !node->field->is_base &&
		              !(rift_is_patch(block) && rift_str_is(node->key, "target"));
		const RiftEntry *entry = is_use ? rift_catalogue_find(inspection->catalogue, node->value) : NULL;
		if (entry && entry->is_abstract && entry->written->field->block->id->name_kind == node->field->name_kind)
			rift_report(inspection->task, RIFT_DIAG_ABSTRACT_USED, rift_merged_value_place(node),
			            "`%.*s` is abstract, so it is not in the game", RIFT_STR_ARG(entry->id));
		check_references(inspection, node);
	}
}

void rift_check_definitions(const RiftCatalogue *catalogue, const RiftInheritance *input, RiftTask *task)
{
	Inspection inspection = {.catalogue = catalogue, .reports_required = !rift_task_failed(task), .task = task};
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftEntry *entry = catalogue->entries.items[i];
		if (!entry->is_abstract && !entry->is_incomplete && rift_is_own(catalogue, &entry->tree))
			check_complete(&inspection, &entry->tree);
	}
	for (size_t i = 0; i < input->definitions.count; i++)
		check_references(&inspection, input->definitions.items[i]);
}
