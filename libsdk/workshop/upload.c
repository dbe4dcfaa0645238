#include "workshop/upload.h"

#include "base/buffer.h"
#include "base/path.h"
#include "items/preview.h"

RiftStr rift_upload_add(RiftUpload *upload, const char *name, RiftStr content, RiftArena *arena)
{
	RIFT_PUSH(arena, &upload->files, (RiftFolderFile){.path = rift_str(name), .content = content});
	return rift_path_join(arena, upload->pack_folder, rift_str(name));
}

RiftStr rift_upload_add_preview(RiftUpload *upload, RiftArena *arena)
{
	RiftStr preview = upload->page->preview;
	return rift_upload_add(upload, rift_is_png(preview) ? "preview.png" : "preview.jpg", preview, arena);
}

bool rift_is_windows_path(RiftStr path)
{
	return rift_str_starts_with(path, RIFT_STR("//")) || !rift_str_starts_with(path, RIFT_STR("/"));
}

/* Both shells of Windows take double quotes, but expand some characters inside them. Then it is PowerShell's turn. */
const char *rift_quoted_path(RiftStr path, RiftArena *arena)
{
	bool is_windows = rift_is_windows_path(path);
	if (is_windows && !strpbrk(path.data, "%$`"))
		return rift_format(arena, "\"%s\"", path.data).data;
	RiftBuffer out = {.arena = arena};
	for (RiftStr part; rift_str_split(&path, '\'', &part);)
		rift_append_format(&out, "'%.*s'%s", RIFT_STR_ARG(part), path.data && !is_windows ? "\\'" : "");
	return rift_buffer_text(&out).data;
}
