#include "servers/editor/references.h"

#include "base/buffer.h"
#include "doc/splice.h"
#include "servers/words.h"

/* One fault can hide the next. */
#define MOST_CHECKS 16
/* Makes all the changes to one file a single step. */
#define RENAMING_TOPIC 2

typedef struct Search
{
	const RiftNameKind *kind;
	RiftStr full_id, short_id;
	RiftArena *arena;
	RiftDoc *doc;
	RIFT_ARRAY(RiftNode) found;
} Search;

static void search_values(Search *search, const RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(search->arena, search->doc, node);
	for (size_t i = 0; i < tokens.count; i++)
	{
		RiftNode token = *node;
		token.value_span = tokens.items[i].span;
		if (rift_str_equal(tokens.items[i].text, search->full_id) ||
		    rift_str_equal(tokens.items[i].text, search->short_id))
			RIFT_PUSH(search->arena, &search->found, token);
	}
}

static void search_block(Search *search, const RiftBlock *block, const RiftNode *parent)
{
	RIFT_EACH_CHILD (node, parent)
	{
		const RiftField *field = rift_block_field(block, node->key);
		field = field ? field : block->entries;
		if (!field)
			continue;
		const RiftBlock *named = rift_blocks_find(&field->classes, node->value);
		if (named || field->block)
			search_block(search, named ? named : field->block, node);
		else if (field->type == RIFT_TYPE_REFERENCE && field->name_kind == search->kind)
			search_values(search, node);
	}
}

static bool finds_any(Search *search, const RiftBlock *top, RiftStr path, RiftStr content, RiftTask *unheard)
{
	search->found.count = 0;
	search->doc = rift_doc_read(search->arena, path, content, unheard);
	if (!search->doc->has_errors)
		search_block(search, top, &search->doc->root);
	return search->found.count > 0;
}

static void follow_in_fields(const RiftStudy *study, RiftDrafts *drafts, const RiftEntry *entry, RiftStr id,
                             RiftTask *task)
{
	RiftTask unheard = {.jobs = 1};
	RiftVfsFiles files = rift_vfs_files(study->files);
	for (const RiftVfsFile *file = files.items; file && file < files.items + files.count; file++)
	{
		rift_arena_reset(&unheard.arena);
		Search search = {entry->written->field->block->id->name_kind, entry->id,
		                 rift_study_short_name(study, entry->id), .arena = &unheard.arena};
		const RiftBlock *top = rift_schema_top(study->schema, file->path);
		RiftStr content;
		if (!top || !rift_vfs_read(study->files, file, RIFT_LARGEST_DRAFT, search.arena, &content, &unheard) ||
		    !finds_any(&search, top, file->path, content, &unheard))
			continue;
		RiftFileDraft *draft = rift_draft_open(drafts, file->path, task);
		if (!draft || !finds_any(&search, top, file->path, draft->edited.text, &unheard))
			continue;
		RiftStr text = rift_splice_set(search.arena, search.doc, search.found.items, search.found.count,
		                               &(RiftNewNode){.value = id, .is_text = true});
		rift_draft_change(drafts, draft, (RiftDraftChange){.text = text, .is_joined = true});
	}
	rift_task_free(&unheard);
}

/* ---- Names inside actions, paths, scenarios and tables, which show as new errors once they lead nowhere */

typedef struct NewName
{
	RiftStr old, name;
} NewName;

typedef struct Renaming
{
	RiftStudy *study;
	RiftDrafts *drafts;
	RiftTask *task;
	RIFT_ARRAY(NewName) names;
	/* Those of the project before it. */
	RiftTable known_faults;
} Renaming;

typedef RIFT_ARRAY(RiftPlace) Places;

static void add_name(Renaming *renaming, RiftStr old, RiftStr name)
{
	RiftArena *arena = &renaming->task->arena;
	if (rift_is_plain_name(name))
		RIFT_PUSH(arena, &renaming->names, (NewName){rift_str_copy(arena, old), name});
}

/* Without its line, which the renaming may move. */
static RiftStr fault_key(RiftArena *arena, const RiftDiagnostic *fault)
{
	return rift_format(arena, "%.*s\n%.*s", RIFT_STR_ARG(fault->place.file), RIFT_STR_ARG(fault->message));
}

static Renaming start_renaming(RiftStudy *study, RiftDrafts *drafts, RiftTask *task)
{
	Renaming renaming = {study, drafts, .task = task};
	for (size_t i = 0; i < study->diagnostics->count; i++)
		rift_table_add(&task->arena, &renaming.known_faults, fault_key(&task->arena, study->diagnostics->items[i]), i);
	return renaming;
}

/* The first of the old names that stands within the span. NULL if none does. */
static const NewName *find_name(const Renaming *renaming, RiftStr text, RiftSpan within, RiftSpan *word)
{
	for (size_t i = 0; i < renaming->names.count; i++)
		if (rift_find_word(text, within, renaming->names.items[i].old, word))
			return &renaming->names.items[i];
	return NULL;
}

static void rename_in_file(Renaming *renaming, RiftFileDraft *draft, const RiftPlace *places, size_t count)
{
	RiftArena scratch = {0};
	RiftBuffer changed = {.arena = &scratch};
	RiftStr text = draft->edited.text;
	size_t done = 0;
	for (const RiftPlace *place = places; place < places + count; place++)
	{
		RiftSpan word,
		    rest = rift_span_from(RIFT_MAX(place->span.offset, done), RIFT_MAX(rift_span_end(place->span), done));
		const NewName *found = find_name(renaming, text, rest, &word);
		if (!found)
			continue;
		rift_append_str(&changed, rift_str_slice(text, done, word.offset));
		rift_append_str(&changed, found->name);
		done = rift_span_end(word);
	}
	rift_append_str(&changed, rift_str_slice(text, done, SIZE_MAX));
	rift_draft_change(
	    renaming->drafts, draft,
	    (RiftDraftChange){.text = rift_buffer_text(&changed), .topic = RENAMING_TOPIC, .is_joined = true});
	rift_arena_free(&scratch);
}

static int compare_places(const void *first, const void *second)
{
	const RiftPlace *a = first, *b = second;
	int order = rift_str_compare(a->file, b->file);
	return order ? order : RIFT_COMPARE(a->span.offset, b->span.offset);
}

static void rename_at(Renaming *renaming, Places places)
{
	rift_sort(places.items, places.count, sizeof *places.items, compare_places);
	for (size_t first = 0, end = 0; first < places.count; first = end)
	{
		RiftStr file = places.items[first].file;
		while (end < places.count && rift_str_equal(places.items[end].file, file))
			end++;
		RiftFileDraft *draft = rift_vfs_find(renaming->study->files, file)
		                           ? rift_draft_open(renaming->drafts, file, renaming->task)
		                           : NULL;
		if (draft)
			rename_in_file(renaming, draft, places.items + first, end - first);
	}
}

static void follow_in_faults(Renaming *renaming)
{
	RiftStudy *study = renaming->study;
	RiftArena *arena = &renaming->task->arena;
	for (size_t check = 0; check < MOST_CHECKS; check++)
	{
		rift_study_update(study, renaming->drafts);
		Places places = {0};
		for (size_t i = 0; i < study->diagnostics->count; i++)
		{
			const RiftDiagnostic *fault = study->diagnostics->items[i];
			if (fault->severity == RIFT_ERROR && !rift_table_has(&renaming->known_faults, fault_key(arena, fault)))
				RIFT_PUSH(arena, &places, fault->place);
		}
		rename_at(renaming, places);
		if (study->revision == renaming->drafts->revision)
			return;
	}
}

void rift_references_follow(RiftStudy *study, RiftDrafts *drafts, const RiftEntry *entry, RiftStr id, RiftTask *task)
{
	Renaming renaming = start_renaming(study, drafts, task);
	/* The id of a tier starts with that of its item. */
	for (size_t i = 0; i < study->catalogue->entries.count; i++)
	{
		const RiftEntry *named = study->catalogue->entries.items[i];
		if (named->written != entry->written || !rift_str_starts_with(named->id, entry->id))
			continue;
		RiftStr name = rift_format(&task->arena, "%.*s%.*s", RIFT_STR_ARG(id),
		                           RIFT_STR_ARG(rift_str_slice(named->id, entry->id.size, SIZE_MAX)));
		add_name(&renaming, named->id, name);
		add_name(&renaming, rift_study_short_name(study, named->id), name);
	}
	follow_in_fields(study, drafts, entry, id, task);
	follow_in_faults(&renaming);
}

/* ---- States, which the items that start from one match by name, and so would lose with no error */

static bool has_base_among(const RiftStudy *study, const RiftEntry *entry, const bool *is_marked)
{
	RIFT_EACH_MERGED (child, entry->written)
	{
		const RiftEntry *base = rift_study_base(study, child);
		if (base && is_marked[base->index])
			return true;
	}
	return false;
}

/* For each entry, whether it is this one or one of its tiers, or starts from one of those. */
static const bool *find_family(const RiftStudy *study, const RiftEntry *first, RiftArena *arena)
{
	const RiftCatalogue *catalogue = study->catalogue;
	bool *is_marked = RIFT_NEW(arena, bool, catalogue->entries.count);
	for (bool has_grown = true; has_grown;)
	{
		has_grown = false;
		for (size_t i = 0; i < catalogue->entries.count; i++)
		{
			const RiftEntry *entry = catalogue->entries.items[i];
			if (!is_marked[i] && !entry->is_foreign &&
			    (entry->written == first->written || has_base_among(study, entry, is_marked)))
				has_grown = is_marked[i] = true;
		}
	}
	return is_marked;
}

static void find_state_names(const RiftMerged *block, RiftStr name, Places *places, RiftArena *arena)
{
	const char *key = rift_str_is(block->key, "State") ? "name" : rift_str_is(block->key, "Transition") ? "to" : "";
	RIFT_EACH_MERGED (child, block)
	{
		if (rift_str_is(child->key, key) && rift_str_equal(child->value, name))
			RIFT_PUSH(arena, places, rift_merged_value_place(child));
		find_state_names(child, name, places, arena);
	}
}

const RiftEntry *rift_heir_with_state(const RiftStudy *study, const RiftEntry *entry, RiftStr name, RiftArena *arena)
{
	const bool *is_family = find_family(study, entry, arena);
	for (size_t i = 0; i < study->catalogue->entries.count; i++)
	{
		const RiftEntry *heir = study->catalogue->entries.items[i];
		const RiftMerged *behaviour = is_family[i] ? rift_merged_child(&heir->tree, "Behaviour") : NULL;
		RIFT_EACH_MERGED_NAMED (state, behaviour, "State")
			if (rift_str_equal(rift_merged_value(state, "name"), name))
				return heir;
	}
	return NULL;
}

void rift_state_references_follow(RiftStudy *study, RiftDrafts *drafts, RiftStr item, RiftStr old, RiftStr name,
                                  RiftTask *task)
{
	Renaming renaming = start_renaming(study, drafts, task);
	add_name(&renaming, old, name);
	rift_study_update(study, drafts);
	const RiftEntry *entry = rift_catalogue_find(study->catalogue, item);
	if (!entry)
		return;
	const bool *is_family = find_family(study, entry, &task->arena);
	Places places = {0};
	for (size_t i = 0; i < study->catalogue->entries.count; i++)
		if (is_family[i] && rift_is_own_entry(study->catalogue->entries.items[i]))
			find_state_names(study->catalogue->entries.items[i]->written, old, &places, &task->arena);
	rename_at(&renaming, places);
	follow_in_faults(&renaming);
}
