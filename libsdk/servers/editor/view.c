/* All that the page shows, which page/types.js describes. */
#include "base/utf8.h"
#include "servers/editor/form.h"
#include "servers/editor/session.h"

#define USUAL_ITEMS_LISTED 200
#define MOST_PROBLEMS_LISTED 200
#define LONGEST_CLASH_SHOWN 2000

static void write_project(RiftBuffer *out, const RiftStudy *study)
{
	const RiftProject *project = study->project;
	rift_reply_open(out, "project", '{');
	rift_reply_text(out, "name", project->name.size ? project->name : project->id);
	rift_reply_flag(out, "canPlay", study->schema && rift_is_sandbox(study->schema));
	rift_reply_open(out, "kinds", '[');
	for (size_t i = 0; study->top && i < study->top->fields.count; i++)
		if (study->top->fields.items[i].block && study->top->fields.items[i].block->id)
			rift_reply_text(out, NULL, study->top->fields.items[i].name);
	rift_append_char(out, ']');
	rift_reply_open(out, "maps", '[');
	for (size_t i = 0; i < project->maps.count; i++)
		rift_reply_text(out, NULL, project->maps.items[i].name);
	rift_append(out, "]}");
}

static void write_clashes(RiftBuffer *out, const RiftFileDraft *draft)
{
	RiftClashes clashes = rift_draft_clashes(draft, out->arena);
	rift_reply_open(out, "clashes", '[');
	for (size_t i = 0; i < clashes.count; i++)
	{
		rift_reply_open(out, NULL, '{');
		rift_reply_text(out, "edits",
		                rift_str_slice(rift_str_trim(clashes.items[i].preferred), 0, LONGEST_CLASH_SHOWN));
		rift_reply_text(out, "file", rift_str_slice(rift_str_trim(clashes.items[i].other), 0, LONGEST_CLASH_SHOWN));
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

static void write_drafts(RiftBuffer *out, const RiftDrafts *drafts)
{
	rift_reply_flag(out, "canUndo", drafts->done_count > 0);
	rift_reply_flag(out, "canRedo", drafts->done_count < drafts->steps.count);
	rift_reply_open(out, "unsaved", '[');
	for (size_t i = 0; i < drafts->files.count; i++)
		if (rift_draft_is_unsaved(drafts->files.items[i]))
		{
			rift_reply_open(out, NULL, '{');
			rift_reply_text(out, "path", drafts->files.items[i]->path);
			write_clashes(out, drafts->files.items[i]);
			rift_append_char(out, '}');
		}
	rift_append_char(out, ']');
}

/* Errors come first, so that warnings never push them off the list. */
static void write_problems(RiftBuffer *out, const RiftStudy *study)
{
	size_t counts[RIFT_ERROR + 1] = {0}, listed = 0;
	rift_reply_open(out, "problems", '[');
	for (int severity = RIFT_ERROR; severity >= RIFT_NOTE; severity--)
		for (size_t i = 0; i < study->diagnostics->count; i++)
		{
			if ((int)study->diagnostics->items[i]->severity != severity)
				continue;
			counts[severity]++;
			if (listed++ >= MOST_PROBLEMS_LISTED)
				continue;
			rift_reply_problem(out, study->diagnostics->items[i]);
			if (study->culprits[i])
				rift_reply_text(out, "item", rift_study_short_name(study, study->culprits[i]->id));
			rift_append_char(out, '}');
		}
	rift_append_char(out, ']');
	rift_reply_count(out, "errorCount", counts[RIFT_ERROR]);
	rift_reply_count(out, "warningCount", counts[RIFT_WARNING]);
}

/* Leaves the object open. */
static void write_heading(RiftBuffer *out, const char *name, const RiftStudy *study, const RiftEntry *entry)
{
	RiftStr icon = rift_study_short_name(study, rift_merged_value(&entry->tree, "icon"));
	const RiftVfsFile *file = icon.size ? rift_vfs_find(study->files, icon) : NULL;
	rift_reply_open(out, name, '{');
	rift_reply_text(out, "id", rift_study_short_name(study, entry->id));
	rift_reply_text(out, "name", rift_merged_value(&entry->tree, "name"));
	rift_reply_text(out, "kind", entry->written->key);
	rift_reply_text(out, "file", rift_origin_name(entry->written->origin));
	rift_reply_flag(out, "isAbstract", entry->is_abstract);
	if (file)
	{
		rift_reply_text(out, "icon", file->path);
		rift_reply_count(out, "iconStamp", (uint64_t)file->stamp & INT32_MAX);
	}
}

/* Every word must be in its id, its name, one of its tags, or the name of one of its components. */
static bool matches(const RiftStudy *study, const RiftEntry *entry, RiftStr search, RiftArena *scratch)
{
	rift_arena_reset(scratch);
	RiftBuffer about = {.arena = scratch};
	rift_append_str(&about, rift_study_short_name(study, entry->id));
	RIFT_EACH_MERGED (child, &entry->tree)
	{
		rift_append_char(&about, ' ');
		if (child->field->is_component || rift_str_is(child->key, "name") || rift_str_is(child->key, "tag"))
			rift_append_str(&about, child->field->is_component ? child->key : child->value);
	}
	RiftStr text = rift_utf8_lower(scratch, rift_buffer_text(&about));
	for (RiftStr word; rift_str_split(&search, ' ', &word);)
		if (word.size && rift_str_find(text, word) == SIZE_MAX)
			return false;
	return true;
}

/* For each entry, one more than its worst severity. */
static uint8_t *find_troubles(const RiftStudy *study, RiftArena *arena)
{
	uint8_t *troubles = RIFT_NEW(arena, uint8_t, study->catalogue->entries.count);
	for (size_t i = 0; i < study->diagnostics->count; i++)
		if (study->culprits[i])
			troubles[study->culprits[i]->index] =
			    (uint8_t)RIFT_MAX(troubles[study->culprits[i]->index], study->diagnostics->items[i]->severity + 1);
	return troubles;
}

static void write_list(RiftBuffer *out, const RiftStudy *study, const cJSON *request)
{
	RiftStr search = rift_utf8_lower(out->arena, rift_request_text(request, "search"));
	size_t limit = rift_request_count(request, "limit", USUAL_ITEMS_LISTED), count = 0;
	const uint8_t *troubles = find_troubles(study, out->arena);
	RiftArena scratch = {0};
	rift_reply_open(out, "items", '[');
	for (size_t i = 0; i < study->catalogue->entries.count; i++)
	{
		const RiftEntry *entry = study->catalogue->entries.items[i];
		if (!rift_is_own_entry(entry) || (search.size && !matches(study, entry, search, &scratch)) || count++ >= limit)
			continue;
		write_heading(out, NULL, study, entry);
		if (troubles[i])
			rift_reply_text(out, "severity", rift_str(rift_severity_name((RiftSeverity)(troubles[i] - 1))));
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
	rift_reply_count(out, "itemCount", count);
	rift_arena_free(&scratch);
}

static RiftStr why_read_only(const RiftEntry *entry)
{
	if (entry->is_foreign)
		return RIFT_STR("This belongs to another mod. To change it, make a new item that starts from it.");
	if (entry->is_tier)
		return RIFT_STR("This is a tier of another item, and is changed there.");
	return rift_syntax_of(rift_origin_name(entry->written->origin)) == RIFT_SYNTAX_NONE
	           ? RIFT_STR("This is made by a script or a table, and is changed there.")
	           : RIFT_STR("This file has a fault. Mend that in a text editor, and it can be edited here again.");
}

void rift_view_write(RiftCall *call)
{
	const RiftStudy *study = &call->session->study;
	RiftBuffer *out = &call->out;
	RiftOutlined item;
	RiftFileDraft *draft;
	if (rift_call_open_item(call, &item, &draft))
	{
		write_heading(out, "item", study, item.entry);
		if (!draft)
			rift_reply_text(out, "readOnly", why_read_only(item.entry));
		rift_form_write(out, &item);
		rift_append_char(out, '}');
	}
	write_project(out, study);
	write_drafts(out, &call->session->drafts);
	write_problems(out, study);
	write_list(out, study, call->request);
}
