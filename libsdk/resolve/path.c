#include "resolve/path.h"

#include "base/suggest.h"

#define MICROSECONDS 1e6

/* Takes `name` or `name[entry]`, and the dot after it, off `rest`. */
static bool take_step(RiftStr *rest, RiftStr *name, RiftStr *entry)
{
	size_t end = RIFT_MIN(rift_str_find(*rest, RIFT_STR(".")), rift_str_find(*rest, RIFT_STR("[")));
	*name = rift_str_trim(rift_str_slice(*rest, 0, end));
	*entry = (RiftStr){0};
	*rest = rift_str_slice(*rest, end, SIZE_MAX);
	if (rift_str_starts_with(*rest, RIFT_STR("[")))
	{
		end = rift_str_find(*rest, RIFT_STR("]"));
		*entry = rift_str_trim(rift_str_slice(*rest, 1, end));
		if (end == SIZE_MAX || entry->size == 0)
			return false;
		*rest = rift_str_slice(*rest, end + 1, SIZE_MAX);
	}
	bool is_sound = name->size && (rest->size == 0 || (rest->size > 1 && rest->data[0] == '.'));
	*rest = rift_str_slice(*rest, 1, SIZE_MAX);
	return is_sound;
}

static void report_unknown_step(const RiftBlock *block, RiftStr name, RiftPlace place, RiftTask *task)
{
	RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_BAD_PATH, place, "%.*s has no field `%.*s`",
	                                         RIFT_STR_ARG(block->name), RIFT_STR_ARG(name));
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < block->fields.count; i++)
	{
		const RiftField *field = &block->fields.items[i];
		rift_suggestion_offer(&suggestion, field->name);
		if (!diagnostic->help.size && field->is_component && rift_block_field(field->block, name))
			rift_help(task, diagnostic, "did you mean `%.*s.%.*s`?", RIFT_STR_ARG(field->name), RIFT_STR_ARG(name));
	}
	if (suggestion.best.size && !diagnostic->help.size)
		rift_suggest(task, diagnostic, suggestion.best);
}

/* Spreadsheets capitalize headings. */
static const RiftField *field_in_any_case(const RiftBlock *block, RiftStr name)
{
	const RiftField *field = rift_block_field(block, name);
	for (size_t i = 0; !field && i < block->fields.count; i++)
		if (rift_str_equal_nocase(block->fields.items[i].name, name))
			field = &block->fields.items[i];
	return field;
}

static bool can_pick_entries(const RiftField *field)
{
	return field->is_list && (!field->block || field->block->key);
}

bool rift_field_path_parse(RiftArena *arena, const RiftBlock *block, RiftStr text, RiftPlace place, RiftFieldPath *path,
                           RiftTask *task)
{
	RIFT_ARRAY(RiftPathStep) steps = {0};
	RiftStr rest = rift_str_trim(text);
	do
	{
		RiftStr name, entry;
		if (!take_step(&rest, &name, &entry) || !block)
		{
			rift_report(task, RIFT_DIAG_BAD_PATH, place,
			            "`%.*s` is not a path such as `Projectile.damage` or `Slot[scope]`", RIFT_STR_ARG(text));
			return false;
		}
		const RiftField *field = field_in_any_case(block, name);
		if (!field)
			report_unknown_step(block, name, place, task);
		else if (entry.size && !can_pick_entries(field))
			rift_report(task, RIFT_DIAG_BAD_PATH, place, "`%.*s` has no entries that brackets can name",
			            RIFT_STR_ARG(name));
		if (!field || (entry.size && !can_pick_entries(field)))
			return false;
		RIFT_PUSH(arena, &steps, (RiftPathStep){field, entry});
		block = field->block;
	} while (rest.size);
	*path = (RiftFieldPath){steps.items, steps.count};
	return true;
}

static const RiftMerged *child_of_field(const RiftMerged *block, const RiftField *field)
{
	RIFT_EACH_MERGED (child, block)
		if (rift_str_equal(child->key, field->name))
			return child;
	return NULL;
}

static bool step_picks(RiftPathStep step, const RiftMerged *node)
{
	if (!rift_str_equal(node->key, step.field->name))
		return false;
	if (step.entry.size == 0)
		return true;
	const RiftMerged *named = step.field->block ? child_of_field(node, step.field->block->key) : node;
	return named && rift_str_equal(named->value, step.entry);
}

size_t rift_merged_rewrite(RiftMerger *merger, RiftMerged *tree, RiftFieldPath path, RiftRewrite *rewrite,
                           void *context)
{
	if (path.count == 0)
		return rewrite && rewrite(context, tree);
	RiftFieldPath below = {path.steps + 1, path.count - 1};
	RiftMerged *children = rift_merger_take(merger, tree->count);
	size_t count = 0, picked = 0;
	RIFT_EACH_MERGED (child, tree)
	{
		RiftMerged *copy = &children[count++];
		*copy = *child;
		if (!step_picks(path.steps[0], child))
			continue;
		picked += below.count ? rift_merged_rewrite(merger, copy, below, rewrite, context) : 1;
		if (below.count == 0 && !(rewrite && rewrite(context, copy)))
			count--;
	}
	rift_merged_set_children(tree, children, count);
	return picked;
}

RiftMergeRule rift_merge_by_schema(const RiftMerged *parent, const RiftMerged *child)
{
	(void)parent;
	const RiftField *field = child->field;
	if (field->type == RIFT_TYPE_ANY || field->is_replaced)
		return (RiftMergeRule){.kind = RIFT_MERGE_REPLACE};
	if (field->is_list && field->block && field->block->key)
		return (RiftMergeRule){RIFT_MERGE_BY_IDENTITY, field->block->key->name};
	return (RiftMergeRule){.kind = field->is_list ? RIFT_MERGE_APPEND : RIFT_MERGE_FIELDS};
}

static double as_number(const RiftField *field, const RiftValues *values, double otherwise)
{
	if (values->count == 0)
		return otherwise;
	if (field->type == RIFT_TYPE_NUMBER)
		return values->items[0].number;
	return (double)values->items[0].integer / (field->type == RIFT_TYPE_DURATION ? MICROSECONDS : 1);
}

double rift_field_number(const RiftMerged *block, const RiftField *field, double otherwise)
{
	const RiftMerged *node = child_of_field(block, field);
	double number;
	if (!node)
		return as_number(field, &field->defaults, otherwise);
	if (rift_parse_number(node->value, &number))
		return number;
	RiftArena arena = {0};
	RiftValues values = {0};
	rift_field_read_text(field, node->value, (RiftPlace){0}, &arena, &values, NULL);
	number = as_number(field, &values, otherwise);
	rift_arena_free(&arena);
	return number;
}

double rift_merged_number(const RiftMerged *block, const char *key, double otherwise)
{
	const RiftField *field = block && block->field->block ? rift_block_field(block->field->block, rift_str(key)) : NULL;
	return field ? rift_field_number(block, field, otherwise) : otherwise;
}
