/* What is lost within one file or definition that several parties have. */
#include "games/riftbreaker/conflicts.h"

#include "base/path.h"
#include "doc/combine.h"
#include "doc/combine_lines.h"

/* Version 0 is the game's, which may be missing. The mods' follow. */
typedef struct Comparison
{
	RiftConflict *conflict;
	RiftTask *task;
	RiftArena scratch;
	size_t count;
} Comparison;

static Comparison start_comparison(RiftConflict *conflict, RiftTask *task)
{
	return (Comparison){.conflict = conflict, .task = task, .count = conflict->parties.count + !conflict->is_in_game};
}

static const RiftParty *party_of(const Comparison *comparison, size_t version)
{
	const RiftConflict *conflict = comparison->conflict;
	return conflict->is_in_game ? &conflict->parties.items[version]
	       : version            ? &conflict->parties.items[version - 1]
	                            : NULL;
}

static void add_field(Comparison *comparison, RiftFieldConflict field)
{
	RiftConflict *conflict = comparison->conflict;
	RIFT_PUSH(&comparison->task->arena, &conflict->fields, field);
	conflict->overlap = field.is_clash ? RIFT_CLASHING : RIFT_MAX(conflict->overlap, RIFT_MERGEABLE);
}

static RiftPartyValue value_of(RiftArena *arena, const RiftParty *party, RiftDoc *doc, const RiftNode *node)
{
	RiftPartyValue value = {.party = party->name, .line = node ? rift_key_place(doc, node).line : 0};
	if (node)
		value.text = node->child ? RIFT_STR("{...}") : rift_str_copy(arena, node->value);
	return value;
}

static void add_differences(Comparison *comparison, RiftDoc *const *docs, RiftDifferences differences)
{
	RiftArena *arena = &comparison->task->arena;
	for (size_t i = 0; i < differences.count; i++)
	{
		const RiftDifference *difference = &differences.items[i];
		RiftFieldConflict field = {.path = rift_str_copy(arena, difference->path), .is_clash = difference->is_clash};
		for (size_t version = 0; version < comparison->count; version++)
			if (docs[version] && (version == 0 || difference->is_changed[version]))
			{
				RiftPartyValue value =
				    value_of(arena, party_of(comparison, version), docs[version], difference->nodes[version]);
				RIFT_PUSH(arena, &field.values, value);
			}
		add_field(comparison, field);
	}
}

static RiftDoc *read_doc(Comparison *comparison, size_t version)
{
	const RiftParty *party = party_of(comparison, version);
	if (!party)
		return NULL;
	RiftStr name = rift_path_join(&comparison->scratch, party->name, party->file->path);
	return rift_read_quietly(&comparison->scratch, party->files, party->file, name, comparison->task);
}

static void keep_merged(Comparison *comparison, RiftStr text, RiftEncoding encoding)
{
	comparison->conflict->merged =
	    rift_str_copy(&comparison->task->arena, rift_text_encode(&comparison->scratch, text, encoding));
}

/* False if a copy cannot be read as a tree. */
static bool compare_trees(Comparison *comparison)
{
	RiftDoc **docs = RIFT_NEW(&comparison->scratch, RiftDoc *, comparison->count);
	for (size_t version = !comparison->conflict->is_in_game; version < comparison->count; version++)
	{
		docs[version] = read_doc(comparison, version);
		if (docs[version] && docs[version]->has_errors)
			rift_report(comparison->task, RIFT_DIAG_NOT_COMPARED, (RiftPlace){.file = docs[version]->source.name},
			            "this file has a syntax error, so it is compared by lines and not by fields");
		if (!docs[version] || docs[version]->has_errors)
			return false;
	}
	RiftDifferences differences = {0};
	RiftStr text = rift_combine_trees(&comparison->scratch, (RiftVersions){docs, comparison->count, rift_naming_fields},
	                                  &differences);
	add_differences(comparison, docs, differences);
	if (differences.count)
		keep_merged(comparison, text, docs[comparison->count - 1]->encoding);
	return true;
}

static void compare_lines(Comparison *comparison, RiftStr *contents)
{
	RiftEncoding encoding = RIFT_PLAIN;
	for (size_t version = 0; version < comparison->count; version++)
		contents[version] = rift_text_decode(&comparison->scratch, contents[version], &encoding);
	bool is_table = rift_path_has_extension(comparison->conflict->name, ".csv");
	RiftLineMerge merge = rift_combine_lines(&comparison->scratch, contents, comparison->count, is_table);
	for (size_t i = 0; i < merge.clashes.count; i++)
		add_field(comparison,
		          (RiftFieldConflict){.path = rift_format(&comparison->task->arena, "line %zu of the game's file",
		                                                  merge.clashes.items[i]),
		                              .is_clash = true});
	if (merge.clashes.count)
		return;
	comparison->conflict->overlap = RIFT_MERGEABLE;
	keep_merged(comparison, merge.text, encoding);
}

static bool is_text(RiftStr path)
{
	return rift_syntax_of(path) || rift_path_has_extension_among(path, ".lua .csv");
}

static void compare_contents(Comparison *comparison, RiftStr *contents)
{
	RiftConflict *conflict = comparison->conflict;
	size_t last = comparison->count - 1, taken = 0;
	bool do_changes_agree = true;
	for (size_t version = 1; version <= last; version++)
		if (!conflict->is_in_game || !rift_str_equal(contents[version], contents[0]))
		{
			do_changes_agree &= !taken || rift_str_equal(contents[version], contents[taken]);
			taken = version;
		}
	RiftSyntax syntax = rift_syntax_of(conflict->name);
	conflict->overlap = RIFT_NOTHING_LOST;
	if ((do_changes_agree && (taken == last || !taken)) ||
	    ((syntax == RIFT_SYNTAX_ENT || syntax == RIFT_SYNTAX_OGRE) && compare_trees(comparison)))
		return;
	if (taken != last)
		conflict->merged = rift_str_copy(&comparison->task->arena, contents[taken]);
	if (!do_changes_agree && conflict->is_in_game && is_text(conflict->name))
		compare_lines(comparison, contents);
	else
		conflict->overlap = do_changes_agree ? RIFT_MERGEABLE : RIFT_CLASHING;
}

void rift_compare_files(RiftConflict *conflict, RiftTask *task)
{
	Comparison comparison = start_comparison(conflict, task);
	RiftStr *contents = RIFT_NEW(&comparison.scratch, RiftStr, comparison.count);
	bool can_compare = comparison.count > 2;
	for (size_t version = !conflict->is_in_game; can_compare && version < comparison.count; version++)
	{
		const RiftParty *party = party_of(&comparison, version);
		can_compare =
		    rift_vfs_read(party->files, party->file, RIFT_MAX_TEXT_SIZE, &comparison.scratch, &contents[version], task);
	}
	if (can_compare)
		compare_contents(&comparison, contents);
	rift_arena_free(&comparison.scratch);
}

/* False for definitions that are no blocks, such as the rows of a localization table. */
static bool compare_blocks(Comparison *comparison, RiftDocCache *cache)
{
	RiftDoc **docs = RIFT_NEW(&comparison->scratch, RiftDoc *, comparison->count);
	const RiftNode **nodes = RIFT_NEW(&comparison->scratch, const RiftNode *, comparison->count);
	bool are_equal = true;
	for (size_t version = 1; version < comparison->count; version++)
	{
		const RiftParty *party = party_of(comparison, version);
		if (rift_syntax_of(party->file->path))
			docs[version] = rift_read_cached(cache, party->files, party->file, party->name, comparison->task);
		nodes[version] = docs[version] ? rift_block_around(docs[version], party->definition->span) : NULL;
		if (!nodes[version])
			return false;
		are_equal &= rift_node_equal(nodes[version], nodes[1]);
	}
	RiftVersions versions = {docs, comparison->count, rift_naming_fields};
	add_differences(comparison, docs, rift_compare_trees(&comparison->scratch, versions, nodes));
	comparison->conflict->overlap = are_equal ? RIFT_NOTHING_LOST : RIFT_CLASHING;
	return true;
}

static bool have_equal_content(const Comparison *comparison)
{
	uint32_t first = party_of(comparison, 1)->definition->content_hash;
	for (size_t version = 2; version < comparison->count; version++)
		if (party_of(comparison, version)->definition->content_hash != first)
			return false;
	return first != 0;
}

void rift_compare_definitions(RiftConflict *conflict, RiftDocCache *cache, RiftTask *task)
{
	Comparison comparison = start_comparison(conflict, task);
	if (comparison.count > 2 && !compare_blocks(&comparison, cache))
		conflict->overlap = have_equal_content(&comparison) ? RIFT_NOTHING_LOST : RIFT_CLASHING;
	rift_arena_free(&comparison.scratch);
}
