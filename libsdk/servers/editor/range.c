/* The project as a game would mount it, for the test range. */
#include "pipeline/mount.h"
#include "servers/editor/session.h"
#include "servers/editor/trial.h"

/* Leaving out a file can bring errors to those that name what it defines. */
#define MOST_ATTEMPTS 4

/* Lays an empty text over each file of definitions that has an error. False if there is none, or one is needed. */
static bool leave_out_faults(RiftStudy *study, RiftUnsavedTexts *texts, const RiftDiagnostics *found, RiftStr needed)
{
	RiftArena *arena = &study->snapshot->task.arena;
	size_t before = study->left_out.count;
	RiftTable listed = {0};
	for (size_t i = 0; i < found->count; i++)
	{
		const RiftVfsFile *file = rift_vfs_find(study->files, found->items[i]->place.file);
		if (found->items[i]->severity != RIFT_ERROR)
			continue;
		if (!file || rift_str_equal(file->path, needed) || rift_str_is(file->path, RIFT_PROJECT_FILE) ||
		    !rift_schema_top(study->schema, file->path))
			return false;
		if (rift_table_add_new(arena, &listed, file->path))
			RIFT_PUSH(arena, &study->left_out, file->path);
	}
	/* Of two texts with one path, the first counts. */
	RiftUnsavedTexts all = {0};
	for (size_t i = before; i < study->left_out.count; i++)
		RIFT_PUSH(arena, &all,
		          (RiftVfsMadeFile){study->left_out.items[i], rift_text_of_nothing(study->left_out.items[i])});
	for (size_t i = 0; i < texts->count; i++)
		RIFT_PUSH(arena, &all, texts->items[i]);
	*texts = all;
	return study->left_out.count > before;
}

static bool is_left_out(const RiftStudy *study, RiftStr path)
{
	for (size_t i = 0; i < study->left_out.count; i++)
		if (rift_str_equal(study->left_out.items[i], path))
			return true;
	return false;
}

static RiftMods *mount_with(RiftStudy *study, const RiftDrafts *drafts, RiftUnsavedTexts texts, RiftTask *task)
{
	RiftBuildOptions options = {.folder = drafts->top,
	                            .unsaved = texts.items,
	                            .unsaved_count = texts.count,
	                            .sound_assets = &study->sound_assets};
	return rift_project_mount_edited(options, &study->snapshot->task.arena, task);
}

/* Files with errors are left out if the item can do without them, so that one fault does not close the range to all. */
static void mount(RiftStudy *study, const RiftDrafts *drafts, RiftStr needed, RiftTask *task)
{
	RiftUnsavedTexts texts = rift_unsaved_texts(drafts, &task->arena);
	rift_mods_close(study->mods);
	study->left_out.count = 0;
	RiftTask first = {.jobs = task->jobs};
	study->mods = mount_with(study, drafts, texts, &first);
	bool goes_on = !study->mods && leave_out_faults(study, &texts, &first.diagnostics, needed);
	for (size_t attempt = 1; goes_on && attempt < MOST_ATTEMPTS; attempt++)
	{
		RiftTask next = {.jobs = task->jobs};
		study->mods = mount_with(study, drafts, texts, &next);
		goes_on = !study->mods && leave_out_faults(study, &texts, &next.diagnostics, needed);
		rift_task_free(&next);
	}
	if (!study->mods)
		rift_report_copies(task, &first);
	rift_task_free(&first);
}

void rift_call_play(RiftCall *call)
{
	RiftStudy *study = &call->session->study;
	const RiftEntry *entry = rift_call_entry(call);
	if (!entry)
	{
		call->refusal = RIFT_STR("There is no such item.");
		return;
	}
	RiftStr file = rift_origin_name(entry->written->origin);
	if (!study->mods || is_left_out(study, file))
		mount(study, &call->session->drafts, file, call->task);
	char *scenario = cJSON_PrintUnformatted(cJSON_GetObjectItemCaseSensitive(call->request, "scenario"));
	RiftStr text = rift_str_copy(&call->task->arena, rift_str(scenario));
	cJSON_free(scenario);
	RiftBuffer trial = {.arena = &call->task->arena};
	if (!study->mods || !rift_trial_play(study->mods, study->project->id, text, &trial, call->task))
		return;
	rift_append_format(&call->out, "\"trial\":%s", rift_buffer_text(&trial).data);
	rift_reply_texts(&call->out, "leftOut", study->left_out);
}
