#include "servers/editor/recovery.h"

#include "base/file.h"
#include "base/output.h"
#include "servers/editor/json.h"

/* A JSON array of {path, saved, edited}. */
#define RECOVERY_FILE RIFT_STR("build/unsaved-edits")
#define LARGEST_RECOVERY ((uint64_t)1 << 30)

/* The file may have come with a stranger's mod, and must not reach into `.git`. */
static bool is_source(const RiftDrafts *drafts, RiftStr path, RiftTask *task)
{
	const char *real = path.size ? rift_drafts_disk_path(drafts, path, task) : NULL;
	return real && !strstr(real + strlen(drafts->top), "/.");
}

void rift_recovery_restore(RiftRecovery *recovery, RiftDrafts *drafts)
{
	RiftTask unheard = {.jobs = 1};
	const char *file = rift_drafts_disk_path(drafts, RECOVERY_FILE, &unheard);
	RiftStr content = {0};
	if (file && rift_file_load(&unheard.arena, file, LARGEST_RECOVERY, &content) == 0)
		recovery->hash = rift_hash(content.data, content.size, 0);
	cJSON *files = cJSON_ParseWithLength(content.data, content.size), *entry;
	cJSON_ArrayForEach(entry, files)
	{
		RiftStr path = rift_request_text(entry, "path");
		RiftFileDraft *draft = is_source(drafts, path, &unheard) ? rift_draft_open(drafts, path, &unheard) : NULL;
		if (draft)
			rift_draft_resume(drafts, draft, rift_request_text(entry, "saved"), rift_request_text(entry, "edited"));
	}
	cJSON_Delete(files);
	rift_task_free(&unheard);
}

static RiftStr unsaved_as_json(const RiftDrafts *drafts, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < drafts->files.count; i++)
	{
		const RiftFileDraft *draft = drafts->files.items[i];
		if (!rift_draft_is_unsaved(draft))
			continue;
		rift_append_json_after(&out, out.size ? ",{\"path\":" : "[{\"path\":", draft->path);
		rift_append_json_after(&out, ",\"saved\":", draft->saved.text);
		rift_append_json_after(&out, ",\"edited\":", draft->edited.text);
		rift_append_char(&out, '}');
	}
	rift_append(&out, out.size ? "]" : "");
	return rift_buffer_text(&out);
}

static void replace(RiftRecovery *recovery, const RiftDrafts *drafts, RiftStr content, RiftTask *task)
{
	uint64_t hash = content.size ? rift_hash(content.data, content.size, 0) : 0;
	const char *file = hash == recovery->hash ? NULL : rift_drafts_disk_path(drafts, RECOVERY_FILE, task);
	if (file && (content.size ? rift_file_write(file, content, task) : rift_os_remove(file) == 0))
		recovery->hash = hash;
}

void rift_recovery_update(RiftRecovery *recovery, const RiftDrafts *drafts)
{
	RiftTask unheard = {.jobs = 1};
	replace(recovery, drafts, unsaved_as_json(drafts, &unheard.arena), &unheard);
	rift_task_free(&unheard);
}

void rift_recovery_drop(RiftRecovery *recovery, const RiftDrafts *drafts)
{
	RiftTask unheard = {.jobs = 1};
	replace(recovery, drafts, RIFT_STR(""), &unheard);
	rift_task_free(&unheard);
}
