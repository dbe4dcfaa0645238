#include "items/rules/rules.h"

#include "items/read.h"

#include <math.h>

typedef enum Reporting
{
	REPORTS_NOTHING,
	REPORTS_COUNTS,
	REPORTS_ALL
} Reporting;

static bool is_counted(const RiftField *field)
{
	return field->block && field->is_list && (isfinite(field->min) || isfinite(field->max));
}

static const RiftFieldList *demands_of(RiftInspection *inspection, const RiftBlock *block)
{
	RiftArena *arena = &inspection->task->arena;
	while (inspection->demands.count <= block->index)
		RIFT_PUSH(arena, &inspection->demands, NULL);
	RiftFieldList **demands = &inspection->demands.items[block->index];
	if (*demands)
		return *demands;
	*demands = RIFT_NEW(arena, RiftFieldList, 1);
	for (const RiftField *field = block->fields.items; field && field < block->fields.items + block->fields.count;
	     field++)
		if ((field->is_required && field->type != RIFT_TYPE_ID && !field->is_base) || is_counted(field))
			RIFT_PUSH(arena, *demands, field);
	return *demands;
}

static void report_count(const RiftMerged *block, const RiftField *field, size_t count, RiftTask *task)
{
	bool is_short = (double)count < field->min;
	const char *bound = is_short ? "at least" : "at most";
	rift_report(task, RIFT_DIAG_BAD_BOUNDS, rift_merged_key_place(block),
	            "this %.*s has %zu of `%.*s`, but must have %s %.0f", RIFT_STR_ARG(block->key), count,
	            RIFT_STR_ARG(field->name), field->min == field->max ? "exactly" : bound,
	            is_short ? field->min : field->max);
}

static bool meets_demand(const RiftMerged *block, const RiftField *field, Reporting reporting, RiftTask *task)
{
	size_t count = 0;
	RIFT_EACH_MERGED (child, block)
		count += child->field == field;
	bool is_lacking = count == 0 && field->is_required;
	bool is_miscounted = !is_lacking && is_counted(field) && ((double)count < field->min || (double)count > field->max);
	if (is_lacking && reporting == REPORTS_ALL)
		rift_report(task, RIFT_DIAG_MISSING_FIELD, rift_merged_key_place(block),
		            "after inheritance, this %.*s lacks `%.*s`", RIFT_STR_ARG(block->key), RIFT_STR_ARG(field->name));
	if (is_miscounted && reporting != REPORTS_NOTHING)
		report_count(block, field, count, task);
	return !is_lacking && !is_miscounted;
}

static bool is_complete(RiftInspection *inspection, const RiftMerged *block, Reporting reporting)
{
	if (!block->field->block || block->field->classes.count)
		return block->field->classes.count == 0;
	const RiftFieldList *demands = demands_of(inspection, block->field->block);
	bool is_met = true;
	for (size_t i = 0; i < demands->count; i++)
		is_met &= meets_demand(block, demands->items[i], reporting, inspection->task);
	RIFT_EACH_MERGED (child, block)
		is_met &= !child->has_block || is_complete(inspection, child, reporting);
	return is_met;
}

void rift_excuse_complete(RiftSummary *summary, RiftInspection *inspection)
{
	for (size_t i = 0; i < summary->definitions.count; i++)
	{
		RiftDefinition *definition = &summary->definitions.items[i];
		RiftEntry *entry = rift_catalogue_find(inspection->catalogue, definition->name);
		if (entry && !entry->is_abstract && !entry->is_incomplete &&
		    entry->written->field->block->id->name_kind == definition->kind)
		{
			entry->is_excused = is_complete(inspection, &entry->tree, REPORTS_NOTHING);
			definition->is_abstract |= entry->is_excused;
		}
	}
}

static void check_references(RiftInspection *inspection, const RiftMerged *block)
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

void rift_check_definitions(RiftInspection *inspection, const RiftInheritance *input)
{
	const RiftCatalogue *catalogue = inspection->catalogue;
	/* After an error, a field may be lacking because its value was wrong, or the checker may have said so already. */
	Reporting reporting = rift_task_failed(inspection->task) ? REPORTS_COUNTS : REPORTS_ALL;
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftEntry *entry = catalogue->entries.items[i];
		bool is_settled = entry->is_excused && !entry->is_foreign;
		if (!entry->is_abstract && !entry->is_incomplete && !is_settled && rift_is_own(catalogue, &entry->tree))
			is_complete(inspection, &entry->tree, reporting);
	}
	for (size_t i = 0; i < input->definitions.count; i++)
		check_references(inspection, input->definitions.items[i]);
}
