/* The file that SteamCMD's `workshop_build_item` reads. */
#include "base/buffer.h"
#include "base/path.h"
#include "workshop/upload.h"

/*
 * SteamCMD knows no escapes, so a `"` would end the value. Other readers do know them, so a backslash gets a space
 * after it where it would swallow the end of the line or of the value.
 */
static RiftStr vdf_text(RiftStr text, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		if (c != '\r' && c != '\0')
			rift_append_char(&out, (char)(c == '"' ? '\'' : c));
		if (c == '\\' && (i + 1 == text.size || strchr("\r\n", text.data[i + 1])))
			rift_append_char(&out, ' ');
	}
	return rift_buffer_text(&out);
}

static void append_pair(RiftBuffer *out, const char *key, RiftStr value)
{
	rift_append_format(out, "\t\"%s\"\t\"%.*s\"\n", key, RIFT_STR_ARG(value));
}

static void append_text(RiftBuffer *out, const char *key, RiftStr text, size_t limit, RiftTask *task)
{
	RiftPlace place = {.file = RIFT_STR(RIFT_STEAM_ITEM)};
	RiftStr value = vdf_text(text, &task->arena);
	if (rift_str_has(text, "\""))
		rift_report(task, RIFT_DIAG_PAGE_CHANGED, place, "each `\"` in the %s became `'`, since SteamCMD takes none",
		            key);
	if (value.size > limit)
		rift_report(task, RIFT_DIAG_CANNOT_PACK, place, "the %s has %zu bytes, and Steam takes %zu", key, value.size,
		            limit);
	append_pair(out, key, value);
}

static RiftStr item_text(RiftUpload *upload, RiftTask *task)
{
	const RiftPage *page = upload->page;
	RiftArena *arena = &task->arena;
	RiftStr preview = rift_upload_add_preview(upload, arena);
	RiftBuffer out = {.arena = arena};
	rift_append(&out, "\"workshopitem\"\n{\n");
	append_pair(&out, "appid", page->game);
	append_pair(&out, "publishedfileid", page->id.size ? page->id : RIFT_STR("0"));
	append_pair(&out, "contentfolder", rift_path_join(arena, upload->pack_folder, RIFT_STR(RIFT_STEAM_CONTENT)));
	if (page->sends_preview)
		append_pair(&out, "previewfile", preview);
	if (page->visibility != RIFT_VISIBILITY_KEPT)
		append_pair(&out, "visibility", rift_format(arena, "%d", (int)page->visibility));
	if (page->sends_title)
		append_text(&out, "title", page->title, RIFT_STEAM_LONGEST_TITLE, task);
	if (page->sends_description)
		append_text(&out, "description", page->description, RIFT_STEAM_LONGEST_TEXT, task);
	append_text(&out, "changenote", page->note, RIFT_STEAM_LONGEST_TEXT, task);
	rift_append(&out, "}\n");
	return rift_buffer_text(&out);
}

void rift_prepare_steam(RiftUpload *upload, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	if (strchr(upload->pack_folder.data, '"'))
		rift_help(task,
		          rift_report(task, RIFT_DIAG_CANNOT_PACK, (RiftPlace){.file = upload->pack_folder},
		                      "SteamCMD cannot read a path that holds `\"`"),
		          "name another folder with -o");
	rift_upload_add(upload, "description.txt", upload->page->description, arena);
	rift_upload_add(upload, "changenote.txt", upload->page->note, arena);
	RiftStr text = item_text(upload, task), path = rift_upload_add(upload, RIFT_STEAM_ITEM, text, arena);
	upload->files.items[upload->files.count - 1].is_volatile = true;
	if (!upload->page->id.size)
	{
		upload->receipt = text;
		path = rift_path_join(arena, upload->project_folder, RIFT_STR(RIFT_STEAM_RECEIPT));
	}
	upload->command =
	    rift_format(arena, "steamcmd +login YOUR_ACCOUNT +workshop_build_item %s +quit", rift_quoted_path(path, arena));
}

RiftStr rift_vdf_value(RiftStr vdf, const char *key)
{
	RiftStr between, text, last = {0};
	for (size_t i = 0; rift_str_split(&vdf, '"', &between) && rift_str_split(&vdf, '"', &text); i++, last = text)
		if (i % 2 == 0 && rift_str_equal_nocase(last, rift_str(key)))
			return text;
	return (RiftStr){0};
}
