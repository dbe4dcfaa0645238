/* The page's requests to change an item, or to make one. */
#include "base/path.h"
#include "servers/editor/graph.h"
#include "servers/editor/references.h"
#include "servers/editor/session.h"

#define ITEMS_FOLDER "items"

typedef struct Edit
{
	RiftCall *call;
	RiftItemChange change;
	const RiftPart *part;
	RiftStr key, value;
	/* The name that a state had, if this renames one. */
	RiftStr old_state;
} Edit;

static const RiftPart *rename_state(Edit *edit, const RiftPart *state)
{
	const RiftOutlined *item = &edit->change.item;
	const RiftEntry *heir = rift_heir_with_state(item->study, item->entry, edit->value, item->arena);
	if (heir)
	{
		rift_change_refuse(&edit->change, "%.*s, which starts from this item, already has a state named “%.*s”.",
		                   RIFT_STR_ARG(rift_study_short_name(item->study, heir->id)), RIFT_STR_ARG(edit->value));
		return NULL;
	}
	edit->old_state = rift_str_copy(item->arena, rift_part_identity(item, state));
	return rift_state_rename(&edit->change, state, edit->value);
}

static const RiftPart *rename_part(Edit *edit)
{
	const RiftOutlined *item = &edit->change.item;
	const RiftPart *block = edit->part->parent;
	bool is_id = !block->parent;
	if (rift_str_equal(edit->value, rift_part_value(item, edit->part)))
		return block;
	if (!edit->value.size)
		rift_change_refuse(&edit->change, "It needs a name.");
	else if (is_id ? rift_study_find(item->study, edit->value, item->arena) != NULL
	               : rift_parts_find(item, rift_parts(item, block->parent, block->key), edit->value) != NULL)
		rift_change_refuse(&edit->change, "There is already one named “%.*s”.", RIFT_STR_ARG(edit->value));
	else if (rift_is_state(block))
		return rename_state(edit, block);
	else if (!is_id && block->inherited)
		block = rift_list_take_over(&edit->change, block);
	if (block)
		rift_part_set(&edit->change, rift_part_at(item, block, edit->part->key, 0), edit->value);
	if (is_id && !edit->change.refusal.size)
		edit->call->item = edit->value;
	return block;
}

static const RiftPart *set(Edit *edit)
{
	const RiftPart *part = edit->part;
	if (!part->parent)
		rift_change_refuse(&edit->change, "An item has no value of its own.");
	else if (rift_part_is_identity(part) || (part->field->type == RIFT_TYPE_ID && !part->parent->parent))
		return rename_part(edit);
	else
		rift_part_set(&edit->change, part, edit->value);
	return NULL;
}

/* The request's `fields` are the values that a new block starts with. */
static const RiftPart *add(Edit *edit)
{
	RiftPart added = {edit->part, rift_part_field(edit->part, edit->key), edit->key, .index = 0};
	RiftNewNode *first = NULL, **tail = &first;
	const cJSON *given, *fields = cJSON_GetObjectItemCaseSensitive(edit->call->request, "fields");
	cJSON_ArrayForEach(given, fields)
	{
		RiftStr key = rift_str(given->string), value = rift_str(cJSON_GetStringValue(given));
		if (key.size && value.size && rift_part_block(&added))
			tail = &(*tail = rift_new_node(edit->change.item.arena, rift_part_field(&added, key), key, value))->next;
	}
	if (!edit->key.size || !rift_part_block(edit->part))
		rift_change_refuse(&edit->change, "Nothing can be added there.");
	return rift_part_add(&edit->change, edit->part, edit->key, edit->value, first);
}

static const RiftPart *remove_part(Edit *edit)
{
	if (rift_is_state(edit->part))
		rift_state_remove(&edit->change, edit->part);
	else
		rift_part_remove(&edit->change, edit->part);
	return NULL;
}

static const RiftPart *reset(Edit *edit)
{
	if (edit->key.size)
		rift_list_reset(&edit->change, edit->part, edit->key);
	else
		rift_part_reset(&edit->change, edit->part);
	return NULL;
}

static const RiftPart *move(Edit *edit)
{
	size_t index = rift_request_count(edit->call->request, "to", RIFT_NONE);
	if (index < edit->part->count && edit->part->field->is_list)
		return rift_part_move(&edit->change, edit->part, index);
	rift_change_refuse(&edit->change, "It cannot move there.");
	return NULL;
}

/* Gives the part that the page should turn to, if any. */
static const RiftPart *act(Edit *edit, RiftStr action)
{
	static const struct
	{
		const char *name;
		const RiftPart *(*run)(Edit *edit);
	} actions[] = {{"set", set}, {"add", add}, {"remove", remove_part}, {"reset", reset}, {"move", move}};
	for (size_t i = 0; i < RIFT_COUNT(actions); i++)
		if (rift_str_is(action, actions[i].name))
			return actions[i].run(edit);
	rift_change_refuse(&edit->change, "There is no such action.");
	return NULL;
}

static uint64_t topic_of(const RiftCall *call, const RiftPart *part)
{
	RiftBuffer path = {.arena = &call->task->arena};
	rift_append_str(&path, call->item);
	rift_reply_path(&path, NULL, part);
	return rift_hash(path.data, path.size, 0) | 1;
}

static bool is_as_shown(const Edit *edit)
{
	size_t stamp = edit->part ? rift_part_stamp(&edit->change.item, edit->part) : 0;
	return edit->part && rift_request_count(edit->call->request, "stamp", stamp) == stamp;
}

void rift_call_edit(RiftCall *call)
{
	Edit edit = {call, .key = rift_request_text(call->request, "key"),
	             .value = rift_request_text(call->request, "value")};
	RiftStr action = rift_request_text(call->request, "action"), before = call->item;
	RiftFileDraft *draft = NULL;
	if (!rift_call_open_item(call, &edit.change.item, &draft) || !draft)
	{
		call->refusal = RIFT_STR("This item cannot be edited here.");
		return;
	}
	edit.part = rift_request_part(call->request, &edit.change.item);
	if (!is_as_shown(&edit))
	{
		call->refusal = RIFT_STR("That has just been changed elsewhere, so it was left as it now is.");
		return;
	}
	const RiftPart *focus = act(&edit, action);
	call->refusal = edit.change.refusal;
	if (call->refusal.size)
		return;
	if (focus)
		rift_reply_path(&call->out, "focus", focus);
	uint64_t topic = rift_str_is(action, "set") && !focus ? topic_of(call, edit.part) : 0;
	rift_draft_change(&call->session->drafts, draft,
	                  (RiftDraftChange){edit.change.item.doc->source.text, before, call->item, topic, false});
	RiftSession *session = call->session;
	const RiftEntry *entry = edit.change.item.entry;
	if (call->item.data != before.data)
		rift_references_follow(&session->study, &session->drafts, entry, call->item, call->task);
	else if (edit.old_state.size)
		rift_state_references_follow(&session->study, &session->drafts, rift_str_copy(&call->task->arena, entry->id),
		                             edit.old_state, edit.value, call->task);
}

static RiftStr numbered(RiftArena *arena, RiftStr stem, size_t number)
{
	return number > 1 ? rift_format(arena, "%s_%zu", stem.data, number) : stem;
}

/* In the project's own spelling of the folder. NULL after reporting. */
static RiftFileDraft *open_new_file(RiftCall *call, RiftStr id, RiftStr extension)
{
	RiftArena *arena = &call->task->arena;
	const RiftVfs *tree = call->session->study.files;
	RiftVfsFiles files = rift_vfs_files(tree);
	RiftStr folder = RIFT_STR(ITEMS_FOLDER);
	for (size_t i = 0; i < files.count; i++)
		if (rift_path_within(folder, files.items[i].path))
			folder = rift_str_slice(files.items[i].path, 0, folder.size);
	for (size_t number = 1;; number++)
	{
		RiftStr path =
		    rift_format(arena, "%.*s/%s%s", RIFT_STR_ARG(folder), numbered(arena, id, number).data, extension.data);
		if (rift_vfs_find(tree, path))
			continue;
		RiftFileDraft *draft = rift_draft_open(&call->session->drafts, path, call->task);
		if (!draft || !draft->edited.text.size)
			return draft;
	}
}

static void give(RiftItemChange *change, const RiftField *field, RiftStr value)
{
	if (field && value.size && !field->block)
		rift_part_add(change, change->item.root, field->name, value, NULL);
}

static const RiftField *base_field(const RiftBlock *block)
{
	for (size_t i = 0; i < block->fields.count; i++)
		if (block->fields.items[i].is_base)
			return &block->fields.items[i];
	return NULL;
}

/* The definition is not in the catalogue yet, so an entry that holds only its place stands in for it. */
static void write_definition(RiftCall *call, const RiftField *kind, RiftStr id, RiftFileDraft *draft)
{
	RiftArena *arena = &call->task->arena;
	RiftNewNode *node = rift_new_node(arena, kind, kind->name, RIFT_STR(""));
	node->is_list = false;
	node->child = rift_new_node(arena, kind->block->id, kind->block->id->name, id);
	RiftStr text = rift_splice_file(arena, rift_syntax_of(draft->path), node);
	RiftEntry entry = {
	    id, &(RiftMerged){kind->name, .field = kind, .origin = rift_origin_new(arena, draft->path, text)}, .index = 0};
	RiftItemChange change = {.item = {&call->session->study, &entry, arena, .position = 0}};
	if (!rift_outlined_reread(&change.item, text))
		return;
	give(&change, base_field(kind->block), rift_request_text(call->request, "base"));
	give(&change, rift_block_field(kind->block, RIFT_STR("name")), rift_request_text(call->request, "name"));
	call->refusal = change.refusal;
	if (call->refusal.size)
		return;
	rift_draft_change(&call->session->drafts, draft,
	                  (RiftDraftChange){change.item.doc->source.text, call->item, id, 0, false});
	call->item = id;
}

void rift_call_create(RiftCall *call)
{
	RiftStudy *study = &call->session->study;
	RiftArena *arena = &call->task->arena;
	rift_study_update(study, &call->session->drafts);
	RiftStr name = rift_str_trim(rift_request_text(call->request, "name"));
	RiftStr extension = rift_format(arena, ".%s", rift_request_text(call->request, "syntax").data);
	const RiftField *kind = study->top ? rift_block_field(study->top, rift_request_text(call->request, "kind")) : NULL;
	if (!name.size || !kind || !kind->block || !kind->block->id || !rift_str_is_among(extension, ".ent .json .xml"))
	{
		call->refusal =
		    RIFT_STR("A new item needs a name, a kind that the game has, and ent, json or xml as its syntax.");
		return;
	}
	RiftStr stem = rift_plain_id(arena, name), id = stem;
	for (size_t number = 2; rift_study_find(study, id, arena); number++)
		id = numbered(arena, stem, number);
	RiftFileDraft *draft = open_new_file(call, id, extension);
	if (draft)
		write_definition(call, kind, id, draft);
}
