#include "servers/lsp/candidates.h"

#include "base/path.h"
#include "behaviour/behaviour.h"
#include "servers/lsp/names.h"
#include "servers/lsp/weapons.h"

enum
{
	MOST_NAMES = 500
};

static void offer(RiftLspCandidates *candidates, RiftLspCandidate candidate)
{
	RiftArena *arena = candidates->request->arena;
	size_t next = candidates->list.count;
	if (candidate.label.size && rift_table_add(arena, &candidates->labels, candidate.label, next) == next)
		RIFT_PUSH(arena, &candidates->list, candidate);
}

static void offer_word(RiftLspCandidates *candidates, RiftStr word, RiftLspCandidateKind kind, RiftStr doc)
{
	offer(candidates, (RiftLspCandidate){.label = word, .kind = kind, .doc = doc});
}

static void offer_blocks(RiftLspCandidates *candidates, const RiftBlockList *blocks, RiftLspCandidateKind kind)
{
	for (size_t i = 0; i < blocks->count; i++)
		offer_word(candidates, blocks->items[i]->name, kind, blocks->items[i]->doc);
}

static void offer_if_typed(RiftLspCandidates *candidates, RiftStr name, RiftLspCandidateKind kind, const char *source)
{
	if (candidates->list.count < MOST_NAMES && rift_lsp_contains_nocase(name, candidates->typed))
		offer(candidates, (RiftLspCandidate){.label = name, .kind = kind, .detail = rift_str(source)});
}

/* Short, unless the user has begun to write it in full. */
static void offer_own_name(RiftLspCandidates *candidates, const RiftCheck *check, RiftStr name)
{
	bool is_in_full = rift_id_owner(candidates->typed).size > 0;
	offer_if_typed(candidates, is_in_full ? name : rift_lsp_short_name(check, name), RIFT_LSP_NAME, "");
}

static void offer_names(RiftLspCandidates *candidates, const RiftCheck *check, const RiftField *field)
{
	RiftLspRequest *request = candidates->request;
	const RiftNameKind *kind = rift_schema_name_kind(check->options.schema, field->name_kind->name);
	if (!kind)
		return;
	RiftLspNames own = rift_lsp_names_in(request->file.mod, &request->file, &request->task);
	for (size_t i = 0; i < own.count; i++)
		if (own.items[i].is_definition && own.items[i].kind == kind)
			offer_own_name(candidates, check, own.items[i].name);
	const RiftCheckedFile *this_file = rift_snapshot_file(request->file.mod->snapshot, request->file.name);
	for (size_t i = 0; i < check->index.entries.count; i++)
	{
		const RiftIndexEntry *entry = &check->index.entries.items[i];
		bool is_outdated = entry->file != RIFT_NONE && &check->files[entry->file] == this_file;
		if (entry->definition->kind == kind && !is_outdated)
			offer_own_name(candidates, check, entry->definition->name);
	}
	const RiftGameNames *game = check->options.game_names;
	for (size_t i = 0; game && i < game->count; i++)
		if (rift_game_entry_is(game, i, kind))
			offer_if_typed(candidates, rift_game_entry_name(game, i), RIFT_LSP_NAME, "the game's");
}

static void offer_file(RiftLspCandidates *candidates, RiftStr path, const RiftField *field, const char *source)
{
	const RiftFileType *type = field->file_type;
	RiftStr implied = type ? type->implied_extension : RIFT_STR("");
	bool suits = !type || !type->extensions.count;
	for (size_t i = 0; !suits && i < type->extensions.count; i++)
		suits = rift_str_ends_with_nocase(path, type->extensions.items[i]);
	if (implied.size ? rift_str_ends_with_nocase(path, implied) : suits)
		offer_if_typed(candidates, rift_str_slice(path, 0, path.size - implied.size), RIFT_LSP_FILE, source);
}

static void offer_files(RiftLspCandidates *candidates, const RiftSnapshot *snapshot, const RiftField *field)
{
	RiftVfsFiles files = rift_vfs_files(snapshot->mod.tree);
	for (size_t i = 0; i < files.count; i++)
		offer_file(candidates, files.items[i].path, field, "");
	const RiftGameNames *game = snapshot->check ? snapshot->check->options.game_names : NULL;
	for (size_t i = 0; game && i < game->count; i++)
		if (rift_game_entry_is(game, i, NULL))
			offer_file(candidates, rift_game_entry_name(game, i), field, "the game's");
}

/* The Riftbreaker writes yes and no as numbers. */
static void offer_switch(RiftLspCandidates *candidates, const RiftField *field)
{
	offer_word(candidates, field->is_lenient ? RIFT_STR("1") : RIFT_STR("true"), RIFT_LSP_CONSTANT, RIFT_STR(""));
	offer_word(candidates, field->is_lenient ? RIFT_STR("0") : RIFT_STR("false"), RIFT_LSP_CONSTANT, RIFT_STR(""));
}

static void offer_by_type(RiftLspCandidates *candidates, const RiftField *field)
{
	const RiftSnapshot *snapshot = candidates->request->file.mod->snapshot;
	for (size_t i = 0; field->enumeration && i < field->enumeration->words.count; i++)
		offer_word(candidates, field->enumeration->words.items[i], RIFT_LSP_WORD, field->enumeration->doc);
	offer_blocks(candidates, &field->classes, RIFT_LSP_COMPONENT);
	if (field->type == RIFT_TYPE_BOOLEAN)
		offer_switch(candidates, field);
	if (field->type == RIFT_TYPE_REFERENCE && snapshot->check)
		offer_names(candidates, snapshot->check, field);
	if (field->type == RIFT_TYPE_FILE)
		offer_files(candidates, snapshot, field);
	candidates->is_incomplete |= field->type == RIFT_TYPE_REFERENCE || field->type == RIFT_TYPE_FILE;
}

static void offer_events(RiftLspCandidates *candidates, const RiftLspSpot *spot)
{
	RiftArena *arena = candidates->request->arena;
	offer_blocks(candidates, &candidates->tree->schema->events, RIFT_LSP_EVENT);
	for (size_t i = 0; i < spot->levels.count; i++)
	{
		RiftTokens own = rift_child_list(arena, candidates->tree->doc, spot->levels.items[i].node, "event");
		for (size_t j = 0; j < own.count; j++)
			offer_word(candidates, own.items[j].text, RIFT_LSP_EVENT, RIFT_STR(""));
	}
}

static void offer_actions(RiftLspCandidates *candidates)
{
	for (size_t i = 0; rift_builtin_action(i); i++)
		offer_word(candidates, rift_str(rift_builtin_action(i)), RIFT_LSP_ACTION, RIFT_STR(""));
	offer_blocks(candidates, &candidates->tree->schema->actions, RIFT_LSP_ACTION);
}

/* To a schema these are only texts, which the behaviour compiler reads. */
static void offer_for_behaviours(RiftLspCandidates *candidates, const RiftLspSpot *spot, const RiftField *field)
{
	RIFT_EACH_NAMED (state, rift_lsp_machine(spot), "State")
		offer_word(candidates, rift_child_value(state, "name"), RIFT_LSP_NAME, RIFT_STR(""));
	if (rift_str_is(field->name, "on") || rift_str_is(field->name, "send"))
		offer_events(candidates, spot);
	else if (field->takes_phrases)
		offer_actions(candidates);
}

static RiftStr path_from(RiftArena *arena, RiftStr folder, RiftStr path)
{
	RiftBuffer out = {.arena = arena};
	for (; !rift_path_within(folder, path); folder = rift_path_folder(folder))
		rift_append(&out, "../");
	rift_append_str(&out, rift_str_slice(path, folder.size ? folder.size + 1 : 0, SIZE_MAX));
	return rift_buffer_text(&out);
}

/* A map names its models from its own folder, so to a schema these too are only texts. */
static void offer_models(RiftLspCandidates *candidates, const RiftField *field)
{
	const RiftLspFile *file = &candidates->request->file;
	if (!rift_str_is(field->name, "model") && !rift_str_is(field->name, "lod") &&
	    !rift_str_is(field->name, "collider") && !rift_str_is(field->name, "boulder"))
		return;
	RiftVfsFiles files = rift_vfs_files(file->mod->snapshot->mod.tree);
	for (size_t i = 0; i < files.count; i++)
		if (rift_path_has_extension_among(files.items[i].path, ".glb .gltf .obj"))
			offer_if_typed(candidates,
			               path_from(candidates->request->arena, rift_path_folder(file->name), files.items[i].path),
			               RIFT_LSP_FILE, "");
	candidates->is_incomplete = true;
}

static void offer_components(RiftLspCandidates *candidates, const RiftField *field)
{
	if (rift_str_is(field->name, "removed_components") || rift_str_is(field->name, "remove"))
		offer_blocks(candidates, &candidates->tree->schema->components, RIFT_LSP_COMPONENT);
}

static void offer_for_weapons(RiftLspCandidates *candidates, const RiftField *field)
{
	const RiftSnapshot *snapshot = candidates->request->file.mod->snapshot;
	const RiftNameKind *kind = rift_lsp_weapon_kind(snapshot->check, candidates->tree, field->name);
	const RiftCatalogue *weapons = rift_lsp_weapons(snapshot, candidates->tree);
	if (kind)
		offer_by_type(candidates, &(RiftField){.type = RIFT_TYPE_REFERENCE, .name_kind = kind});
	for (size_t i = 0; weapons && field->type == RIFT_TYPE_REFERENCE && i < weapons->entries.count; i++)
		offer_word(candidates, weapons->entries.items[i]->id, RIFT_LSP_NAME, RIFT_STR(""));
}

void rift_lsp_offer_values(RiftLspCandidates *candidates, const RiftLspSpot *spot)
{
	const RiftField *field = rift_lsp_value_field(spot);
	if (!field)
		return;
	offer_by_type(candidates, field);
	offer_components(candidates, field);
	offer_for_weapons(candidates, field);
	if (field->type != RIFT_TYPE_TEXT || !rift_is_sandbox(candidates->tree->schema))
		return;
	offer_for_behaviours(candidates, spot, field);
	offer_models(candidates, field);
}

static bool is_given(const RiftLspLevel *block, const RiftField *field, const RiftNode *typed)
{
	RIFT_EACH_CHILD (node, block->node)
		if (node != typed && rift_str_equal(node->key, field->name))
			return true;
	return false;
}

void rift_lsp_offer_keys(RiftLspCandidates *candidates, const RiftLspLevel *block, const RiftNode *typed,
                         bool takes_blocks)
{
	/* A list may be written as a block with an entry on each line. */
	if (!block->block && block->field && block->field->is_list)
		offer_by_type(candidates, block->field);
	if (!block->block)
		return;
	/* JSON has a key once, however long its list. */
	bool repeats_lists = candidates->tree->doc->syntax != RIFT_SYNTAX_JSON && takes_blocks;
	for (size_t i = 0; i < block->block->fields.count; i++)
	{
		const RiftField *field = &block->block->fields.items[i];
		if ((field->type == RIFT_TYPE_BLOCK && !takes_blocks) ||
		    (!(field->is_list && repeats_lists) && is_given(block, field, typed)))
			continue;
		RiftStr type =
		    field->is_component ? RIFT_STR("component") : rift_field_type_text(candidates->request->arena, field);
		RiftStr doc = field->doc.size || !field->block ? field->doc : field->block->doc;
		offer(candidates,
		      (RiftLspCandidate){field->name, field->type == RIFT_TYPE_BLOCK ? RIFT_LSP_COMPONENT : RIFT_LSP_FIELD,
		                         type, doc, field});
	}
	if (block->block->keys)
		offer_by_type(candidates, block->block->keys);
}
