/* Bundles, definitions, texts, assets, seasons and survival. */
#include "calls.h"

#include "base/os.h"

static bool open_bundle(RiftBundle *bundle, bool verifies)
{
	bool is_sound = bundle && (!verifies || rift_bundle_verify(bundle, NULL));
	rift_bundle_close(bundle);
	return is_sound;
}

static bool open_mods(RiftMods *mods)
{
	rift_mods_close(mods);
	return mods != NULL;
}

static void time_bundles(Game *game)
{
	RiftFile file = {0};
	const void *bytes = NULL;
	insist(game, rift_os_open(game->path, &file) == 0 && rift_os_map(&file, &bytes) == 0, "mapping");
	RiftBundle *bundle = rift_bundle_open(bytes, file.size, NULL, &game->error);
	TIME("bundle_open, bundle_close", open_bundle(rift_bundle_open(bytes, file.size, NULL, NULL), false));
	TIME("bundle_open_file", open_bundle(rift_bundle_open_file(game->path, NULL, NULL), false));
	TIME("bundle_verify (whole)", open_bundle(rift_bundle_open(bytes, file.size, NULL, NULL), true));
	TIME("mods_open, mods_close", open_mods(rift_mods_open(game->path, NULL, NULL)));
	TIME("mods_mount", open_mods(rift_mods_mount(&bundle, 1, NULL, NULL)));
	TIME("mods_reload", !rift_mods_reload(game->mods, NULL));
	TIME("mods_count, mods_hash, mods_bundle, bundle_info", rift_mods_count(game->mods) && rift_mods_hash(game->mods) &&
	                                                            rift_bundle_info(rift_mods_bundle(game->mods, 0)));
	rift_bundle_close(bundle);
	rift_os_unmap(bytes, file.size);
	rift_os_close(&file);
}

static void time_definitions(Game *game)
{
	const RiftMods *mods = game->mods;
	RiftData gun = rift_definition_find(mods, game->ids[0], NULL), next = {0};
	RiftData wide = rift_definition_find(mods, "mod:wide", NULL), tags = rift_data_get(wide, "tag");
	RiftData weight = rift_data_get(gun, "weight"), name = rift_data_get(gun, "name");
	RiftData place = rift_data_get(rift_data_at(rift_data_get(gun, "Point"), 0), "position");
	TIME("definition_find", rift_definition_find(mods, game->ids[game->turn], NULL).source);
	TIME("definition_find, of none", !rift_definition_find(mods, game->ids[game->turn] + 1, NULL).source);
	TIME("definition_next", rift_definition_next(mods, &next, NULL) || !next.source);
	TIME("definition_count, definition_id", rift_definition_count(mods) && *rift_definition_id(gun));
	TIME("definition_authors", rift_definition_authors(mods, game->ids[game->turn], &(RiftAuthor){0}, 1));
	TIME("data_get", rift_data_get(gun, "Projectile").source);
	TIME("data_count, data_at", rift_data_at(tags, game->turn % rift_data_count(tags)).source);
	TIME("data_has (list)", !rift_data_has(tags, "none"));
	TIME("data_type, data_name, data_bundle",
	     rift_data_type(weight) && rift_data_name(weight) && rift_data_bundle(weight));
	TIME("data_boolean, data_integer, data_number",
	     rift_data_boolean(weight, false) && rift_data_integer(weight, 0) && rift_data_number(weight, 0) > 0);
	TIME("data_text, data_vector", rift_data_text(name, NULL) && rift_data_vector(place, (double[4]){0}));
}

static bool make_swaps(const RiftMods *mods, const RiftConditions *conditions)
{
	RiftSwaps *swaps = rift_swaps_create(mods, conditions, NULL);
	rift_swaps_destroy(swaps);
	return swaps != NULL;
}

static void time_looks(Game *game)
{
	const RiftMods *mods = game->mods;
	RiftConditions today = {.year = 2030, .month = 1, .day = 1};
	RiftSwaps *swaps = rift_swaps_create(mods, &today, &game->error);
	RiftData season = rift_definition_find(mods, "mod:winter", NULL);
	TIME("text_find", *rift_text_find(mods, game->ids[game->turn], "de-at") == 'N');
	TIME("asset_find", rift_asset_find(mods, "mod:icon.png", &(RiftAsset){0}, NULL));
	TIME("season_next, season_is_on",
	     rift_season_next(mods, &(RiftData){0}, NULL) && rift_season_is_on(season, &today));
	TIME("swaps_create, swaps_destroy (list)", make_swaps(mods, &today));
	TIME("swaps_apply", rift_swaps_apply(swaps, game->ids[game->turn]));
	rift_swaps_destroy(swaps);
}

static void time_survival(Game *game)
{
	const RiftMods *mods = game->mods;
	RiftData wide = rift_definition_find(mods, "mod:wide", NULL);
	RiftStack stacks[8] = {{game->ids[0], INT64_MAX / 2}};
	RiftStacks inventory = {stacks, 1, 4}, drops = {stacks + 4, 0, 4};
	RiftLootChance chance = {0};
	RiftMatch match = {.definition = wide};
	TIME("loot_roll (list)", rift_loot_roll(mods, wide, &chance, &drops, &game->error));
	TIME("craft_check", rift_craft_check(wide, &inventory, NULL, NULL) == RIFT_CRAFT_DONE);
	TIME("craft", rift_craft(wide, &inventory, NULL) == RIFT_CRAFT_DONE);
	TIME("piece_fit (list)", rift_piece_fit(&(RiftBuiltPiece){.definition = wide}, NULL, wide, NULL) == RIFT_FIT_FITS);
	TIME("match_rule (list)", rift_match_rule(&match, "players", &(RiftMatchRule){0}));
	TIME("match_seat, match_is_over (list)",
	     rift_match_seat(&match, 1, &(uint32_t){0}) && !rift_match_is_over(&match, 0, 0));
	TIME("match_map", rift_match_map(&match, game->turn));
}

void time_mods(Game *game)
{
	time_bundles(game);
	time_definitions(game);
	time_looks(game);
	time_survival(game);
}
