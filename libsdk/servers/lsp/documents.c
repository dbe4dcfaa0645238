/* The texts that the editor has open. */
#include "servers/lsp/request.h"
#include "servers/lsp/uri.h"

RiftLspDocument *rift_lsp_document_at(const RiftLspServer *server, RiftStr path)
{
	for (size_t i = 0; i < server->documents.count; i++)
		if (rift_is_same_path(server->documents.items[i]->path, path))
			return server->documents.items[i];
	return NULL;
}

RiftLspDocument *rift_lsp_document(const RiftLspServer *server, RiftStr uri)
{
	for (size_t i = 0; i < server->documents.count; i++)
		if (rift_str_equal(server->documents.items[i]->uri, uri))
			return server->documents.items[i];
	RiftArena scratch = {0};
	RiftLspDocument *document = rift_lsp_document_at(server, rift_uri_path(&scratch, uri));
	rift_arena_free(&scratch);
	return document;
}

RiftStr rift_lsp_content(const RiftLspDocument *document)
{
	return (RiftStr){document->content.size ? document->content.data : "", document->content.size};
}

RiftLspTexts rift_lsp_unsaved(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod)
{
	RiftLspTexts texts = {0};
	for (size_t i = 0; i < server->documents.count; i++)
	{
		const RiftLspDocument *document = server->documents.items[i];
		if (document->mod == mod)
			RIFT_PUSH(arena, &texts, (RiftVfsMadeFile){document->name, rift_lsp_content(document)});
	}
	return texts;
}

static RiftLspDocument *document_named_in(const RiftLspRequest *request)
{
	return rift_lsp_document(request->server, rift_lsp_string(request->params, "textDocument.uri"));
}

static void note_edit(const RiftLspRequest *request, RiftLspDocument *document)
{
	const cJSON *version = rift_lsp_member(request->params, "textDocument.version");
	document->version = cJSON_IsNumber(version) ? version->valueint : document->version;
	document->edit = ++request->server->edit_count;
}

static void replace(RiftBuffer *content, RiftSpan span, RiftStr text)
{
	size_t end = rift_span_end(span), tail = content->size - end, size = span.offset + text.size + tail;
	rift_append_room(content, text.size + 1);
	memmove(content->data + span.offset + text.size, content->data + end, tail);
	if (text.size)
		memcpy(content->data + span.offset, text.data, text.size);
	content->size = size;
}

/* Some editors count a byte order mark as a character of the text, which they can change like any other. */
static size_t content_offset(const RiftLspText *text, size_t content_size, RiftLspPosition position)
{
	bool is_at_start = position.line == 0 && position.character == 0;
	return is_at_start ? 0 : content_size - text->text.size + rift_lsp_offset(text, position);
}

static void apply_change(RiftLspDocument *document, const cJSON *change, RiftLspUnit unit)
{
	RiftSpan span = rift_span_from(0, document->content.size);
	RiftLspPosition start, end;
	if (rift_lsp_read_position(change, "range.start", &start) && rift_lsp_read_position(change, "range.end", &end))
	{
		RiftArena scratch = {0};
		RiftLspText text = rift_lsp_text(&scratch, rift_lsp_content(document), unit);
		span = rift_span_from(content_offset(&text, span.length, start), content_offset(&text, span.length, end));
		rift_arena_free(&scratch);
	}
	RiftStr text = rift_lsp_string(change, "text");
	if (text.data && document->content.size - span.length + text.size <= RIFT_MAX_TEXT_SIZE)
		replace(&document->content, span, text);
}

static RiftLspDocument *add_document(RiftLspServer *server, RiftStr uri)
{
	RiftArena own = {0};
	RiftLspDocument *document = RIFT_NEW(&own, RiftLspDocument, 1);
	*document = (RiftLspDocument){.arena = own, .content.arena = &document->arena};
	document->uri = rift_str_copy(&document->arena, uri);
	document->path = rift_uri_path(&document->arena, uri);
	document->is_game_copy = rift_lsp_is_game_copy(document->path);
	server->client.escapes_drives |= rift_uri_escapes_drive(uri);
	RIFT_PUSH(&server->arena, &server->documents, document);
	rift_lsp_locate(document);
	rift_lsp_assign_mods(server);
	rift_lsp_withdraw_closed(server, document->mod, document->name);
	return document;
}

void rift_lsp_opened(RiftLspRequest *request)
{
	const cJSON *item = rift_lsp_member(request->params, "textDocument");
	RiftStr uri = rift_lsp_string(item, "uri");
	if (!uri.size)
		return;
	RiftLspDocument *document = document_named_in(request);
	document = document ? document : add_document(request->server, uri);
	apply_change(document, item, request->server->client.unit);
	note_edit(request, document);
	/* The disk may have changed unnoticed since the snapshot read it. */
	document->mod->is_stale = true;
}

void rift_lsp_changed(RiftLspRequest *request)
{
	RiftLspDocument *document = document_named_in(request);
	if (!document)
		return;
	RIFT_LSP_EACH (change, request->params, "contentChanges")
		apply_change(document, change, request->server->client.unit);
	note_edit(request, document);
}

void rift_lsp_saved(RiftLspRequest *request)
{
	RiftLspDocument *document = document_named_in(request);
	if (document)
		rift_lsp_note_disk_change(request->server, document->mod);
}

void rift_lsp_free_document(RiftLspDocument *document)
{
	rift_revision_clear(&document->revision);
	RiftArena own = document->arena;
	rift_arena_free(&own);
}

void rift_lsp_closed(RiftLspRequest *request)
{
	RiftLspServer *server = request->server;
	RiftLspDocument *document = document_named_in(request);
	if (!document)
		return;
	size_t index = 0;
	while (server->documents.items[index] != document)
		index++;
	server->documents.items[index] = server->documents.items[--server->documents.count];
	rift_lsp_withdraw(server, document->uri);
	rift_revision_clear(&document->revision);
	document->mod->is_stale = true;
	rift_lsp_assign_mods(server);
	rift_lsp_free_document(document);
}
