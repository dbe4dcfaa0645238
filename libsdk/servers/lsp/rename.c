/* Renaming what the mod itself defines. An id keeps its namespace. */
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

/* It must need neither quotes nor escapes in any syntax, a table's cell and a script included. */
static bool is_plain(RiftStr name)
{
	for (size_t i = 0; i < name.size; i++)
		if ((unsigned char)name.data[i] <= ' ' || strchr("\"'\\{}[]<>&,;:|#", name.data[i]))
			return false;
	return name.size && rift_str_find(name, RIFT_STR("//")) == SIZE_MAX;
}

/* Without the namespace. Empty after failing. */
static RiftStr read_new_name(RiftLspRequest *request, const RiftLspName *old)
{
	const RiftCheck *check = request->file.mod->snapshot->check;
	RiftStr space = rift_str_slice(old->name, 0, old->name.size - rift_lsp_bare_name(old).size);
	RiftStr bare = rift_lsp_string(request->params, "newName");
	bare = rift_str_slice(bare, rift_str_starts_with(bare, space) ? space.size : 0, SIZE_MAX);
	RiftStr full = rift_format(request->arena, "%.*s%.*s", RIFT_STR_ARG(space), RIFT_STR_ARG(bare));
	if (!is_plain(bare))
		rift_lsp_fail(request, RIFT_LSP_FAILED,
		              "`%.*s` cannot be a name, which has no spaces, quotes, brackets or separators",
		              RIFT_STR_ARG(bare));
	else if (!rift_str_equal(full, old->name) &&
	         (rift_index_find(&check->index, old->kind, full) || is_of_the_game(check, old->kind, full)))
		rift_lsp_fail(request, RIFT_LSP_FAILED, "`%s` is taken", full.data);
	return request->error ? RIFT_STR("") : bare;
}

static void write_edits(RiftLspRequest *request, RiftLspMentions *mentions, const RiftLspName *old, RiftStr bare)
{
	RiftBuffer *out = &request->out;
	rift_lsp_separate(out);
	rift_append_json_string(out, mentions->file.uri);
	rift_append(out, ":[");
	for (size_t i = 0; i < mentions->places.count; i++)
	{
		RiftLspMention mention = mentions->places.items[i];
		if (!mention.is_spelt_out)
		{
			rift_lsp_fail(request, RIFT_LSP_FAILED, "%.*s:%zu stands for `%.*s` without spelling it out",
			              RIFT_STR_ARG(mentions->file.name),
			              rift_lsp_position(&mentions->file.text, mention.span.offset).line + 1,
			              RIFT_STR_ARG(old->name));
			return;
		}
		rift_lsp_write_edit(out, &mentions->file.text, rift_lsp_bare_span(old, mention.span), bare);
	}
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
	rift_append(&request->out, "{\"changes\":{");
	for (size_t i = 0; i < found.count && !request->error; i++)
		write_edits(request, &found.items[i], &old, bare);
	if (!request->error)
		rift_append(&request->out, "}}");
}
