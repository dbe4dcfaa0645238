/* A building may list the biomes that allow it, and a mod's new biome is on no such list until its author adds it. */
#include "base/path.h"
#include "games/riftbreaker/checks.h"

/* For when the packs are not at hand. */
static const char game_biomes[] = "acid,caverns,desert,ice,jungle,legacy_maps,magma,metallic,prologue,swamp";

static bool lists(RiftStr list, RiftStr biome)
{
	for (RiftStr listed; rift_str_split(&list, ',', &listed);)
		if (rift_str_equal_nocase(rift_str_trim(listed), biome))
			return true;
	return false;
}

/* A building for one biome alone is meant for no other. */
static bool names_several(RiftStr list)
{
	return rift_str_has(list, ",");
}

void rift_note_biome_lists(RiftFileCheck *turn)
{
	RIFT_EACH_CHILD (blueprint, &turn->file->doc->root)
	{
		const RiftNode *components = rift_child(blueprint, "components");
		const RiftNode *building = rift_child(components && components->child ? components : blueprint, "BuildingDesc");
		const RiftNode *list = rift_str_is(rift_child_value(building, "condition"), "BIOME")
		                           ? rift_child(building, "condition_value")
		                           : NULL;
		if (list && !list->is_damaged && names_several(list->value))
			rift_summary_define(&turn->file->summary, rift_kind_named(turn->check, "biome_list"), list->value,
			                    list->value_span)
			    ->content_hash = 1;
	}
}

static void check_own_lists(RiftCheck *check, RiftStr biome, const RiftNameKind *list_kind)
{
	for (size_t file = 0; file < check->file_count; file++)
		for (size_t i = 0; i < check->files[file].summary.definitions.count; i++)
		{
			const RiftDefinition *list = &check->files[file].summary.definitions.items[i];
			if (list->kind == list_kind && !lists(list->name, biome))
				rift_check_report(check, file, list->span, RIFT_DIAG_BIOME_LEFT_OUT,
				                  "this building is not allowed in the mod's own biome `%.*s`", RIFT_STR_ARG(biome));
		}
}

static void check_game_lists(RiftCheck *check, const RiftIndexEntry *biome, const RiftNameKind *list_kind)
{
	const RiftGameNames *game = check->options.game_names;
	RiftStr name = biome->definition->name;
	size_t reported_file = RIFT_NONE;
	for (size_t entry = 0; entry < game->count; entry++)
	{
		if (!rift_game_entry_is(game, entry, list_kind) || lists(rift_game_entry_name(game, entry), name))
			continue;
		size_t file = rift_game_entry_file(game, entry);
		RiftStr path = rift_game_entry_name(game, file);
		if (file != reported_file && !rift_vfs_find(check->vfs, path))
			rift_help(check->task,
			          rift_check_report(check, biome->file, (RiftSpan){0}, RIFT_DIAG_BIOME_LEFT_OUT,
			                            "what the game's %.*s defines cannot be built in `%.*s`", RIFT_STR_ARG(path),
			                            RIFT_STR_ARG(name)),
			          "copy that file into the mod, and add `%.*s` to its `condition_value`", RIFT_STR_ARG(name));
		reported_file = file;
	}
}

void rift_check_biome_lists(RiftCheck *check)
{
	const RiftGameNames *game = check->options.game_names;
	const RiftNameKind *biome_kind = rift_kind_named(check, "biome"), *list_kind = rift_kind_named(check, "biome_list");
	for (size_t i = 0; i < check->index.entries.count; i++)
	{
		const RiftIndexEntry *biome = &check->index.entries.items[i];
		RiftStr name = biome->definition->name;
		if (biome->definition->kind != biome_kind || lists(rift_str(game_biomes), name) ||
		    (game && rift_game_find(game, biome_kind, name) != RIFT_NONE))
			continue;
		check_own_lists(check, name, list_kind);
		if (game)
			check_game_lists(check, biome, list_kind);
	}
}
