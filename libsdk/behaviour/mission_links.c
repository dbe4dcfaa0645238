/* A mission's blocks, and the links between them. */
#include "base/buffer.h"
#include "behaviour/plot.h"
#include "resolve/path.h"

typedef struct KindRule
{
	const char *key;
	/* The fields that hold the links of each way to finish. */
	const char *exits[2];
} KindRule;

static const KindRule kind_rules[BLOCK_KIND_COUNT] = {
    [BLOCK_MISSION] = {RIFT_MISSION_KIND, {"start"}},
    [BLOCK_OBJECTIVE] = {"Objective", {"next", "failed"}},
    [BLOCK_WAIT] = {"Wait", {"next"}},
    [BLOCK_SPAWN] = {"Spawn", {"next"}},
    [BLOCK_CHECK] = {"Check", {"if_true", "if_false"}},
    [BLOCK_JOIN] = {"Join", {"next"}},
    [BLOCK_ACTION] = {"Action", {"next"}},
    [BLOCK_END] = {"End", {NULL}},
};

bool rift_is_mission_block(RiftStr key)
{
	for (BlockKind kind = BLOCK_OBJECTIVE; kind < BLOCK_KIND_COUNT; kind++)
		if (rift_str_is(key, kind_rules[kind].key))
			return true;
	return false;
}

static void add_block(Compiler *compiler, BlockKind kind, const RiftMerged *node)
{
	RIFT_PUSH(compiler->arena, &compiler->plot->blocks, (Block){.kind = kind, .node = node});
	RIFT_PUSH(compiler->arena, &compiler->state_nodes, node);
}

static bool is_one_word(RiftStr name)
{
	for (size_t i = 0; i < name.size; i++)
		if ((unsigned char)name.data[i] <= ' ' || strchr(",;()", name.data[i]))
			return false;
	return name.size > 0;
}

static void name_block(Compiler *compiler, size_t index)
{
	Phrase name = rift_state_name(compiler, index);
	if (!name.text.data)
	{
		compiler->has_errors = true;
		return;
	}
	size_t first = rift_table_add(compiler->arena, &compiler->state_indices, name.text, index);
	if (!is_one_word(name.text))
		rift_help(compiler->task,
		          rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, name,
		                               "a block's name is one word, such as `find_exit`"),
		          "what players are shown goes in `text`");
	else if (first != index)
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, name, "the %s at line %u is also named `%.*s`",
		                     kind_rules[compiler->plot->blocks.items[first].kind].key,
		                     rift_merged_key_place(compiler->state_nodes.items[first]).line, RIFT_STR_ARG(name.text));
}

bool rift_list_blocks(Compiler *compiler)
{
	add_block(compiler, BLOCK_MISSION, compiler->item);
	for (BlockKind kind = BLOCK_OBJECTIVE; kind < BLOCK_KIND_COUNT; kind++)
		RIFT_EACH_MERGED_NAMED (node, compiler->item, kind_rules[kind].key)
			add_block(compiler, kind, node);
	if (!rift_is_within(compiler, compiler->item, compiler->state_nodes.count - 1, MAX_STATES, "blocks"))
		return false;
	for (size_t i = 1; i < compiler->state_nodes.count; i++)
		name_block(compiler, i);
	return true;
}

size_t rift_block_find(Compiler *compiler, Phrase name)
{
	size_t index = rift_table_get(&compiler->state_indices, name.text);
	if (index != RIFT_NONE)
		return index;
	RiftDiagnostic *diagnostic = rift_compiler_report(compiler, RIFT_DIAG_MISSION_LINK, name,
	                                                  "the mission has no block `%.*s`", RIFT_STR_ARG(name.text));
	rift_suggest(compiler->task, diagnostic, rift_nearest_state(compiler, name.text));
	return 0;
}

static void add_exit(Compiler *compiler, size_t from, const RiftMerged *node, const char *field)
{
	Block *blocks = compiler->plot->blocks.items;
	Exit exit = {node, field, {0}};
	RIFT_EACH_MERGED_NAMED (name, node, field)
	{
		size_t to = whole_value(name).text.size ? rift_block_find(compiler, whole_value(name)) : 0;
		if (!to)
			continue;
		if (blocks[to].last_source != node)
			RIFT_PUSH(compiler->arena, &blocks[to].sources, from);
		blocks[to].last_source = node;
		RIFT_PUSH(compiler->arena, &exit.links, (Link){to, blocks[to].sources.count - 1, name});
	}
	RIFT_PUSH(compiler->arena, &blocks[from].exits, exit);
}

void rift_link_blocks(Compiler *compiler)
{
	for (size_t i = 0; i < compiler->plot->blocks.count; i++)
	{
		const Block *block = &compiler->plot->blocks.items[i];
		const char *const *fields = kind_rules[block->kind].exits;
		for (size_t k = 0; k < RIFT_COUNT(kind_rules->exits) && fields[k]; k++)
			add_exit(compiler, i, block->node, fields[k]);
		RIFT_EACH_MERGED_NAMED (rule, block->node, "Rule")
			add_exit(compiler, i, rule, "next");
	}
}

size_t rift_join_count(const Block *join)
{
	return (size_t)rift_merged_number(join->node, "count", (double)join->sources.count);
}

/* ---- For reports */

static bool tells_what_it_does(const Block *block, const RiftMerged *field)
{
	EACH_EXIT (exit, block)
		if (rift_str_is(field->key, exit->field))
			return false;
	return !field->has_block && !field->field->is_cosmetic && !rift_str_is(field->key, "name");
}

static RiftStr summarize(const Block *block, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	RIFT_EACH_MERGED (field, block->node)
	{
		bool is_switch = field->field->type == RIFT_TYPE_BOOLEAN;
		if (!tells_what_it_does(block, field) || (is_switch && rift_str_is(field->value, "0")))
			continue;
		rift_append_format(&out, "%s%.*s", out.size ? ", " : "", RIFT_STR_ARG(field->key));
		if (!is_switch)
			rift_append_format(&out, " %.*s", RIFT_STR_ARG(field->value));
	}
	return rift_buffer_text(&out);
}

void rift_describe_blocks(Compiler *compiler)
{
	RiftArena *arena = &compiler->task->arena;
	for (size_t i = 0; i < compiler->plot->blocks.count; i++)
	{
		const Block *block = &compiler->plot->blocks.items[i];
		RiftMissionBlock described = {.kind = rift_str(kind_rules[block->kind].key),
		                              .name = i ? rift_state_name(compiler, i).text : RIFT_STR("start"),
		                              .summary = i ? summarize(block, arena) : (RiftStr){0}};
		EACH_EXIT (exit, block)
			EACH_LINK (link, exit)
				RIFT_PUSH(arena, &described.links,
				          (RiftMissionLink){link->to, exit->node == block->node ? link->node->key : exit->node->key});
		RIFT_PUSH(arena, &compiler->plot->graph->blocks, described);
	}
}
