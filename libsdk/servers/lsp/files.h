/* A file as the editor would show it: the open text if there is one, and else the disk's or the game's. */
#ifndef RIFT_SERVERS_LSP_FILES_H
#define RIFT_SERVERS_LSP_FILES_H

#include "servers/lsp/workspace.h"

typedef struct RiftLspFile
{
	RiftStr uri;
	/* Empty if it cannot be read. */
	RiftLspText text;
	/* NULL unless it is open. */
	const RiftLspDocument *document;
	/* NULL unless it belongs to one. */
	RiftLspMod *mod;
	/* From the top of the mod, or else its own name. */
	RiftStr name;
} RiftLspFile;

RiftLspFile rift_lsp_file_of_document(RiftArena *arena, const RiftLspServer *server, const RiftLspDocument *document);
RiftLspFile rift_lsp_file_at(RiftArena *arena, const RiftLspServer *server, RiftStr path);
RiftLspFile rift_lsp_file_in(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod, RiftStr name);
/* With no text, for pointing at its start. */
RiftLspFile rift_lsp_unread_file(RiftArena *arena, const RiftLspServer *server, RiftStr path);
/* False for one that is neither open nor in a mod. */
bool rift_lsp_file_at_uri(RiftArena *arena, const RiftLspServer *server, RiftStr uri, RiftLspFile *file);
/* One Location, as an array's next entry. */
void rift_lsp_write_location(RiftBuffer *out, RiftLspFile *file, RiftSpan span);

/* The path of a read-only copy of one of the game's files, which is made in the cache. Empty if it cannot be. */
RiftStr rift_lsp_copy_from_game(RiftPacks *packs, RiftStr name, RiftTask *task);
bool rift_lsp_is_game_copy(RiftStr path);

#endif
