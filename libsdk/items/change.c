#include "items/change.h"

#include "items/catalogue.h"

#include <math.h>

#define MOST_COPIED_ENTRIES 4000000

RiftChanger rift_changer_start(RiftTask *task)
{
	return (RiftChanger){.merger = {.arena = &task->arena, .policy = rift_merge_by_schema}, .task = task};
}

void rift_changer_end(RiftChanger *changer)
{
	rift_arena_free(&changer->scratch);
}

RiftMerged rift_merged_without(RiftArena *arena, const RiftMerged *tree, bool (*is_dropped)(const RiftMerged *child))
{
	size_t first = 0, count = 0;
	while (first < tree->count && is_dropped(&tree->children[first]))
		first++;
	while (first + count < tree->count && !is_dropped(&tree->children[first + count]))
		count++;
	RiftMerged result = *tree;
	rift_merged_set_children(&result, count ? tree->children + first : NULL, count);
	if (first + count == tree->count)
		return result;
	RiftMerged *kept = RIFT_NEW_RAW(arena, RiftMerged, tree->count - first);
	count = 0;
	RIFT_EACH_MERGED (child, tree)
		if (!is_dropped(child))
			kept[count++] = *child;
	rift_merged_set_children(&result, kept, count);
	return result;
}

bool rift_is_identity_field(const RiftField *field)
{
	return field->type == RIFT_TYPE_ID || field->is_base || rift_str_is(field->name, "abstract");
}

static bool is_directive(const RiftMerged *child)
{
	return rift_is_identity_field(child->field) || rift_str_is(child->key, "remove") ||
	       rift_str_is(child->key, "Scale") ||
	       (child->field->type == RIFT_TYPE_REFERENCE && rift_str_is(child->key, "target"));
}

static RiftFieldPath qualify_entries(RiftArena *arena, RiftFieldPath path, RiftStr owner)
{
	RiftPathStep *steps = rift_alloc_copy(arena, path.steps, path.count, sizeof *steps);
	for (size_t i = 0; i < path.count; i++)
	{
		const RiftField *named = steps[i].field->block ? steps[i].field->block->key : steps[i].field;
		if (named && named->name_kind && named->name_kind->is_namespaced)
			steps[i].entry = rift_id_qualify(arena, owner, steps[i].entry);
	}
	return (RiftFieldPath){steps, path.count};
}

static RiftFieldPath parse_path(RiftChanger *changer, const RiftBlock *block, const RiftMerged *node, RiftStr text)
{
	RiftArena *arena = changer->merger.arena;
	RiftStr owner = rift_origin_owner(node->origin);
	rift_arena_reset(&changer->scratch);
	RiftStr key = rift_format(&changer->scratch, "%u %.*s %.*s", block->index, RIFT_STR_ARG(owner), RIFT_STR_ARG(text));
	size_t known = rift_table_get(&changer->path_indices, key);
	RiftFieldPath path = {0};
	if (known != RIFT_NONE)
		return changer->paths.items[known];
	if (!rift_field_path_parse(arena, block, rift_str_copy(arena, text), rift_merged_value_place(node), &path,
	                           changer->task))
		return path;
	rift_table_add(arena, &changer->path_indices, rift_str_copy(arena, key), changer->paths.count);
	path = qualify_entries(arena, path, owner);
	RIFT_PUSH(arena, &changer->paths, path);
	return path;
}

RiftFieldPath rift_change_path(RiftChanger *changer, const RiftBlock *block, const RiftMerged *node)
{
	return parse_path(changer, block, node, node->value);
}

typedef struct Scaling
{
	RiftChanger *changer;
	const RiftMerged *scale, *stat;
	const RiftField *field;
	size_t scaled_count;
} Scaling;

static RiftStr scaled_text(RiftArena *arena, const RiftField *field, double number)
{
	/* Twelve digits, so that 12 by 110% is 13.2 and not the double next to it. */
	if (field->type == RIFT_TYPE_NUMBER)
		return rift_format(arena, "%.12g", number);
	return field->type == RIFT_TYPE_INTEGER ? rift_format(arena, "%.0f", round(number) + 0.0)
	                                        : rift_format(arena, "%.12gs", number);
}

static bool is_valid(RiftChanger *changer, const RiftMerged *value)
{
	RiftValues values = {0};
	rift_arena_reset(&changer->scratch);
	return rift_field_read_text(value->field, value->value, (RiftPlace){0}, &changer->scratch, &values, NULL) ||
	       rift_field_read_text(value->field, value->value, rift_merged_value_place(value), &changer->scratch, &values,
	                            changer->task);
}

static bool scale_in_block(void *context, RiftMerged *block)
{
	Scaling *scaling = context;
	RiftMerger *merger = &scaling->changer->merger;
	double number = rift_field_number(block, scaling->field, NAN);
	if (isnan(number))
		return true;
	scaling->scaled_count++;
	number = number * rift_merged_number(scaling->scale, "by", 1) + rift_merged_number(scaling->scale, "add", 0);
	RiftMerged *value = rift_alloc_copy(merger->arena, scaling->stat, 1, sizeof *value), over = *block;
	value->key = scaling->field->name;
	value->field = scaling->field;
	value->value = scaled_text(merger->arena, scaling->field, number);
	rift_merged_set_children(&over, value, 1);
	if (is_valid(scaling->changer, value))
		*block = rift_merge(merger, block, &over);
	return true;
}

/* A bare word that is no field of the item is the name of a Stat. */
static RiftFieldPath stat_path(RiftChanger *changer, const RiftBlock *block, const RiftMerged *stat)
{
	if (rift_str_has(stat->value, ".") || rift_block_field(block, stat->value) ||
	    !rift_block_field(block, RIFT_STR("Stat")))
		return rift_change_path(changer, block, stat);
	return parse_path(changer, block, stat,
	                  rift_format(changer->merger.arena, "Stat[%.*s].value", RIFT_STR_ARG(stat->value)));
}

static bool holds_one_number(const RiftField *field)
{
	return !field->is_list &&
	       (field->type == RIFT_TYPE_NUMBER || field->type == RIFT_TYPE_INTEGER || field->type == RIFT_TYPE_DURATION);
}

static void apply_scale(RiftChanger *changer, RiftMerged *tree, const RiftMerged *scale, bool is_whole)
{
	const RiftMerged *stat = rift_merged_child(scale, "stat");
	RiftFieldPath path = stat ? stat_path(changer, tree->field->block, stat) : (RiftFieldPath){0};
	if (path.count == 0)
		return;
	Scaling scaling = {changer, scale, stat, path.steps[--path.count].field, 0};
	if (!holds_one_number(scaling.field))
	{
		rift_report(changer->task, RIFT_DIAG_BAD_PATH, rift_merged_value_place(stat),
		            "`%.*s` is not a number, so it cannot be scaled", RIFT_STR_ARG(stat->value));
		return;
	}
	rift_merged_rewrite(&changer->merger, tree, path, scale_in_block, &scaling);
	if (scaling.scaled_count == 0 && is_whole)
		rift_report(changer->task, RIFT_DIAG_NOTHING_THERE, rift_merged_value_place(stat),
		            "the item has no `%.*s` to scale", RIFT_STR_ARG(stat->value));
}

static bool has_room(RiftChanger *changer, const RiftMerged *change)
{
	if (changer->is_over_limit || changer->merger.node_count <= MOST_COPIED_ENTRIES)
		return !changer->is_over_limit;
	changer->is_over_limit = true;
	rift_report(changer->task, RIFT_DIAG_OVER_LIMIT, rift_merged_key_place(change),
	            "by here, changes to long lists have copied more than %d entries", MOST_COPIED_ENTRIES);
	return false;
}

RiftMerged rift_change_apply(RiftChanger *changer, const RiftMerged *base, const RiftMerged *change, bool is_whole)
{
	RiftArena *arena = changer->merger.arena;
	RiftMerged tree = *base, values = rift_merged_without(arena, change, is_directive);
	RIFT_EACH_MERGED_NAMED (removal, change, "remove")
	{
		RiftFieldPath path = rift_change_path(changer, base->field->block, removal);
		if (path.count && has_room(changer, removal) &&
		    !rift_merged_rewrite(&changer->merger, &tree, path, NULL, NULL) && is_whole)
			rift_report(changer->task, RIFT_DIAG_NOTHING_THERE, rift_merged_value_place(removal),
			            "there is no `%.*s` to remove", RIFT_STR_ARG(removal->value));
	}
	tree = has_room(changer, change) ? rift_merge(&changer->merger, &tree, &values) : values;
	tree.key = base->key;
	tree.field = base->field;
	RIFT_EACH_MERGED_NAMED (scale, change, "Scale")
		if (has_room(changer, scale))
			apply_scale(changer, &tree, scale, is_whole);
	return tree;
}
