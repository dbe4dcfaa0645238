#include "base/buffer.h"
#include "behaviour/compiler.h"

/* A machine that compiled with nothing to report. One with faults is compiled for each item, to name each place. */
typedef struct Known
{
	RiftStr tables;
	const Need *needs;
	size_t need_count;
} Known;

struct RiftBehaviours
{
	RiftArena *arena;
	RiftTask *task;
	RiftBehaviourOptions options;
	RIFT_ARRAY(Known) known;
	/* By the block's keys and values. */
	RiftTable known_indices;
	RiftBuffer key;
	/* Items that inherit a behaviour untouched share its nodes, and tend to follow each other. */
	const RiftMerged *last_children;
	size_t last_known;
};

RiftBehaviours *rift_behaviours_create(RiftArena *arena, const RiftBehaviourOptions *options, RiftTask *task)
{
	RiftBehaviours *behaviours = RIFT_NEW(arena, RiftBehaviours, 1);
	*behaviours = (RiftBehaviours){.arena = arena, .task = task, .options = *options, .key = {.arena = arena}};
	return behaviours;
}

static void append_tree(RiftBuffer *key, const RiftMerged *node)
{
	const uint32_t sizes[] = {(uint32_t)node->key.size, (uint32_t)node->value.size, node->count};
	rift_append_bytes(key, sizes, sizeof sizes);
	if (node->count == 0)
		rift_append_str(key, rift_origin_owner(node->origin));
	rift_append_str(key, node->key);
	rift_append_str(key, node->value);
	for (size_t i = 0; i < node->count; i++)
		append_tree(key, &node->children[i]);
}

static RiftStr key_of(RiftBehaviours *behaviours, const RiftMerged *behaviour)
{
	behaviours->key.size = 0;
	append_tree(&behaviours->key, behaviour);
	return rift_buffer_text(&behaviours->key);
}

static const Known *find_known(RiftBehaviours *behaviours, const RiftMerged *behaviour)
{
	if (behaviour->children != behaviours->last_children)
	{
		size_t index = rift_table_get(&behaviours->known_indices, key_of(behaviours, behaviour));
		if (index == RIFT_NONE)
			return NULL;
		behaviours->last_children = behaviour->children;
		behaviours->last_known = index;
	}
	return &behaviours->known.items[behaviours->last_known];
}

static bool suits(const Known *known, const RiftMerged *item)
{
	for (size_t i = 0; i < known->need_count; i++)
		if (!rift_item_meets(item, known->needs[i]))
			return false;
	return true;
}

static void remember(RiftBehaviours *behaviours, const Compiler *compiler, RiftStr tables)
{
	RiftArena *arena = behaviours->arena;
	Known known = {tables, rift_alloc_copy(arena, compiler->needs.items, compiler->needs.count, sizeof(Need)),
	               compiler->needs.count};
	RiftStr key = rift_str_copy(arena, key_of(behaviours, compiler->behaviour));
	rift_table_add(arena, &behaviours->known_indices, key, behaviours->known.count);
	RIFT_PUSH(arena, &behaviours->known, known);
}

static RiftStr compile_or_recall(RiftBehaviours *behaviours, Compiler *compiler)
{
	const Known *known = find_known(behaviours, compiler->behaviour);
	if (known && suits(known, compiler->item))
		return known->tables;
	RiftStr tables = rift_compile_machine(compiler, behaviours->arena);
	if (!known && !compiler->has_errors && !compiler->has_warnings)
		remember(behaviours, compiler, tables);
	return tables;
}

RiftStr rift_behaviour_compile(RiftBehaviours *behaviours, const RiftMerged *item)
{
	RiftArena scratch = {0};
	Compiler compiler = {.arena = &scratch,
	                     .task = behaviours->task,
	                     .options = &behaviours->options,
	                     .item = item,
	                     .behaviour = rift_merged_child(item, "Behaviour")};
	bool has_machine = compiler.behaviour && compiler.behaviour->count;
	RiftStr tables = has_machine ? compile_or_recall(behaviours, &compiler) : (RiftStr){0};
	rift_check_parts(&compiler);
	rift_arena_free(&scratch);
	return tables;
}
