#include "servers/lsp/spot.h"

#include "base/path.h"
#include "games/riftbreaker/patches.h"
#include "games/riftbreaker/weapons.h"
#include "servers/lsp/sketch.h"

/* An item or a patch, which a build for The Riftbreaker turns into other files. */
static bool is_consumed(const RiftSnapshot *snapshot, RiftStr name)
{
	return snapshot->job.draft && rift_vfs_find(snapshot->mod.tree, name) && !rift_snapshot_file(snapshot, name);
}

/* The schema of a file that the game's own does not describe. NULL for any other. */
static const char *other_schema(const RiftSnapshot *snapshot, RiftStr name)
{
	const RiftProject *project = snapshot->mod.project;
	if (rift_str_equal_nocase(name, RIFT_STR(RIFT_PROJECT_FILE)))
		return RIFT_PROJECT_SCHEMA;
	if (project && project->game.path.size && !rift_is_builtin_game(project->game.path) &&
	    rift_path_within(project->game.path, name))
		return RIFT_SCHEMA_OF_SCHEMAS;
	if (!is_consumed(snapshot, name))
		return NULL;
	return rift_path_within(RIFT_STR("items"), name)     ? RIFT_WEAPON_SCHEMA
	       : rift_path_within(RIFT_STR("patches"), name) ? RIFT_PATCH_SCHEMA
	                                                     : NULL;
}

static void choose_schema(RiftLspTree *tree, const RiftLspFile *file, RiftTask *task)
{
	const RiftSnapshot *snapshot = file->mod->snapshot;
	const char *other = other_schema(snapshot, file->name);
	tree->holds_weapons = rift_str_is(rift_str(other), RIFT_WEAPON_SCHEMA);
	if (other)
		tree->schema = rift_schema_builtin(other, task);
	else if (snapshot->check && !is_consumed(snapshot, file->name) &&
	         !rift_str_equal_nocase(file->name, RIFT_STR(RIFT_BASELINE_FILE)))
		tree->schema = snapshot->check->options.schema;
	tree->top = tree->schema ? rift_schema_top(tree->schema, file->name) : NULL;
	tree->schema = tree->top ? tree->schema : NULL;
}

RiftLspTree rift_lsp_read_tree(const RiftLspFile *file, RiftStr text, RiftTask *task)
{
	RiftLspTree tree = {0};
	choose_schema(&tree, file, task);
	if (!tree.top && !rift_syntax_of(file->name))
		return tree;
	char *padded = rift_alloc_padded(&task->arena, text.size);
	memcpy(padded, text.data, text.size);
	RiftDoc *doc = tree.doc = rift_doc_read(&task->arena, file->name, (RiftStr){padded, text.size}, task);
	if (doc->has_errors && (doc->syntax == RIFT_SYNTAX_JSON || doc->syntax == RIFT_SYNTAX_XML))
	{
		(doc->syntax == RIFT_SYNTAX_JSON ? rift_sketch_json : rift_sketch_xml)(doc);
		doc->is_unread = false;
	}
	return tree;
}

static RiftLspLevel level_of(const RiftBlock *outer, const RiftNode *node)
{
	const RiftField *field = outer ? rift_block_field(outer, node->key) : NULL;
	field = field || !outer ? field : outer->entries;
	if (!field || field->type != RIFT_TYPE_BLOCK)
		return (RiftLspLevel){node, field, NULL};
	const RiftBlock *named = rift_blocks_find(&field->classes, node->value);
	return (RiftLspLevel){node, field, named ? named : field->block};
}

static bool is_on_value(const RiftNode *node, size_t offset)
{
	return node->value_count && rift_span_touches(node->value_span, offset);
}

/* An entry of a JSON array has its brace where a key would be. */
static bool is_on_key(const RiftDoc *doc, const RiftNode *node, size_t offset)
{
	return rift_span_touches(node->key_span, offset) &&
	       !rift_str_is(rift_span_text(doc->source.text, node->key_span), "{");
}

static const RiftNode *child_at(const RiftDoc *doc, const RiftNode *parent, size_t offset)
{
	const RiftNode *around = NULL;
	RIFT_EACH_CHILD (node, parent)
	{
		if (is_on_key(doc, node, offset) || is_on_value(node, offset))
			return node;
		if (!around && (node->has_block || node->child) && offset >= node->key_span.offset && offset <= node->end)
			around = node;
	}
	return around;
}

RiftLspSpot rift_lsp_spot(RiftArena *arena, const RiftLspTree *tree, size_t offset)
{
	RiftLspSpot spot = {0};
	RiftLspLevel level = {.node = &tree->doc->root, .block = tree->top};
	RIFT_PUSH(arena, &spot.levels, level);
	for (const RiftNode *node; (node = child_at(tree->doc, level.node, offset)) != NULL;)
	{
		level = level_of(level.block, node);
		RIFT_PUSH(arena, &spot.levels, level);
		spot.part = is_on_key(tree->doc, node, offset) ? RIFT_LSP_ON_KEY
		            : is_on_value(node, offset)        ? RIFT_LSP_ON_VALUE
		                                               : RIFT_LSP_BETWEEN;
	}
	return spot;
}

const RiftField *rift_lsp_value_field(const RiftLspSpot *spot)
{
	const RiftLspLevel *level = rift_lsp_innermost(spot);
	return spot->part != RIFT_LSP_ON_VALUE       ? NULL
	       : level->block && level->block->label ? level->block->label
	                                             : level->field;
}

const RiftNode *rift_lsp_machine(const RiftLspSpot *spot)
{
	if (spot->part != RIFT_LSP_ON_VALUE || !rift_str_is(rift_lsp_innermost(spot)->node->key, "to"))
		return NULL;
	for (size_t i = spot->levels.count; i-- > 0;)
		if (spot->levels.items[i].block && rift_block_field(spot->levels.items[i].block, RIFT_STR("State")))
			return spot->levels.items[i].node;
	return NULL;
}
