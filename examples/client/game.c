#include "game.h"

#include <stdio.h>

#define START_RADIUS 3
#define DIG_REACH 3.5

static RiftMap *open_map(const RiftMods *mods, const char *name, RiftError *error)
{
	name = name ? name : rift_map_name(mods, 0, error);
	if (!name && error->kind == RIFT_OK)
		*error = (RiftError){RIFT_ERROR_NOT_FOUND, "no mod has a map"};
	return name ? rift_map_open(mods, name, error) : NULL;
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

static const char *first_mission(const RiftMods *mods, const char *map)
{
	RiftData mission = {0};
	return rift_mission_next(mods, map, &mission, NULL) ? rift_definition_id(mission) : NULL;
}

static void place_player(Game *game)
{
	RiftMissionInfo info;
	bool has_mission = rift_mission_info(game->range.world, game->range.quest.mission, &info);
	game->player = (Player){.feet = has_mission && *info.start.name ? info.start.position : game->level->spawn};
	if (has_mission)
	{
		player_face(&game->player, info.start.facing);
		range_clear_targets(&game->range);
	}
	else
		range_set_targets(&game->range, &game->player);
	game->hearing = (Hearing){0};
	hearing_follow(&game->hearing, game->level->acoustics, player_eye(&game->player), 1);
}

static bool enter(Game *game, Choice choice, RiftError *error)
{
	RiftData chosen = choice.mission ? rift_definition_find(game->mods, choice.mission, NULL) : (RiftData){0};
	RiftMap *map =
	    open_map(game->mods, choice.map ? choice.map : rift_data_text(rift_data_get(chosen, "map"), NULL), error);
	Level *level = map ? level_create(map, error) : NULL;
	if (!level)
		return false;
	const char *mission = choice.mission ? choice.mission : first_mission(game->mods, rift_map_info(map)->name);
	set_level(game, level, game->mods);
	bool is_started = quest_start(&game->range.quest, mission, game->range.shooter);
	if (!is_started)
		*error = *rift_world_error(game->range.world);
	place_player(game);
	return is_started;
}

bool game_open(Game *game, const char *mods_path, Choice choice, RiftError *error)
{
	*game = (Game){.radius = START_RADIUS};
	game->mods = rift_mods_open(mods_path, &(RiftOpenOptions){.is_live = true}, error);
	return game->mods && range_open(&game->range, game->mods, error) && enter(game, choice, error);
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
	{
		quarry_take_over(&level->quarry, &game->level->quarry);
		set_level(game, level, mods);
	}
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
	Hearing *hearing = &game->hearing;
	range_tick(&game->range, game->level, &game->player);
	if (!hearing->is_source_placed)
	{
		hearing->has_source = quest_find_goal(&game->range.quest, &hearing->source);
		hearing->source.y += EYE_HEIGHT * hearing->has_source;
	}
	hearing_follow(hearing, game->level->acoustics, player_eye(&game->player), TICK_SECONDS);
}

void game_send(Game *game, const char *event)
{
	rift_item_send(game->range.world, game->range.weapon, event);
	rift_item_send(game->range.world, game->range.quest.mission, event);
}

void game_dig(Game *game)
{
	LevelHit hit = level_cast(game->level, player_eye(&game->player), player_aim(&game->player), DIG_REACH);
	if (hit.rock_cell == RIFT_MAP_NONE)
		return;
	printf("dug out cell %u, which spawns %u\n", hit.rock_cell, quarry_dig(&game->level->quarry, hit.rock_cell));
	rift_mission_count_dug(game->range.world, game->range.quest.mission, 1);
}

void game_go_on(Game *game)
{
	RiftMissionInfo info;
	if (!rift_mission_info(game->range.world, game->range.quest.mission, &info) || info.result == RIFT_MISSION_RUNNING)
		return;
	Choice next = {*info.next_map ? info.next_map : NULL, *info.next_mission ? info.next_mission : NULL};
	Choice again = {rift_map_info(game->level->map)->name, rift_item_id(game->range.world, game->range.quest.mission)};
	game->news = (RiftError){RIFT_OK, ""};
	if (enter(game, next.map || next.mission ? next : again, &game->news))
		snprintf(game->news.message, sizeof game->news.message, "entered %s", rift_map_info(game->level->map)->name);
	puts(game->news.message);
}
