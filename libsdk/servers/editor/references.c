#include "servers/editor/references.h"

#include "doc/splice.h"

typedef struct Search
{
	const RiftNameKind *kind;
	RiftStr full_id, short_id;
	RiftArena *arena;
	RiftDoc *doc;
	RIFT_ARRAY(RiftNode) found;
} Search;

/* A scenario knows what it spawns by the item's id, unless it gives that name to something itself. */
static bool knows_by_id(const Search *search, const RiftNode *node)
{
	RIFT_EACH_CHILD (actor, node)
		if (rift_str_equal(rift_child_value(actor, "name"), search->short_id))
			return false;
	return rift_str_is(node->key, "Scenario");
}

static bool names_actor(const RiftField *field)
{
	return rift_str_is(field->name, "who") || rift_str_is(field->name, "target") || rift_str_is(field->name, "held_by");
}

static void search_values(Search *search, const RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(search->arena, search->doc, node);
	for (size_t i = 0; i < tokens.count; i++)
	{
		RiftNode token = *node;
		token.value_span = tokens.items[i].span;
		if (rift_str_equal(tokens.items[i].text, search->full_id) ||
		    rift_str_equal(tokens.items[i].text, search->short_id))
			RIFT_PUSH(search->arena, &search->found, token);
	}
}

static void search_block(Search *search, const RiftBlock *block, const RiftNode *parent, bool is_actor_name)
{
	RIFT_EACH_CHILD (node, parent)
	{
		const RiftField *field = rift_block_field(block, node->key);
		field = field ? field : block->entries;
		if (!field)
			continue;
		const RiftBlock *named = rift_blocks_find(&field->classes, node->value);
		if (named || field->block)
			search_block(search, named ? named : field->block, node, is_actor_name || knows_by_id(search, node));
		else if (field->type == RIFT_TYPE_REFERENCE ? field->name_kind == search->kind
		                                            : is_actor_name && names_actor(field))
			search_values(search, node);
	}
}

static bool finds_any(Search *search, const RiftBlock *top, RiftStr path, RiftStr content, RiftTask *unheard)
{
	search->found.count = 0;
	search->doc = rift_doc_read(search->arena, path, content, unheard);
	if (!search->doc->has_errors)
		search_block(search, top, &search->doc->root, false);
	return search->found.count > 0;
}

void rift_references_follow(const RiftStudy *study, RiftDrafts *drafts, const RiftEntry *entry, RiftStr id,
                            RiftTask *task)
{
	RiftTask unheard = {.jobs = 1};
	RiftVfsFiles files = rift_vfs_files(study->files);
	for (const RiftVfsFile *file = files.items; file < files.items + files.count; file++)
	{
		rift_arena_reset(&unheard.arena);
		Search search = {entry->written->field->block->id->name_kind, entry->id,
		                 rift_study_short_name(study, entry->id), .arena = &unheard.arena};
		const RiftBlock *top = rift_schema_top(study->schema, file->path);
		RiftStr content;
		if (!top || !rift_vfs_read(study->files, file, RIFT_LARGEST_DRAFT, search.arena, &content, &unheard) ||
		    !finds_any(&search, top, file->path, content, &unheard))
			continue;
		RiftFileDraft *draft = rift_draft_open(drafts, file->path, task);
		if (!draft || !finds_any(&search, top, file->path, draft->edited.text, &unheard))
			continue;
		RiftStr text = rift_splice_set(search.arena, search.doc, search.found.items, search.found.count,
		                               &(RiftNewNode){.value = id, .is_text = true});
		rift_draft_change(drafts, draft, (RiftDraftChange){.text = text, .is_joined = true});
	}
	rift_task_free(&unheard);
}
