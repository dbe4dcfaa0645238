/* A file at the path of one of the game's replaces it whole, and so drops whatever an update has added to it. */
#include "base/buffer.h"
#include "games/riftbreaker/checks.h"

enum
{
	MOST_LISTED = 5
};

/* Whether the game's entry is a name of this kind that the mod defines nowhere. */
static bool is_lost(const RiftCheck *check, size_t entry, const RiftNameKind *kind)
{
	const RiftGameNames *game = check->options.game_names;
	return rift_game_entry_is(game, entry, kind) &&
	       !rift_index_find(&check->index, kind, rift_game_entry_name(game, entry));
}

static void check_override(RiftCheck *check, size_t file, size_t original, RiftArena *scratch)
{
	static const char *const kinds[] = {"blueprint", "material", "resource", "particle",
	                                    "sound",     "research", "text_key"};
	const RiftGameNames *game = check->options.game_names;
	RiftBuffer lost = {.arena = scratch};
	size_t count = 0;
	for (size_t i = 0; i < RIFT_COUNT(kinds); i++)
	{
		const RiftNameKind *kind = rift_kind_named(check, kinds[i]);
		for (size_t entry = original + 1; entry < game->count && !rift_game_entry_is(game, entry, NULL); entry++)
			if (is_lost(check, entry, kind) && count++ < MOST_LISTED)
				rift_append_format(&lost, "%s`%.*s`", lost.size ? ", " : "",
				                   RIFT_STR_ARG(rift_game_entry_name(game, entry)));
	}
	if (count > MOST_LISTED)
		rift_append_format(&lost, " and %zu more", count - MOST_LISTED);
	if (count)
		rift_help(check->task,
		          rift_check_report(check, file, (RiftSpan){0}, RIFT_DIAG_STALE_OVERRIDE,
		                            "this file replaces the game's, and lacks its %s", rift_buffer_text(&lost).data),
		          "copy what is missing from the installed game, or it no longer exists");
}

void rift_check_overrides(RiftCheck *check)
{
	RiftArena scratch = {0};
	for (size_t file = 0; check->options.game_names && file < check->file_count; file++)
	{
		if (!check->files[file].is_checked || check->files[file].is_unread)
			continue;
		size_t original =
		    rift_game_find(check->options.game_names, NULL, rift_vfs_key(&scratch, check->files[file].file->path));
		if (original != RIFT_NONE)
			check_override(check, file, original, &scratch);
		rift_arena_reset(&scratch);
	}
	rift_arena_free(&scratch);
}
