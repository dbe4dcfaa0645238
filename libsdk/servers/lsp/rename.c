/* Renaming what the mod itself defines. An id keeps its namespace. */
#include "base/utf8.h"
#include "servers/lsp/mentions.h"

static bool is_of_the_game(const RiftCheck *check, const RiftNameKind *kind, RiftStr name)
{
	return check->options.game_names && rift_game_find(check->options.game_names, kind, name) != RIFT_NONE;
}

/* What follows the name in a sentence. NULL if it can be renamed. */
static const char *obstacle(const RiftLspFile *file, const RiftLspName *name)
{
	const RiftSnapshot *snapshot = file->mod->snapshot;
	if (!name->kind)
		return "is a file, so rename it in its folder";
	if ((file->document && file->document->is_game_copy) || is_of_the_game(snapshot->check, name->kind, name->name))
		return "belongs to the game, whose packs cannot be changed";
	const RiftIndexEntry *entry = rift_index_find(&snapshot->check->index, name->kind, name->name);
	if (!entry && !name->is_definition)
		return "is not defined in this mod";
	if (entry && entry->file == RIFT_NONE)
		return "is a tier, a map or another project's, so rename it where it comes from";
	if (entry && !rift_vfs_find(snapshot->mod.tree, snapshot->check->files[entry->file].file->path))
		return "is made by the build";
	return snapshot->mod.is_fragment ? "may be used in other files, so open the mod's whole folder" : NULL;
}

static bool find_renamed(RiftLspRequest *request, RiftLspName *name)
{
	bool is_on_name = rift_lsp_name_at_cursor(request, name);
	const char *reason = is_on_name ? obstacle(&request->file, name) : NULL;
	if (reason)
		rift_lsp_fail(request, RIFT_LSP_FAILED, "`%.*s` %s", RIFT_STR_ARG(name->name), reason);
	return is_on_name && !reason;
}

void rift_lsp_prepare_rename(RiftLspRequest *request)
{
	RiftLspName name;
	if (!find_renamed(request, &name))
		return;
	rift_lsp_write_range(&request->out, "{\"range\":", &request->file.text, name.span);
	rift_append_json_after(&request->out, ",\"placeholder\":", rift_span_text(request->file.text.text, name.span));
	rift_append_char(&request->out, '}');
}

/* Without the namespace. Empty after failing. */
static RiftStr read_new_name(RiftLspRequest *request, const RiftLspName *old)
{
	const RiftCheck *check = request->file.mod->snapshot->check;
	RiftStr space = rift_str_slice(old->name, 0, old->name.size - rift_lsp_bare_name(old).size);
	RiftStr bare = rift_lsp_string(request->params, "newName");
	bare = rift_str_slice(bare, rift_str_starts_with(bare, space) ? space.size : 0, SIZE_MAX);
	RiftStr full = rift_format(request->arena, "%.*s%.*s", RIFT_STR_ARG(space), RIFT_STR_ARG(bare));
	if (!rift_is_plain_name(bare))
		rift_lsp_fail(request, RIFT_LSP_FAILED,
		              "`%.*s` cannot be a name, which has no spaces, quotes, brackets or separators",
		              RIFT_STR_ARG(bare));
	else if (!rift_str_equal(full, old->name) &&
	         (rift_index_find(&check->index, old->kind, full) || is_of_the_game(check, old->kind, full)))
		rift_lsp_fail(request, RIFT_LSP_FAILED, "`%s` is taken", full.data);
	return request->error ? RIFT_STR("") : bare;
}

/* An editor that takes a closed file for UTF-8 saves its other bytes as U+FFFD. False after failing. */
static bool can_edit(RiftLspRequest *request, RiftLspMentions *mentions, const RiftLspName *old)
{
	RiftLspFile *file = &mentions->file;
	if (!file->document && rift_utf8_valid_size(file->text.text) < file->text.text.size)
		rift_lsp_fail(request, RIFT_LSP_FAILED, "%.*s is not saved as UTF-8, so first open it in its own encoding",
		              RIFT_STR_ARG(file->name));
	for (size_t i = 0; i < mentions->places.count && !request->error; i++)
		if (!mentions->places.items[i].is_spelt_out)
			rift_lsp_fail(request, RIFT_LSP_FAILED, "%.*s:%zu stands for `%.*s` without spelling it out",
			              RIFT_STR_ARG(file->name),
			              rift_lsp_position(&file->text, mentions->places.items[i].span.offset).line + 1,
			              RIFT_STR_ARG(old->name));
	return !request->error;
}

/* A rename moves no line, but it changes columns and messages. */
static RiftStr key_of(RiftArena *arena, const RiftDiagnostic *finding)
{
	return rift_format(arena, "%d %u %.*s", (int)finding->code, (unsigned)finding->place.line,
	                   RIFT_STR_ARG(finding->place.file));
}

/* NULL if there is none. */
static const RiftDiagnostic *first_new_fault(RiftArena *arena, RiftDiagnostics before, RiftDiagnostics after)
{
	RiftTable known = {0};
	for (size_t i = 0; i < before.count; i++)
		rift_table_add(arena, &known, key_of(arena, before.items[i]), i);
	for (size_t i = 0; i < after.count; i++)
		if (after.items[i]->severity != RIFT_NOTE && rift_table_get(&known, key_of(arena, after.items[i])) == RIFT_NONE)
			return after.items[i];
	return NULL;
}

/* Only the checker knows all that a name must be. False after failing. */
static bool does_no_harm(RiftLspRequest *request, RiftLspMentionList found, const RiftLspName *old, RiftStr bare)
{
	RiftSnapshot *renamed = rift_lsp_check_renamed(request, found, old, bare);
	const RiftDiagnostic *fault =
	    first_new_fault(request->arena, request->file.mod->snapshot->task.diagnostics, renamed->task.diagnostics);
	if (fault)
		rift_lsp_fail(request, RIFT_LSP_FAILED, "the new name would cause a fault at %.*s:%u: %.*s",
		              RIFT_STR_ARG(fault->place.file), (unsigned)fault->place.line, RIFT_STR_ARG(fault->message));
	rift_snapshot_free(renamed);
	return !request->error;
}

static void write_edits(RiftBuffer *out, RiftLspMentions *mentions, const RiftLspName *old, RiftStr bare)
{
	rift_lsp_separate(out);
	rift_append_json_string(out, mentions->file.uri);
	rift_append(out, ":[");
	for (size_t i = 0; i < mentions->places.count; i++)
		rift_lsp_write_edit(out, &mentions->file.text, rift_lsp_bare_span(old, mentions->places.items[i].span), bare);
	rift_append_char(out, ']');
}

void rift_lsp_rename(RiftLspRequest *request)
{
	RiftLspName old;
	if (!find_renamed(request, &old) && !request->error)
		rift_lsp_fail(request, RIFT_LSP_FAILED, "there is no name here");
	RiftStr bare = request->error ? RIFT_STR("") : read_new_name(request, &old);
	if (!bare.size)
		return;
	RiftLspMentionList found = rift_lsp_mentions(request, &old);
	for (size_t i = 0; i < found.count; i++)
		if (!can_edit(request, &found.items[i], &old))
			return;
	if (!does_no_harm(request, found, &old, bare))
		return;
	rift_append(&request->out, "{\"changes\":{");
	for (size_t i = 0; i < found.count; i++)
		write_edits(&request->out, &found.items[i], &old, bare);
	rift_append(&request->out, "}}");
}
