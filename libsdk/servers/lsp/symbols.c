/* A file's blocks as an outline, and the names that the workspace defines. */
#include "servers/lsp/names.h"
#include "servers/lsp/spot.h"

enum
{
	MOST_IN_AN_OUTLINE = 20000,
	MOST_MATCHES = 500,
	/* Of the protocol's SymbolKind, two that every client knows. */
	KIND_CLASS = 5,
	KIND_FIELD = 8
};

typedef struct Outline
{
	RiftLspRequest *request;
	RiftBuffer *out;
	size_t count;
} Outline;

/* The node whose value a block goes by. NULL if there is none. */
static const RiftNode *title_node(const RiftNode *block)
{
	static const char *const keys[] = {"id", "name", "target", "group", "research_name"};
	for (size_t i = 0; i < RIFT_COUNT(keys); i++)
		if (rift_str_trim(rift_child_value(block, keys[i])).size)
			return rift_child(block, keys[i]);
	return rift_str_trim(block->value).size ? block : NULL;
}

static void write_flat_symbol(RiftBuffer *out, RiftStr name, RiftStr container, RiftLspFile *file, RiftSpan span)
{
	rift_lsp_separate(out);
	rift_append_json_after(out, "{\"name\":", name);
	rift_append_json_after(out, ",\"containerName\":", container);
	rift_append_format(out, ",\"kind\":%d", KIND_CLASS);
	rift_append_json_after(out, ",\"location\":{\"uri\":", file->uri);
	rift_lsp_write_range(out, ",\"range\":", &file->text, span);
	rift_append(out, "}}");
}

static void write_blocks(Outline *outline, const RiftNode *parent, RiftStr container);

static void write_block(Outline *outline, const RiftNode *node, RiftStr container)
{
	RiftLspFile *file = &outline->request->file;
	const RiftNode *title = title_node(node);
	RiftStr name = title ? title->value : node->key;
	RiftSpan chosen = title ? title->value_span : node->key_span;
	RiftSpan whole =
	    rift_span_from(RIFT_MIN(node->key_span.offset, chosen.offset), RIFT_MAX(node->end, rift_span_end(chosen)));
	if (!outline->request->server->client.has_symbol_trees)
	{
		write_flat_symbol(outline->out, name, container, file, whole);
		write_blocks(outline, node, name);
		return;
	}
	rift_lsp_separate(outline->out);
	rift_append_json_after(outline->out, "{\"name\":", name);
	rift_append_json_after(outline->out, ",\"detail\":", title ? node->key : RIFT_STR(""));
	rift_append_format(outline->out, ",\"kind\":%d", container.size ? KIND_FIELD : KIND_CLASS);
	rift_lsp_write_range(outline->out, ",\"range\":", &file->text, whole);
	rift_lsp_write_range(outline->out, ",\"selectionRange\":", &file->text, chosen);
	rift_append(outline->out, ",\"children\":[");
	write_blocks(outline, node, name);
	rift_append(outline->out, "]}");
}

static void write_blocks(Outline *outline, const RiftNode *parent, RiftStr container)
{
	RIFT_EACH_CHILD (node, parent)
		if (node->has_block && rift_str_trim(node->key).size && outline->count++ < MOST_IN_AN_OUTLINE)
			write_block(outline, node, container);
}

void rift_lsp_document_symbols(RiftLspRequest *request)
{
	RiftDoc *doc = rift_lsp_read_tree(&request->file, request->file.text.text, &request->task).doc;
	rift_append_char(&request->out, '[');
	if (doc)
		write_blocks(&(Outline){.request = request, .out = &request->out}, &doc->root, RIFT_STR(""));
	rift_append_char(&request->out, ']');
}

/* The query's letters in order, with any between. */
static bool matches(RiftStr name, RiftStr query)
{
	size_t matched = 0;
	for (size_t at = 0; at < name.size && matched < query.size; at++)
		matched += rift_ascii_lower(name.data[at]) == rift_ascii_lower(query.data[matched]);
	return matched == query.size;
}

typedef struct Query
{
	RiftLspRequest *request;
	RiftStr text;
	/* Names that hold the query whole come first, since only so many are given. */
	bool takes_loose_matches;
	size_t count;
} Query;

static bool is_taken(const Query *query, RiftStr name)
{
	return query->count < MOST_MATCHES && matches(name, query->text) &&
	       rift_lsp_contains_nocase(name, query->text) != query->takes_loose_matches;
}

static void search_file(Query *query, const RiftLspMod *mod, const RiftCheckedFile *checked)
{
	/* What a half-typed file defines is not in its summary. */
	bool has_match = checked->is_unread;
	for (size_t i = 0; i < checked->summary.definitions.count && !has_match; i++)
		has_match = is_taken(query, checked->summary.definitions.items[i].name);
	/* A file that only the build makes cannot be opened. */
	if (!has_match || !rift_vfs_find(mod->snapshot->mod.tree, checked->file->path))
		return;
	RiftTask own = {.jobs = 1};
	RiftLspFile file = rift_lsp_file_in(&own.arena, query->request->server, mod, checked->file->path);
	RiftLspNames names = file.mod == mod ? rift_lsp_names_in(mod, &file, &own) : (RiftLspNames){0};
	for (size_t i = 0; i < names.count; i++)
		if (names.items[i].is_definition && is_taken(query, names.items[i].name))
		{
			write_flat_symbol(&query->request->out, names.items[i].name, names.items[i].kind->name, &file,
			                  names.items[i].span);
			query->count++;
		}
	rift_task_free(&own);
}

static void search_mods(Query *query)
{
	RiftLspServer *server = query->request->server;
	for (size_t i = 0; i < server->mods.count; i++)
	{
		rift_lsp_settle(server, server->mods.items[i]);
		const RiftCheck *check = server->mods.items[i]->snapshot->check;
		for (size_t j = 0; check && j < check->file_count; j++)
			search_file(query, server->mods.items[i], &check->files[j]);
	}
}

void rift_lsp_workspace_symbols(RiftLspRequest *request)
{
	Query query = {.request = request, .text = rift_lsp_string(request->params, "query")};
	rift_append_char(&request->out, '[');
	search_mods(&query);
	query.takes_loose_matches = true;
	search_mods(&query);
	rift_append_char(&request->out, ']');
}
