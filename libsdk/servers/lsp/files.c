#include "servers/lsp/files.h"

#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "base/read_only.h"
#include "servers/lsp/uri.h"

RiftLspFile rift_lsp_file_of_document(RiftArena *arena, const RiftLspServer *server, const RiftLspDocument *document)
{
	return (RiftLspFile){document->uri, rift_lsp_text(arena, rift_lsp_content(document), server->client.unit), document,
	                     document->mod, document->name};
}

RiftLspFile rift_lsp_unread_file(RiftArena *arena, const RiftLspServer *server, RiftStr path)
{
	RiftLspFile file = {.uri = rift_uri_of_path(arena, path, server->client.escapes_drives),
	                    .text = rift_lsp_text(arena, RIFT_STR(""), server->client.unit),
	                    .name = rift_path_name(path)};
	file.mod = rift_lsp_mod_of(server, path, &file.name);
	return file;
}

RiftLspFile rift_lsp_file_at(RiftArena *arena, const RiftLspServer *server, RiftStr path)
{
	const RiftLspDocument *document = rift_lsp_document_at(server, path);
	if (document)
		return rift_lsp_file_of_document(arena, server, document);
	RiftLspFile file = rift_lsp_unread_file(arena, server, path);
	RiftStr content;
	if (rift_file_load(arena, rift_str_copy(arena, path).data, RIFT_MAX_TEXT_SIZE, &content) == 0)
		file.text = rift_lsp_text(arena, rift_text_decode(arena, content, &(RiftEncoding){0}), server->client.unit);
	return file;
}

RiftLspFile rift_lsp_file_in(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod, RiftStr name)
{
	return mod->lone ? rift_lsp_file_of_document(arena, server, mod->lone)
	                 : rift_lsp_file_at(arena, server, rift_lsp_path_in(arena, mod, name));
}

bool rift_lsp_file_at_uri(RiftArena *arena, const RiftLspServer *server, RiftStr uri, RiftLspFile *file)
{
	const RiftLspDocument *document = rift_lsp_document(server, uri);
	RiftStr path = rift_uri_path(arena, uri);
	if (!document && !rift_lsp_mod_of(server, path, &(RiftStr){0}))
		return false;
	*file = document ? rift_lsp_file_of_document(arena, server, document) : rift_lsp_file_at(arena, server, path);
	return true;
}

void rift_lsp_write_location(RiftBuffer *out, RiftLspFile *file, RiftSpan span)
{
	rift_lsp_separate(out);
	rift_append_json_after(out, "{\"uri\":", file->uri);
	rift_lsp_write_range(out, ",\"range\":", &file->text, span);
	rift_append_char(out, '}');
}

/* As a real path. Empty if there is no cache yet. */
static RiftStr copies_folder(RiftArena *arena)
{
	const char *cache = rift_user_folder(arena, RIFT_CACHE_FOLDER), *real = cache ? rift_real_path(arena, cache) : NULL;
	return real ? rift_path_join(arena, rift_str(real), RIFT_STR("game-files")) : RIFT_STR("");
}

bool rift_lsp_is_game_copy(RiftStr path)
{
	RiftArena scratch = {0};
	bool is_copy = rift_path_below(copies_folder(&scratch), path, &(RiftStr){0});
	rift_arena_free(&scratch);
	return is_copy;
}

/* The folder is named after the content, so a copy is never written twice and an update of the game makes a new one. */
RiftStr rift_lsp_copy_from_game(RiftPacks *packs, RiftStr name, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftVfs *game = rift_packs_files(packs, task);
	const RiftVfsFile *file = game ? rift_vfs_find(game, name) : NULL;
	RiftStr folder = copies_folder(arena), inner, content;
	if (!file || !folder.size || !rift_path_normalize(arena, file->path, &inner))
		return RIFT_STR("");
	RiftStr path = rift_format(arena, "%s/%08lx/%s", folder.data, (unsigned long)(uint32_t)file->stamp, inner.data);
	if (rift_is_file(path.data))
		return path;
	if (!rift_vfs_read(game, file, RIFT_MAX_TEXT_SIZE, arena, &content, task) ||
	    !rift_file_write(path.data, content, task))
		return RIFT_STR("");
	rift_make_read_only(path.data);
	return path;
}
