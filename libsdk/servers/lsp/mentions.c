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
	for (RiftSpan word = {0}; takes_any_word && rift_lsp_find_word(text, rift_span_from(rift_span_end(word), text.size),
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

/* The texts with the name struck out wherever it is known to stand. Every offset stays as it was. */
static RiftLspTexts strike_out(Search *search)
{
	RiftArena *arena = search->request->arena;
	RiftLspTexts texts = {0}, open = rift_lsp_unsaved(arena, search->request->server, search->mod);
	for (size_t i = 0; i < search->found.count; i++)
	{
		const RiftLspMentions *mentions = &search->found.items[i];
		RiftStr text = mentions->file.text.text;
		char *struck = rift_alloc_copy(arena, text.data, text.size, 1);
		for (size_t j = 0; j < mentions->places.count; j++)
		{
			RiftSpan bare = rift_lsp_bare_span(search->name, mentions->places.items[j].span);
			if (mentions->places.items[j].is_spelt_out)
				memset(struck + bare.offset, 'Q', bare.length);
		}
		RIFT_PUSH(arena, &texts, (RiftVfsMadeFile){mentions->file.name, {struck, text.size}});
	}
	for (size_t i = 0; i < open.count; i++)
		RIFT_PUSH(arena, &texts, open.items[i]);
	return texts;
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
	RiftLspTexts texts = strike_out(search);
	RiftSnapshotOptions options =
	    rift_lsp_snapshot_options(search->request->arena, search->request->server, search->mod);
	options.unsaved = texts.items;
	options.unsaved_count = texts.count;
	RiftSnapshot *trial = rift_snapshot_take(&options);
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

RiftLspMentionList rift_lsp_mentions(RiftLspRequest *request, const RiftLspName *name)
{
	const RiftLspMod *mod = request->file.mod;
	Search search = {.request = request, .mod = mod, .check = mod->snapshot->check, .name = name};
	search_files(&search);
	bool may_have_more = mod->snapshot->job.compiler && name->kind;
	for (int trial = 0; may_have_more && trial < MOST_TRIALS; trial++)
		may_have_more = try_without_name(&search);
	for (size_t i = 0; i < search.found.count; i++)
		drop_repeats(&search.found.items[i]);
	return search.found;
}
