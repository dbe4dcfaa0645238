/* What the page loads by address: icons, and the reports of maps. */
#include "base/image.h"
#include "items/picture.h"
#include "pipeline/maps.h"
#include "servers/editor/session.h"

#include <stb_image.h>

#define ICON_SIDE 96
#define LARGEST_PICTURE ((uint64_t)256 << 20)

static RiftImage shrunk(RiftArena *arena, RiftImage image)
{
	int side = RIFT_MAX(RIFT_MAX(image.width, image.height), ICON_SIDE);
	return rift_image_resized(arena, image, RIFT_MAX(image.width * ICON_SIDE / side, 1),
	                          RIFT_MAX(image.height * ICON_SIDE / side, 1));
}

RiftStr rift_session_icon(RiftSession *session, RiftStr path, RiftTask *task)
{
	rift_study_update(&session->study, &session->drafts);
	const RiftVfsFile *file = rift_vfs_find(session->study.files, path);
	RiftStr content;
	RiftImage image;
	if (!file || !rift_vfs_read(session->study.files, file, LARGEST_PICTURE, &task->arena, &content, task) ||
	    !rift_image_decode(file->path, content, &image, task))
		return (RiftStr){0};
	RiftImage icon = shrunk(&task->arena, image);
	RiftStr png = rift_png(&task->arena, icon.pixels, icon.width, icon.height, 4);
	stbi_image_free(image.pixels);
	return png;
}

static RiftStr failure_page(RiftTask *task)
{
	RiftBuffer page = {.arena = &task->arena};
	rift_append(&page, "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>Not baked</title>"
	                   "<style>:root{color-scheme:light dark;font:15px/1.5 system-ui,sans-serif;margin:32px}</style>"
	                   "<h1>This map cannot be baked</h1><ul>");
	rift_diagnostics_sort(&task->diagnostics);
	for (size_t i = 0; i < task->diagnostics.count; i++)
	{
		const RiftDiagnostic *diagnostic = task->diagnostics.items[i];
		rift_append(&page, "<li>");
		rift_append_markup_text(&page, diagnostic->place.file);
		if (diagnostic->place.line)
			rift_append_format(&page, ":%u", (unsigned)diagnostic->place.line);
		rift_append(&page, ": ");
		rift_append_markup_text(&page, diagnostic->message);
	}
	rift_append(&page, "</ul>");
	return rift_buffer_text(&page);
}

RiftStr rift_session_report(RiftSession *session, RiftStr map, RiftTask *task)
{
	RiftStudy *study = &session->study;
	rift_study_watch(study, &session->drafts);
	rift_study_update(study, &session->drafts);
	const RiftItemCompiler *compiler = rift_task_failed(&study->snapshot->task) ? NULL : study->snapshot->job.compiler;
	for (size_t i = 0; i < study->project->maps.count; i++)
		if (rift_str_equal(study->project->maps.items[i].name, map))
		{
			RiftStr page =
			    rift_map_report(study->project, study->files, compiler ? rift_item_compiler_result(compiler) : NULL,
			                    &study->project->maps.items[i], task);
			return page.size ? page : failure_page(task);
		}
	return (RiftStr){0};
}
