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
		if (is_source(drafts, path, &unheard))
			rift_draft_resume(drafts, path, rift_request_text(entry, "saved"), rift_request_text(entry, "edited"));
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
		rift_append(&out, out.size ? "" : "[");
		rift_reply_open(&out, NULL, '{');
		rift_reply_text(&out, "path", draft->path);
		rift_reply_text(&out, "saved", draft->saved.text);
		rift_reply_text(&out, "edited", draft->edited.text);
		rift_append_char(&out, '}');
	}
	rift_append(&out, out.size ? "]" : "");
	return rift_buffer_text(&out);
}

/* The file is looked for each time, since `build` is a folder that people empty. */
static RiftStr replace(RiftRecovery *recovery, const RiftDrafts *drafts, RiftStr content, RiftArena *arena)
{
	RiftTask own = {.jobs = 1};
	uint64_t hash = content.size ? rift_hash(content.data, content.size, 0) : 0;
	const char *file = hash || recovery->hash ? rift_drafts_disk_path(drafts, RECOVERY_FILE, &own) : NULL;
	if (file && (hash != recovery->hash || !rift_is_file(file)) &&
	    (hash ? rift_file_write(file, content, &own) : rift_os_remove(file) == 0 || !rift_is_file(file)))
		recovery->hash = hash;
	RiftStr reason =
	    hash && own.diagnostics.count ? rift_str_copy(arena, own.diagnostics.items[0]->message) : (RiftStr){0};
	rift_task_free(&own);
	return reason;
}

RiftStr rift_recovery_update(RiftRecovery *recovery, const RiftDrafts *drafts, RiftArena *arena)
{
	return replace(recovery, drafts, unsaved_as_json(drafts, arena), arena);
}

void rift_recovery_drop(RiftRecovery *recovery, const RiftDrafts *drafts, RiftArena *arena)
{
	replace(recovery, drafts, RIFT_STR(""), arena);
}
