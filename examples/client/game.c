#include "game.h"

#include <stdio.h>

#define START_RADIUS 3

static RiftMap *open_map(const RiftMods *mods, const char *name, RiftError *error)
{
	name = name ? name : rift_map_name(mods, 0, error);
	if (!name && error->kind == RIFT_OK)
		*error = (RiftError){RIFT_ERROR_NOT_FOUND, "no mod has a map"};
	return name ? rift_map_open(mods, name, error) : NULL;
}

bool game_open(Game *game, const char *mods_path, const char *map_name, RiftError *error)
{
	*game = (Game){.radius = START_RADIUS};
	game->level_mods = game->mods = rift_mods_open(mods_path, &(RiftOpenOptions){.is_live = true}, error);
	RiftMap *map = game->mods ? open_map(game->mods, map_name, error) : NULL;
	game->level = map ? level_create(map, error) : NULL;
	if (!game->level || !range_open(&game->range, game->mods, error))
		return false;
	game->player.feet = game->level->spawn;
	range_set_targets(&game->range, &game->player);
	return true;
}

static void close_unless_used(const Game *game, RiftMods *mods)
{
	if (mods != game->mods && mods != game->level_mods)
		rift_mods_close(mods);
}

static void set_level(Game *game, Level *level, RiftMods *mods)
{
	RiftMods *old = game->level_mods;
	level_destroy(game->level);
	game->level = level;
	game->level_mods = mods;
	close_unless_used(game, old);
}

static void set_mods(Game *game, RiftMods *mods)
{
	RiftMods *old = game->mods;
	game->mods = mods;
	close_unless_used(game, old);
}

void game_close(Game *game)
{
	range_close(&game->range);
	set_level(game, NULL, NULL);
	set_mods(game, NULL);
}

/* `level` stays NULL for a map that has not changed, which then stays on the GPU. */
static bool load_changed_map(const Game *game, const RiftMods *mods, Level **level, RiftError *error)
{
	const RiftMapInfo *shown = rift_map_info(game->level->map);
	RiftMap *map = rift_map_open(mods, shown->name, error);
	if (!map)
		return false;
	if (rift_map_info(map)->digest != shown->digest)
		return (*level = level_create(map, error)) != NULL;
	rift_map_close(map);
	return true;
}

/* All or nothing: after a failure the old content plays on. */
static bool move_to(Game *game, RiftMods *mods, RiftError *error)
{
	Level *level = NULL;
	if (!load_changed_map(game, mods, &level, error))
		return false;
	if (!rift_world_reload(game->range.world, mods))
	{
		*error = *rift_world_error(game->range.world);
		level_destroy(level);
		return false;
	}
	set_mods(game, mods);
	if (level)
		set_level(game, level, mods);
	snprintf(error->message, sizeof error->message, "reloaded the items%s", level ? " and the map" : "");
	return true;
}

static void take_edits(Game *game)
{
	RiftError news = {RIFT_OK, ""};
	RiftMods *mods = rift_mods_reload(game->mods, &news);
	if (!mods && news.kind == RIFT_OK)
		return;
	if (mods && !move_to(game, mods, &news))
		rift_mods_close(mods);
	game->news = news;
	puts(news.message);
}

bool game_stream(Game *game, RiftError *error)
{
	take_edits(game);
	return level_follow(game->level, game->player.feet, game->radius, error);
}

void game_tick(Game *game)
{
	range_tick(&game->range, game->level, &game->player);
}

void game_send(Game *game, const char *event)
{
	rift_item_send(game->range.world, game->range.weapon, event);
}
