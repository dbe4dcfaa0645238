/* Names that are defined twice: in the mod, or in both the mod and the game. */
#include "check/rules.h"

static RiftDiagnostic *report_duplicate(RiftCheck *check, size_t file, const RiftDefinition *definition,
                                        const char *how)
{
	RiftDiagnostic *duplicate =
	    rift_check_report(check, file, definition->span, RIFT_DIAG_DUPLICATE_ID, "the %.*s `%.*s` is %s",
	                      RIFT_STR_ARG(definition->kind->name), RIFT_STR_ARG(definition->name), how);
	rift_set_severity(check->task, duplicate, definition->kind->duplicate);
	return duplicate;
}

static void compare_with_game(RiftCheck *check, size_t file, const RiftDefinition *definition)
{
	const RiftGameNames *game = check->options.game_names;
	if (!game || definition->kind->is_replaceable || definition->kind->is_per_file || check->options.is_fragment)
		return;
	size_t entry = rift_game_find(game, definition->kind, definition->name);
	RiftStr path = entry == RIFT_NONE ? RIFT_STR("") : rift_game_entry_name(game, rift_game_entry_file(game, entry));
	if (!path.size || rift_vfs_find(rift_check_whole(check)->vfs, path))
		return;
	RiftDiagnostic *duplicate = report_duplicate(check, file, definition, "also defined by the game");
	rift_help(check->task, duplicate, "the game's is in %.*s, which only a file at that same path replaces",
	          RIFT_STR_ARG(path));
}

/* `repeated` holds this file's first definition of each name that an earlier file has too. */
static void check_definition(RiftCheck *check, size_t file, size_t at, RiftArena *scratch, RiftIndex *repeated)
{
	const RiftDefinition *definition = &check->files[file].summary.definitions.items[at];
	const RiftIndexEntry *first = rift_index_find(&check->index, definition->kind, definition->name);
	if (first->file != file && definition->kind->is_per_file)
	{
		RiftSummary alone = {.definitions = {&check->files[file].summary.definitions.items[at], 1, 1}};
		rift_index_add(scratch, repeated, &alone, file);
		first = rift_index_find(repeated, definition->kind, definition->name);
	}
	if (first->definition == definition)
		compare_with_game(check, file, definition);
	else if (!definition->content_hash || definition->content_hash != first->definition->content_hash)
		rift_check_cite_first(check, report_duplicate(check, file, definition, "defined twice"), first->file,
		                      first->definition->span);
}

void rift_check_duplicates(RiftCheck *check)
{
	RiftArena scratch = {0};
	for (size_t file = 0; file < check->file_count; file++)
	{
		RiftIndex repeated = {0};
		for (size_t i = 0; i < check->files[file].summary.definitions.count; i++)
			check_definition(check, file, i, &scratch, &repeated);
		rift_arena_reset(&scratch);
	}
	rift_arena_free(&scratch);
}
