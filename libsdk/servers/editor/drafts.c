#include "servers/editor/drafts.h"

#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "doc/doc.h"

#include <errno.h>

#define MOST_STEPS 500
#define MOST_HISTORY_BYTES ((size_t)256 << 20)

static void keep(RiftKeptText *kept, RiftStr text)
{
	RiftArena arena = {0};
	RiftStr copy = rift_padded_copy(&arena, text);
	rift_arena_free(&kept->arena);
	*kept = (RiftKeptText){arena, copy};
}

static void free_step(RiftUndoStep *step)
{
	rift_arena_free(&step->before.arena);
	rift_arena_free(&step->after.arena);
	rift_arena_free(&step->item_before.arena);
	rift_arena_free(&step->item_after.arena);
}

void rift_drafts_free(RiftDrafts *drafts)
{
	for (size_t i = 0; i < drafts->steps.count; i++)
		free_step(&drafts->steps.items[i]);
	for (size_t i = 0; i < drafts->files.count; i++)
	{
		rift_arena_free(&drafts->files.items[i]->saved.arena);
		rift_arena_free(&drafts->files.items[i]->seen.arena);
		rift_arena_free(&drafts->files.items[i]->edited.arena);
	}
	rift_arena_free(&drafts->arena);
}

/* With links resolved, also where the file or its folder is yet to be made. */
static const char *resolve(RiftArena *arena, RiftStr path)
{
	const char *real = rift_real_path(arena, path.data);
	RiftStr folder = rift_path_folder(path);
	if (real || folder.size == 0 || folder.size == path.size)
		return real;
	real = resolve(arena, rift_str_copy(arena, folder));
	return real ? rift_path_join(arena, rift_str(real), rift_path_name(path)).data : NULL;
}

const char *rift_drafts_disk_path(const RiftDrafts *drafts, RiftStr path, RiftTask *task)
{
	const char *real = resolve(&task->arena, rift_path_join(&task->arena, rift_str(drafts->top), path));
	if (real && rift_real_path_within(drafts->top, real))
		return real;
	rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = path}, "`%s` leads out of the project", path.data);
	return NULL;
}

/* Brings `seen` up to date. False after reporting. */
static bool look(RiftDrafts *drafts, RiftFileDraft *draft, RiftTask *task)
{
	const char *path = rift_drafts_disk_path(drafts, draft->path, task);
	RiftStr content = RIFT_STR("");
	int error = path ? rift_file_load(&task->arena, path, RIFT_LARGEST_DRAFT, &content) : 0;
	if (error == EFBIG)
		rift_report_too_large(task, draft->path, RIFT_LARGEST_DRAFT);
	else if (error && error != ENOENT)
		rift_report_unreadable(task, draft->path, error);
	if (!path || (error && error != ENOENT))
		return false;
	RiftStr text = error ? RIFT_STR("") : rift_text_decode(&task->arena, content, &draft->encoding);
	if (!rift_str_equal(text, draft->seen.text))
	{
		drafts->revision += draft->seen.text.data != NULL;
		keep(&draft->seen, text);
	}
	return true;
}

static bool is_readable(RiftStr path, RiftStr text)
{
	RiftTask unheard = {.jobs = 1};
	bool is_sound = !rift_doc_read(&unheard.arena, path, rift_padded_copy(&unheard.arena, text), &unheard)->has_errors;
	rift_task_free(&unheard);
	return is_sound;
}

/* Changes that are each sound but together spoil the file's syntax clash as a whole. */
static RiftStr merge(RiftArena *arena, RiftStr path, RiftStr original, RiftStr preferred, RiftStr other,
                     RiftClashes *clashes)
{
	if (rift_str_equal(original, other) || rift_str_equal(preferred, other))
		return preferred;
	if (rift_str_equal(original, preferred))
		return other;
	RiftStr merged = rift_reconcile(arena, original, preferred, other, clashes);
	if (original.size && (is_readable(path, merged) || !is_readable(path, preferred) || !is_readable(path, other)))
		return merged;
	clashes->count = 0;
	RIFT_PUSH(arena, clashes, (RiftClash){preferred, other});
	return preferred;
}

RiftClashes rift_draft_clashes(const RiftFileDraft *draft, RiftArena *arena)
{
	RiftClashes clashes = {0};
	merge(arena, draft->path, draft->saved.text, draft->edited.text, draft->seen.text, &clashes);
	return clashes;
}

static bool follow_disk(RiftDrafts *drafts, RiftFileDraft *draft, RiftTask *task)
{
	if (!look(drafts, draft, task))
		return false;
	if (rift_str_equal(draft->saved.text, draft->seen.text))
		return true;
	RiftClashes clashes = {0};
	RiftStr merged =
	    merge(&task->arena, draft->path, draft->saved.text, draft->edited.text, draft->seen.text, &clashes);
	if (clashes.count == 0)
	{
		keep(&draft->edited, merged);
		keep(&draft->saved, draft->seen.text);
	}
	return true;
}

static RiftFileDraft *draft_at(RiftDrafts *drafts, RiftStr path)
{
	size_t index = rift_table_get(&drafts->indices, path);
	if (index == RIFT_NONE)
	{
		RiftFileDraft *draft = RIFT_NEW(&drafts->arena, RiftFileDraft, 1);
		draft->path = rift_str_copy(&drafts->arena, path);
		keep(&draft->edited, RIFT_STR(""));
		index = rift_table_add(&drafts->arena, &drafts->indices, draft->path, drafts->files.count);
		RIFT_PUSH(&drafts->arena, &drafts->files, draft);
	}
	return drafts->files.items[index];
}

RiftFileDraft *rift_draft_open(RiftDrafts *drafts, RiftStr path, RiftTask *task)
{
	RiftFileDraft *draft = draft_at(drafts, path);
	return follow_disk(drafts, draft, task) ? draft : NULL;
}

bool rift_draft_is_unsaved(const RiftFileDraft *draft)
{
	return !rift_str_equal(draft->edited.text, draft->saved.text);
}

RiftStr rift_text_of_nothing(RiftStr path)
{
	RiftSyntax syntax = rift_syntax_of(path);
	return syntax == RIFT_SYNTAX_JSON  ? RIFT_STR("{}")
	       : syntax == RIFT_SYNTAX_XML ? RIFT_STR("<riftmod/>")
	                                   : RIFT_STR("");
}

RiftUnsavedTexts rift_unsaved_texts(const RiftDrafts *drafts, RiftArena *arena)
{
	RiftUnsavedTexts texts = {0};
	for (size_t i = 0; i < drafts->files.count; i++)
	{
		const RiftFileDraft *draft = drafts->files.items[i];
		RiftStr text = draft->edited.text.size ? draft->edited.text : rift_text_of_nothing(draft->path);
		if (rift_draft_is_unsaved(draft))
			RIFT_PUSH(arena, &texts, (RiftVfsMadeFile){draft->path, text});
	}
	return texts;
}

void rift_drafts_follow_disk(RiftDrafts *drafts, RiftTask *task)
{
	for (size_t i = 0; i < drafts->files.count; i++)
		if (rift_draft_is_unsaved(drafts->files.items[i]))
			follow_disk(drafts, drafts->files.items[i], task);
}

static void forget_oldest_steps(RiftDrafts *drafts)
{
	RiftUndoStep *steps = drafts->steps.items;
	size_t first = drafts->steps.count - 1, bytes = 0;
	for (;
	     first && (steps[first].is_joined || (drafts->steps.count - first < MOST_STEPS && bytes < MOST_HISTORY_BYTES));
	     first--)
		bytes += steps[first].before.text.size + steps[first].after.text.size;
	for (size_t i = 0; i < first; i++)
		free_step(&steps[i]);
	drafts->done_count = drafts->steps.count -= first;
	memmove(steps, steps + first, drafts->steps.count * sizeof *steps);
}

static bool continues(const RiftUndoStep *step, const RiftFileDraft *draft, const RiftDraftChange *change)
{
	return step->draft == draft && change->topic && step->topic == change->topic &&
	       rift_str_equal(step->after.text, draft->edited.text);
}

static RiftUndoStep *step_for(RiftDrafts *drafts, RiftFileDraft *draft, const RiftDraftChange *change)
{
	if (!drafts->steps.count || !continues(&drafts->steps.items[drafts->steps.count - 1], draft, change))
	{
		RiftUndoStep step = {draft, .topic = change->topic, .is_joined = change->is_joined};
		keep(&step.before, draft->edited.text);
		keep(&step.item_before, change->item_before);
		RIFT_PUSH(&drafts->arena, &drafts->steps, step);
	}
	return &drafts->steps.items[drafts->steps.count - 1];
}

void rift_draft_change(RiftDrafts *drafts, RiftFileDraft *draft, RiftDraftChange change)
{
	if (rift_str_equal(change.text, draft->edited.text))
		return;
	while (drafts->steps.count > drafts->done_count)
		free_step(&drafts->steps.items[--drafts->steps.count]);
	RiftUndoStep *step = step_for(drafts, draft, &change);
	keep(&step->after, change.text);
	keep(&step->item_after, change.item_after);
	keep(&draft->edited, change.text);
	drafts->done_count = drafts->steps.count;
	if (!change.is_joined)
		forget_oldest_steps(drafts);
	drafts->revision++;
}

void rift_draft_resume(RiftDrafts *drafts, RiftStr path, RiftStr saved, RiftStr edited)
{
	RiftFileDraft *draft = draft_at(drafts, path);
	keep(&draft->saved, saved);
	keep(&draft->edited, saved);
	rift_draft_change(drafts, draft, (RiftDraftChange){.text = edited, .is_joined = drafts->steps.count > 0});
}

void rift_draft_settle(RiftDrafts *drafts, RiftFileDraft *draft, bool keeps_edits, RiftArena *scratch)
{
	RiftStr edited = draft->edited.text, seen = draft->seen.text, saved = draft->saved.text;
	RiftStr with_edits = merge(scratch, draft->path, saved, edited, seen, &(RiftClashes){0});
	RiftStr without = rift_str_copy(scratch, merge(scratch, draft->path, saved, seen, edited, &(RiftClashes){0}));
	keep(&draft->edited, with_edits);
	keep(&draft->saved, seen);
	drafts->revision++;
	/* As a step of its own, so that edits which are given up can be had back. */
	if (!keeps_edits)
		rift_draft_change(drafts, draft, (RiftDraftChange){.text = without});
}

/* The draft's text with a step undone or redone. False if that clashes with what has been written since. */
static bool text_after(RiftDrafts *drafts, const RiftUndoStep *step, bool goes_back, RiftStr *text, RiftTask *task)
{
	RiftStr from = (goes_back ? step->after : step->before).text, to = (goes_back ? step->before : step->after).text;
	RiftClashes clashes = {0};
	follow_disk(drafts, step->draft, task);
	*text = merge(&task->arena, step->draft->path, from, to, step->draft->edited.text, &clashes);
	return clashes.count == 0;
}

bool rift_drafts_step(RiftDrafts *drafts, bool goes_back, RiftStr *item, RiftTask *task)
{
	if (drafts->done_count == (goes_back ? 0 : drafts->steps.count))
		return true;
	RiftUndoStep *steps = drafts->steps.items;
	size_t first = drafts->done_count - goes_back, end = first + 1;
	while (steps[first].is_joined)
		first--;
	while (end < drafts->steps.count && steps[end].is_joined)
		end++;
	RiftStr text;
	for (size_t i = first; i < end; i++)
		if (!text_after(drafts, &steps[i], goes_back, &text, task))
			return false;
	for (size_t i = first; i < end; i++)
		if (text_after(drafts, &steps[i], goes_back, &text, task))
			keep(&steps[i].draft->edited, text);
	RiftStr shown = (goes_back ? steps[first].item_before : steps[first].item_after).text;
	*item = shown.size ? rift_str_copy(&task->arena, shown) : *item;
	steps[first].topic = 0;
	drafts->done_count = goes_back ? first : end;
	drafts->revision++;
	return true;
}

static bool is_as_saved(RiftDrafts *drafts, RiftFileDraft *draft, RiftTask *task)
{
	return look(drafts, draft, task) && rift_str_equal(draft->seen.text, draft->saved.text);
}

/* The last look comes after the writing, so that only the rename lies between it and the save. */
static void save(RiftDrafts *drafts, RiftFileDraft *draft, RiftTask *task)
{
	const char *path = is_as_saved(drafts, draft, task) ? rift_drafts_disk_path(drafts, draft->path, task) : NULL;
	RiftOutput output;
	if (!path || !rift_output_open(&output, path, task))
		return;
	RiftStr content = rift_text_encode(&task->arena, draft->edited.text, draft->encoding);
	rift_output_append(&output, content.data, content.size);
	if (!is_as_saved(drafts, draft, task))
		rift_output_discard(&output);
	else if (rift_output_commit(&output, task))
	{
		keep(&draft->saved, draft->edited.text);
		keep(&draft->seen, draft->edited.text);
	}
}

/* A file that is left with no text at all, as by undoing the item that it was made for, would be no JSON or XML. */
static void remove_file(RiftDrafts *drafts, RiftFileDraft *draft, RiftTask *task)
{
	const char *path = is_as_saved(drafts, draft, task) ? rift_drafts_disk_path(drafts, draft->path, task) : NULL;
	int error = path ? rift_os_remove(path) : 0;
	if (error)
		rift_report_unwritable(task, path, error);
	else if (path)
		follow_disk(drafts, draft, task);
}

void rift_drafts_save(RiftDrafts *drafts, RiftTask *task)
{
	for (size_t i = 0; i < drafts->files.count; i++)
	{
		RiftFileDraft *draft = drafts->files.items[i];
		if (rift_draft_is_unsaved(draft))
			(draft->edited.text.size ? save : remove_file)(drafts, draft, task);
	}
	if (drafts->done_count)
		drafts->steps.items[drafts->done_count - 1].topic = 0;
}
