/* Each change is made to a copy of the old tree at once, so every path is right for the tree that it will meet. */
#include "doc/diff.h"

#include "base/table.h"
#include "doc/align.h"
#include "doc/differ.h"
#include "doc/select.h"

typedef struct Differ
{
	RiftArena *arena;
	const RiftDoc *after;
	RiftSelecting selecting;
	const char *ignored;
	RiftDiff diff;
} Differ;

typedef struct Pair
{
	const RiftNode *before, *after;
	bool is_kept;
} Pair;

typedef RIFT_ARRAY(Pair) Pairs;

/* One block on its way from the old version to the new. */
typedef struct Block
{
	RiftEdit *tree, *operations;
	RiftStr path;
} Block;

static int compare_pairs(const void *a, const void *b)
{
	return RIFT_COMPARE(((const Pair *)a)->after->key_span.offset, ((const Pair *)b)->after->key_span.offset);
}

/* Marks the most pairs that have the same order in both versions. The others have moved. */
static void keep_longest_run(RiftArena *arena, Pairs pairs)
{
	RiftPositions offsets = {0};
	for (size_t i = 0; i < pairs.count; i++)
		RIFT_PUSH(arena, &offsets, pairs.items[i].before->key_span.offset);
	const bool *is_in_rise = rift_longest_rise(arena, offsets);
	for (size_t i = 0; i < pairs.count; i++)
		pairs.items[i].is_kept = is_in_rise[i];
}

/* `set` can neither take a type away nor leave a key alone. */
static bool can_become(const RiftNode *before, const RiftNode *after)
{
	return before && after && before->type == after->type && (after->value_count || !before->value.size);
}

/* In the new version's order. */
static Pairs pair_children(const Differ *differ, const RiftEdit *tree, const RiftNode *after)
{
	const RiftNode *versions[] = {tree->original, after};
	Pairs pairs = {0};
	RiftArena scratch = {0};
	for (const RiftSlot *slot = rift_align(&scratch, versions, 2, differ->selecting.names, !tree->parent).first; slot;
	     slot = slot->next)
		if (can_become(slot->nodes[0], slot->nodes[1]))
			RIFT_PUSH(differ->arena, &pairs, (Pair){slot->nodes[0], slot->nodes[1], false});
	rift_sort(pairs.items, pairs.count, sizeof(Pair), compare_pairs);
	keep_longest_run(&scratch, pairs);
	rift_arena_free(&scratch);
	return pairs;
}

static RiftStr step_to(Differ *differ, const RiftEdit *node)
{
	return rift_step_to(&differ->selecting, node);
}

static RiftStr joined(const Differ *differ, RiftStr path, RiftStr step)
{
	return rift_format(differ->arena, "%.*s%s%.*s", RIFT_STR_ARG(path), path.size && step.size ? "." : "",
	                   RIFT_STR_ARG(step));
}

static void list_change(Differ *differ, RiftChangeKind kind, RiftStr path, RiftStr old_value, RiftStr new_value)
{
	RIFT_PUSH(differ->arena, &differ->diff.changes, (RiftChange){kind, path, old_value, new_value});
}

static RiftEdit *add_operation(const Differ *differ, Block block, const char *key, RiftStr path)
{
	return rift_edit_insert(block.operations, rift_edit_new(differ->arena, rift_str(key), path, NULL), NULL);
}

/* An operation's `value` is its path, and what is written may go on after that. */
static void set_path(const Differ *differ, RiftEdit *operation, RiftStr path, RiftStr rest)
{
	operation->value = path;
	operation->written_value = rift_format(differ->arena, "\"%.*s\"%.*s", RIFT_STR_ARG(path), RIFT_STR_ARG(rest));
}

static void change_value(Differ *differ, Block block, RiftEdit *node, const RiftNode *after)
{
	RiftStr step = step_to(differ, node);
	RiftStr written = rift_edit_from(differ->arena, differ->after, after)->written_value;
	list_change(differ, RIFT_CHANGED, joined(differ, block.path, step), node->value, after->value);
	set_path(differ, add_operation(differ, block, "set", step), step,
	         rift_format(differ->arena, " %.*s", RIFT_STR_ARG(written)));
	rift_finder_set(&differ->selecting.finder, node, after->value, NULL);
}

static void compare_blocks(Differ *differ, Block block, const RiftNode *after);

/* An `in` around one operation becomes the start of that one's path. */
static void compare_inside(Differ *differ, Block block, RiftEdit *node, const RiftNode *after)
{
	RiftStr step = step_to(differ, node);
	RiftEdit *in = add_operation(differ, block, "in", step);
	compare_blocks(differ, (Block){node, in, joined(differ, block.path, step)}, after);
	RiftEdit *only = in->child;
	if (only && only->next)
		return;
	rift_edit_remove(in);
	if (!only)
		return;
	set_path(differ, only, joined(differ, step, only->value),
	         rift_str_slice(only->written_value, only->value.size + 2, SIZE_MAX));
	rift_edit_insert(block.operations, only, NULL);
}

static void compare_kept(Differ *differ, Block block, RiftEdit *node, const RiftNode *after)
{
	if (rift_node_equal(node->original, after) || (!block.tree->parent && rift_str_is(node->key, differ->ignored)))
		return;
	if (!rift_str_equal(node->value, after->value))
		change_value(differ, block, node, after);
	if (node->child || after->child)
		compare_inside(differ, block, node, after);
}

static RiftStr offset_key(const RiftNode *node)
{
	return (RiftStr){(const char *)&node->key_span.offset, sizeof node->key_span.offset};
}

static bool has_only_moved(const Pair *pair)
{
	return pair && rift_node_equal(pair->before, pair->after);
}

static void remove_unkept(Differ *differ, Block block, Pairs pairs)
{
	RiftArena scratch = {0};
	RiftTable indices = {0};
	for (size_t i = 0; i < pairs.count; i++)
		rift_table_add(&scratch, &indices, offset_key(pairs.items[i].before), i);
	RIFT_EACH_EDIT (node, block.tree)
	{
		size_t index = rift_table_get(&indices, offset_key(node->original));
		const Pair *pair = index < pairs.count ? &pairs.items[index] : NULL;
		if (pair && pair->is_kept)
			continue;
		RiftStr step = step_to(differ, node);
		if (!has_only_moved(pair))
			list_change(differ, RIFT_REMOVED, joined(differ, block.path, step), node->value, RIFT_STR(""));
		add_operation(differ, block, "remove", step);
		rift_finder_remove(&differ->selecting.finder, node);
	}
	rift_arena_free(&scratch);
}

static void compare_blocks(Differ *differ, Block block, const RiftNode *after)
{
	Pairs pairs = pair_children(differ, block.tree, after);
	remove_unkept(differ, block, pairs);
	RiftEdit *next = block.tree->child, *adding = NULL;
	size_t passed = 0;
	RIFT_EACH_CHILD (node, after)
	{
		const Pair *pair = passed < pairs.count && pairs.items[passed].after == node ? &pairs.items[passed++] : NULL;
		if (pair && pair->is_kept && next)
		{
			compare_kept(differ, block, next, node);
			next = next->next;
			adding = NULL;
			continue;
		}
		if (!adding)
			adding = add_operation(differ, block, next ? "before" : "add", next ? step_to(differ, next) : (RiftStr){0});
		rift_edit_insert(adding, rift_edit_from(differ->arena, differ->after, node), NULL);
		RiftEdit *added = rift_finder_insert(&differ->selecting.finder, block.tree,
		                                     rift_edit_clone(differ->arena, adding->last_child), next);
		list_change(differ, has_only_moved(pair) ? RIFT_MOVED : RIFT_ADDED,
		            joined(differ, block.path, step_to(differ, added)), RIFT_STR(""), node->value);
	}
}

RiftDiff rift_diff(RiftArena *arena, const RiftDoc *before, const RiftDoc *after, const char *const *names,
                   const char *ignored)
{
	Differ differ = {arena, after, {names, {.arena = arena}}, ignored, {.operations = RIFT_NEW(arena, RiftEdit, 1)}};
	compare_blocks(&differ, (Block){rift_edit_open(arena, before), differ.diff.operations, {0}}, &after->root);
	return differ.diff;
}
