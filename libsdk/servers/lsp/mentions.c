#include "servers/lsp/mentions.h"

enum
{
	/* One fault in a behaviour can hide the next. */
	MOST_TRIALS = 4
};

typedef struct Search
{
	RiftLspRequest *request;
	const RiftLspMod *mod;
	const RiftCheck *check;
	const RiftLspName *name;
	RiftLspMentionList found;
	/* By a file's name. */
	RiftTable indices;
} Search;

RiftSpan rift_lsp_bare_span(const RiftLspName *name, RiftSpan span)
{
	return rift_span_from(rift_span_end(span) - rift_lsp_bare_name(name).size, rift_span_end(span));
}

static RiftLspMentions *mentions_in(Search *search, RiftStr name)
{
	RiftArena *arena = search->request->arena;
	size_t index = rift_table_get(&search->indices, name);
	if (index != RIFT_NONE)
		return &search->found.items[index];
	name = rift_str_copy(arena, name);
	rift_table_add(arena, &search->indices, name, search->found.count);
	RIFT_PUSH(arena, &search->found,
	          (RiftLspMentions){.file = rift_lsp_file_in(arena, search->request->server, search->mod, name)});
	return &search->found.items[search->found.count - 1];
}

static void add_mention(Search *search, RiftStr file, RiftSpan span, bool is_definition)
{
	RiftLspMentions *mentions = mentions_in(search, file);
	RiftStr written = rift_span_text(mentions->file.text.text, span), name = search->name->name;
	bool is_spelt_out =
	    rift_str_equal(written, name) || rift_str_equal(written, rift_lsp_short_name(search->check, name));
	RIFT_PUSH(search->request->arena, &mentions->places, (RiftLspMention){span, is_definition, is_spelt_out});
}

static bool lists_name(const RiftSummary *summary, const RiftLspName *name)
{
	for (size_t i = 0; i < summary->definitions.count; i++)
		if (summary->definitions.items[i].kind == name->kind &&
		    rift_str_equal(summary->definitions.items[i].name, name->name))
			return true;
	for (size_t i = 0; i < summary->uses.count; i++)
		if (rift_lsp_is_same_name(
		        &(RiftLspName){.kind = summary->uses.items[i].kind, .name = summary->uses.items[i].name}, name))
			return true;
	return false;
}

/*
 * The Riftbreaker's scripts, tables and databases name things in ways that no schema tells. A name with a `/` in it is
 * taken for itself wherever it stands, unless things of two kinds go by it.
 */
static bool is_unmistakable(const RiftCheck *check, const RiftLspName *name)
{
	const RiftSchema *schema = check->options.schema;
	const RiftGameNames *game = check->options.game_names;
	for (size_t i = 0; i < schema->name_kinds.count; i++)
	{
		const RiftNameKind *kind = schema->name_kinds.items[i];
		if (kind != name->kind &&
		    (rift_index_find(&check->index, kind, name->name) || (game && rift_game_knows(game, kind, name->name))))
			return false;
	}
	return check->options.has_game_content && rift_str_find(name->name, RIFT_STR("/")) != SIZE_MAX;
}

static void search_file(Search *search, RiftStr path, bool is_listed, bool takes_any_word)
{
	RiftTask own = {.jobs = 1};
	RiftLspFile file = rift_lsp_file_in(&own.arena, search->request->server, search->mod, path);
	RiftLspNames names = is_listed ? rift_lsp_names_in(search->mod, &file, &own) : (RiftLspNames){0};
	for (size_t i = 0; i < names.count; i++)
		if (rift_lsp_is_same_name(&names.items[i], search->name))
			add_mention(search, path, names.items[i].span, names.items[i].is_definition);
	RiftStr text = file.text.text;
	for (RiftSpan word = {0}; takes_any_word && rift_find_word(text, rift_span_from(rift_span_end(word), text.size),
	                                                           search->name->name, &word);)
		add_mention(search, path, word, false);
	rift_task_free(&own);
}

/* The summary of a file that is open or half typed may lack a name that the file has. */
static void search_files(Search *search)
{
	const RiftSnapshot *snapshot = search->mod->snapshot;
	RiftVfsFiles files = rift_vfs_files(snapshot->mod.tree);
	RiftLspTexts open = rift_lsp_unsaved(search->request->arena, search->request->server, search->mod);
	bool *is_open = RIFT_NEW(search->request->arena, bool, files.count);
	for (size_t i = 0; i < open.count; i++)
	{
		const RiftVfsFile *file = rift_vfs_find(snapshot->mod.tree, open.items[i].path);
		if (file)
			is_open[file - files.items] = true;
	}
	bool takes_any_word = is_unmistakable(search->check, search->name);
	for (size_t i = 0; i < files.count; i++)
	{
		const RiftCheckedFile *checked = rift_snapshot_file(snapshot, files.items[i].path);
		bool is_listed = is_open[i] || !checked || checked->is_unread || lists_name(&checked->summary, search->name);
		if (is_listed || (takes_any_word && checked->is_checked))
			search_file(search, files.items[i].path, is_listed, takes_any_word);
	}
}

static RiftStr text_with(RiftArena *arena, const RiftLspMentions *mentions, const RiftLspName *name, RiftStr bare)
{
	RiftBuffer out = {.arena = arena};
	RiftStr text = mentions->file.text.text;
	size_t done = 0;
	for (size_t i = 0; i < mentions->places.count; i++)
	{
		if (!mentions->places.items[i].is_spelt_out)
			continue;
		RiftSpan span = rift_lsp_bare_span(name, mentions->places.items[i].span);
		rift_append_str(&out, rift_str_slice(text, done, span.offset));
		rift_append_str(&out, bare);
		done = rift_span_end(span);
	}
	rift_append_str(&out, rift_str_slice(text, done, SIZE_MAX));
	return rift_buffer_text(&out);
}

RiftSnapshot *rift_lsp_check_renamed(RiftLspRequest *request, RiftLspMentionList found, const RiftLspName *name,
                                     RiftStr bare)
{
	RiftArena *arena = request->arena;
	RiftSnapshotOptions options = rift_lsp_snapshot_options(arena, request->server, request->file.mod);
	RiftLspTexts texts = {0};
	for (size_t i = 0; i < found.count; i++)
		RIFT_PUSH(arena, &texts,
		          (RiftVfsMadeFile){found.items[i].file.name, text_with(arena, &found.items[i], name, bare)});
	for (size_t i = 0; i < options.unsaved_count; i++)
		RIFT_PUSH(arena, &texts, options.unsaved[i]);
	options.unsaved = texts.items;
	options.unsaved_count = texts.count;
	return rift_snapshot_take(&options);
}

/* With as many letters, so that every offset stays as it was. */
static RiftSnapshot *check_struck_out(const Search *search)
{
	size_t size = rift_lsp_bare_name(search->name).size;
	char *struck = memset(RIFT_NEW(search->request->arena, char, size), 'Q', size);
	return rift_lsp_check_renamed(search->request, search->found, search->name, (RiftStr){struck, size});
}

static bool is_news(const RiftSnapshot *before, const RiftDiagnostic *finding)
{
	RiftDiagnostics known = rift_diagnostics_of_file(before->task.diagnostics, finding->place.file);
	for (size_t i = 0; i < known.count; i++)
		if (known.items[i]->code == finding->code && known.items[i]->place.span.offset == finding->place.span.offset)
			return false;
	return finding->place.span.length > 0;
}

/* The id of a tier is that of its item, `_` and a rarity. */
static bool find_name_or_tier(const Search *search, RiftStr text, RiftSpan within, RiftSpan *found)
{
	RiftStr name = search->name->name, written = rift_span_text(text, within);
	if (rift_lsp_find_name(search->check, text, within, name, found))
		return true;
	RiftStr bare = rift_lsp_bare_name(search->name);
	size_t tier = rift_str_find(written, rift_format(search->request->arena, "%.*s_", RIFT_STR_ARG(bare)));
	return tier != SIZE_MAX && rift_lsp_find_name(search->check, text,
	                                              (RiftSpan){within.offset, (uint32_t)(tier + bare.size)}, name, found);
}

/*
 * Actions, paths and scenarios name items inside texts that only their own stage can read. So the project is checked
 * with the name struck out, and where a new fault holds the name, that is one more mention. False if there are none.
 */
static bool try_without_name(Search *search)
{
	RiftSnapshot *trial = check_struck_out(search);
	bool has_found = false;
	for (size_t i = 0; i < trial->task.diagnostics.count; i++)
	{
		const RiftDiagnostic *finding = trial->task.diagnostics.items[i];
		const RiftVfsFile *file = rift_vfs_find(trial->mod.tree, finding->place.file);
		RiftStr content;
		RiftSpan span;
		if (!file || !is_news(search->mod->snapshot, finding) ||
		    !rift_vfs_read(trial->mod.tree, file, RIFT_MAX_TEXT_SIZE, &trial->task.arena, &content,
		                   &search->request->task) ||
		    !find_name_or_tier(search, rift_text_decode(&trial->task.arena, content, &(RiftEncoding){0}),
		                       finding->place.span, &span))
			continue;
		add_mention(search, file->path, span, false);
		has_found = true;
	}
	rift_snapshot_free(trial);
	return has_found;
}

static int compare_mentions(const void *first, const void *second)
{
	const RiftLspMention *a = first, *b = second;
	int order = RIFT_COMPARE(a->span.offset, b->span.offset);
	return order ? order : RIFT_COMPARE(b->is_definition, a->is_definition);
}

static void drop_repeats(RiftLspMentions *mentions)
{
	RiftLspMention *places = mentions->places.items;
	rift_sort(places, mentions->places.count, sizeof *places, compare_mentions);
	size_t kept = 1;
	for (size_t i = 1; i < mentions->places.count; i++)
		if (places[i].span.offset != places[kept - 1].span.offset)
			places[kept++] = places[i];
	mentions->places.count = kept;
}

static void put_in_order(Search *search)
{
	for (size_t i = 0; i < search->found.count; i++)
		drop_repeats(&search->found.items[i]);
}

RiftLspMentionList rift_lsp_mentions(RiftLspRequest *request, const RiftLspName *name)
{
	const RiftLspMod *mod = request->file.mod;
	Search search = {.request = request, .mod = mod, .check = mod->snapshot->check, .name = name};
	search_files(&search);
	put_in_order(&search);
	bool needs_trials = mod->snapshot->job.compiler && name->kind;
	for (int trial = 0; needs_trials && trial < MOST_TRIALS && try_without_name(&search); trial++)
		put_in_order(&search);
	return search.found;
}
