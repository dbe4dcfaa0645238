/* Publishing what the checker found. */
#include "base/path.h"
#include "servers/lsp/files.h"
#include "servers/lsp/uri.h"

RiftDiagnostics rift_lsp_findings(const RiftLspDocument *document)
{
	if (document->is_game_copy || document->checked_edit != document->edit)
		return (RiftDiagnostics){0};
	if (document->revision.latest)
		return document->revision.diagnostics;
	const RiftSnapshot *snapshot = document->mod->snapshot;
	const RiftVfsFile *file = rift_vfs_find(snapshot->mod.tree, document->name);
	return rift_diagnostics_of_file(snapshot->task.diagnostics, file ? file->path : document->name);
}

static void write_message(RiftBuffer *out, const char *before, RiftStr heading, const RiftDiagnostic *diagnostic)
{
	rift_append_json_after(out, before,
	                       rift_format(out->arena, "%.*s%.*s%s%.*s", RIFT_STR_ARG(heading),
	                                   RIFT_STR_ARG(diagnostic->message), diagnostic->help.size ? "\n" : "",
	                                   RIFT_STR_ARG(diagnostic->help)));
}

/* The numbers of diagnostics and of messages alike. */
static int level_of(const RiftDiagnostic *diagnostic)
{
	static const int levels[] = {[RIFT_ERROR] = 1, [RIFT_WARNING] = 2, [RIFT_NOTE] = 3};
	return levels[diagnostic->severity];
}

void rift_lsp_write_diagnostic(RiftBuffer *out, RiftLspText *text, const RiftDiagnostic *diagnostic)
{
	rift_lsp_separate(out);
	rift_lsp_write_range(out, "{\"range\":", text, rift_lsp_place_span(text, &diagnostic->place));
	rift_append_format(out, ",\"severity\":%d,\"source\":\"riftmod\"", level_of(diagnostic));
	rift_append_json_after(out, ",\"code\":", rift_diagnostic_code(diagnostic));
	write_message(out, ",\"message\":", RIFT_STR(""), diagnostic);
	rift_append_char(out, '}');
}

/* Zero for none. */
static uint64_t hash_of(RiftDiagnostics findings)
{
	uint64_t hash = 0;
	for (size_t i = 0; i < findings.count; i++)
	{
		const RiftDiagnostic *finding = findings.items[i];
		const RiftPlace *place = &finding->place;
		const uint32_t numbers[] = {finding->code, finding->severity,  place->line,
		                            place->column, place->span.offset, place->span.length};
		hash = rift_hash(finding->message.data, finding->message.size, rift_hash(numbers, sizeof numbers, hash));
		hash = rift_hash(finding->help.data, finding->help.size, hash) | 1;
	}
	return hash;
}

static void publish(RiftLspServer *server, RiftArena *scratch, RiftLspFile *file, RiftDiagnostics findings)
{
	RiftBuffer out = {.arena = scratch};
	rift_append_json_after(&out, "\"method\":\"textDocument/publishDiagnostics\",\"params\":{\"uri\":", file->uri);
	if (file->document)
		rift_append_format(&out, ",\"version\":%d", file->document->version);
	rift_append(&out, ",\"diagnostics\":[");
	for (size_t i = 0; i < findings.count; i++)
		rift_lsp_write_diagnostic(&out, &file->text, findings.items[i]);
	rift_append(&out, "]}");
	rift_lsp_send(server, rift_buffer_text(&out));
}

void rift_lsp_withdraw(RiftLspServer *server, RiftStr uri)
{
	RiftArena scratch = {0};
	publish(server, &scratch, &(RiftLspFile){.uri = uri}, (RiftDiagnostics){0});
	rift_arena_free(&scratch);
}

void rift_lsp_publish_document(RiftLspServer *server, RiftLspDocument *document)
{
	RiftDiagnostics findings = rift_lsp_findings(document);
	uint64_t hash = hash_of(findings);
	if (document->checked_edit != document->edit ||
	    (document->shown_edit == document->edit && document->shown_hash == hash))
		return;
	document->shown_edit = document->edit;
	document->shown_hash = hash;
	RiftArena scratch = {0};
	RiftLspFile file = rift_lsp_file_of_document(&scratch, server, document);
	publish(server, &scratch, &file, findings);
	rift_arena_free(&scratch);
}

/* An open document's diagnostics take the place of these anyway, unless the editor spells its URI in another way. */
static void withdraw_shown(RiftLspServer *server, const RiftLspMod *mod, RiftLspShown *shown)
{
	RiftArena scratch = {0};
	RiftStr uri =
	    rift_uri_of_path(&scratch, rift_lsp_path_in(&scratch, mod, shown->name), server->client.escapes_drives);
	RiftLspDocument *document = rift_lsp_document(server, uri);
	if (!document || !rift_str_equal(document->uri, uri))
		rift_lsp_withdraw(server, uri);
	if (document)
		document->shown_edit = 0;
	shown->hash = 0;
	rift_arena_free(&scratch);
}

void rift_lsp_withdraw_closed(RiftLspServer *server, RiftLspMod *mod, RiftStr name)
{
	for (size_t i = 0; i < mod->shown.count; i++)
	{
		RiftLspShown *shown = &mod->shown.items[i];
		if (shown->hash && (!name.size || rift_vfs_find(mod->snapshot->mod.tree, name) ==
		                                      rift_vfs_find(mod->snapshot->mod.tree, shown->name)))
			withdraw_shown(server, mod, shown);
	}
}

/* A fault that belongs to no file, such as packs that cannot be read, is shown. A note is only logged. */
static void publish_remarks(RiftLspServer *server, RiftLspMod *mod, RiftDiagnostics remarks, RiftArena *scratch)
{
	uint64_t hash = hash_of(remarks);
	for (size_t i = 0; i < remarks.count && hash != mod->remarks_hash; i++)
	{
		const RiftDiagnostic *remark = remarks.items[i];
		RiftStr where = remark->place.file.size > 1 ? remark->place.file : rift_lsp_path_in(scratch, mod, RIFT_STR(""));
		RiftBuffer out = {.arena = scratch};
		rift_append_format(&out, "\"method\":\"window/%s\",\"params\":{\"type\":%d",
		                   remark->severity == RIFT_ERROR ? "showMessage" : "logMessage", level_of(remark));
		write_message(&out, ",\"message\":", rift_format(scratch, "%.*s: ", RIFT_STR_ARG(where)), remark);
		rift_append_char(&out, '}');
		rift_lsp_send(server, rift_buffer_text(&out));
	}
	mod->remarks_hash = hash;
}

static bool is_closed_file_of(const RiftLspServer *server, const RiftLspMod *mod, RiftStr name, RiftArena *scratch)
{
	RiftStr path = rift_lsp_path_in(scratch, mod, name);
	return !mod->lone && rift_lsp_mod_of(server, path, &name) == mod && !rift_lsp_document_at(server, path);
}

/* A file whose findings have no line may be a picture or a model, and is not read. */
static void publish_closed_file(RiftLspServer *server, RiftLspMod *mod, RiftDiagnostics findings)
{
	RiftArena scratch = {0};
	RiftStr path = rift_lsp_path_in(&scratch, mod, findings.items[0]->place.file);
	const RiftPlace *last = &findings.items[findings.count - 1]->place;
	bool needs_text = last->line > 1 || last->column > 1 || last->span.length;
	RiftLspFile file =
	    needs_text ? rift_lsp_file_at(&scratch, server, path) : rift_lsp_unread_file(&scratch, server, path);
	publish(server, &scratch, &file, findings);
	rift_arena_free(&scratch);
}

void rift_lsp_publish_closed_files(RiftLspServer *server, RiftLspMod *mod)
{
	RiftArena old = mod->shown_arena;
	RiftLspShown *shown = mod->shown.items;
	size_t shown_count = mod->shown.count;
	RiftTable indices = {0};
	for (size_t i = 0; i < shown_count; i++)
		rift_table_add(&old, &indices, shown[i].name, i);
	mod->shown_arena = (RiftArena){0};
	mod->shown.count = mod->shown.capacity = 0;

	RiftDiagnostics rest = mod->snapshot->task.diagnostics, remarks = {0};
	for (RiftDiagnostics findings; rest.count; rest.items += findings.count, rest.count -= findings.count)
	{
		RiftStr name = rest.items[0]->place.file;
		findings = rift_diagnostics_of_file(rest, name);
		bool is_file = name.size > 1 && !rift_path_is_absolute(name) && rift_vfs_key(&old, name).size;
		for (size_t i = 0; i < findings.count && !is_file; i++)
			RIFT_PUSH(&old, &remarks, findings.items[i]);
		if (!is_file || !is_closed_file_of(server, mod, name, &old))
			continue;
		size_t index = rift_table_get(&indices, name);
		RiftLspShown now = {rift_str_copy(&mod->shown_arena, name), hash_of(findings)};
		if (index == RIFT_NONE || shown[index].hash != now.hash)
			publish_closed_file(server, mod, findings);
		if (index != RIFT_NONE)
			shown[index].hash = 0;
		RIFT_PUSH(&mod->shown_arena, &mod->shown, now);
	}
	for (size_t i = 0; i < shown_count; i++)
		if (shown[i].hash)
			withdraw_shown(server, mod, &shown[i]);
	publish_remarks(server, mod, remarks, &old);
	rift_arena_free(&old);
}
