/* Tiles, rock, acoustics and missions. */
#include "calls.h"

#include "riftmod/acoustics.h"
#include "riftmod/mission.h"
#include "riftmod/rock.h"
#include "riftmod/tiles.h"

#include <stdlib.h>

static bool drop_tiles(RiftTiles *tiles)
{
	rift_tiles_close(tiles);
	return tiles != NULL;
}

static RiftPlacedTile tile_of(const Game *game, const RiftTiles *tiles)
{
	const RiftTilesInfo *info = rift_tiles_info(tiles);
	RiftPlacedTile tile = {0};
	rift_tiles_get(tiles, game->turn % info->columns, game->turn / info->columns % info->rows, &tile);
	return tile;
}

static bool drop_rock(RiftRock *rock)
{
	rift_rock_destroy(rock);
	return rock != NULL;
}

static bool find_cell(const RiftRock *rock, uint32_t number)
{
	RiftRockCell cell;
	return rift_rock_cell(rock, number, &cell) && rift_rock_at(rock, cell.centre) == number;
}

static bool cast_at_cell(const RiftRock *rock, uint32_t number)
{
	RiftRockCell cell;
	rift_rock_cell(rock, number, &cell);
	return rift_rock_cast(rock, &(RiftSweep){{cell.centre[0], 100, cell.centre[2]}, {0, -1, 0}, 200},
	                      &(RiftRockHit){0});
}

static void time_rock(Game *game, const RiftMap *map)
{
	RiftRock *rock = rift_rock_create(map, &game->error);
	TIME("rock_create, rock_destroy (whole)", drop_rock(rift_rock_create(map, NULL)));
	TIME("rock_block", rift_rock_block(rock, 0, &(RiftRockBlock){0}));
	TIME("rock_cell, rock_at", find_cell(rock, game->turn / 10));
	TIME("rock_present (whole)", rift_rock_present(rock, &(uint32_t){0}, 1));
	TIME("rock_boulder", rift_rock_boulder(rock, game->turn / 10, &(RiftRockPiece){0}, 1));
	TIME("rock_cast", cast_at_cell(rock, game->turn / 10));
	TIME("rock_dig, mostly of what is dug", rift_rock_dig(rock, game->turn / 10, NULL) || timer.calls > 1);
	size_t size = rift_rock_save(rock, NULL, 0);
	void *bytes = malloc(size);
	TIME("rock_save, rock_restore (whole)",
	     rift_rock_save(rock, bytes, size) && rift_rock_restore(rock, bytes, size, NULL));
	free(bytes);
	rift_rock_destroy(rock);
}

static bool drop_acoustics(RiftAcoustics *acoustics)
{
	rift_acoustics_destroy(acoustics);
	return acoustics != NULL;
}

static bool hear_reverb(const RiftAcoustics *acoustics, RiftPlacedTile tile)
{
	RiftReverb reverb = {0};
	rift_reverb_follow(&reverb, rift_acoustics_reverb(acoustics, (double[3]){tile.centre[0] + 4, 1, tile.centre[2]}),
	                   1);
	return reverb.outdoors_weight <= 1;
}

static bool hear_round_pillar(RiftAcoustics *acoustics, RiftPlacedTile tile)
{
	RiftOcclusion heard = {0};
	RiftSoundPath path = {.source = {tile.centre[0] - 4, 1, tile.centre[2]},
	                      .listener = {tile.centre[0] + 4, 1, tile.centre[2]}};
	rift_occlusion_follow(&heard, rift_acoustics_occlusion(acoustics, &path), 1);
	return heard.obstruction > 0;
}

void time_level(Game *game)
{
	RiftMap *map = rift_map_open(game->mods, "mod:maze", &game->error);
	RiftTiles *tiles = map ? rift_tiles_open(map, &game->error) : NULL;
	RiftAcoustics *acoustics = tiles ? rift_acoustics_create(map, &game->error) : NULL;
	insist(game, acoustics, "opening the maze");
	TIME("tiles_open, tiles_close", drop_tiles(rift_tiles_open(map, NULL)));
	TIME("tiles_info, tiles_get, tiles_at", rift_tiles_at(tiles, tile_of(game, tiles).centre, &(RiftPlacedTile){0}));
	time_rock(game, map);
	TIME("acoustics_create, acoustics_destroy (whole)", drop_acoustics(rift_acoustics_create(map, NULL)));
	TIME("acoustics_reverb, reverb_follow", hear_reverb(acoustics, tile_of(game, tiles)));
	TIME("acoustics_occlusion, occlusion_follow", hear_round_pillar(acoustics, tile_of(game, tiles)));
	rift_acoustics_destroy(acoustics);
	rift_tiles_close(tiles);
	rift_map_close(map);
}

void time_missions(Game *game, RiftItemId player)
{
	RiftWorld *world = game->world;
	RiftItemId mission = rift_mission_start(world, "mod:walk", player);
	rift_world_tick(world, NULL, 0);
	TIME("mission_next (whole)", rift_mission_next(game->mods, NULL, &(RiftData){0}, NULL));
	TIME("mission_start (list)", drop_item(world, rift_mission_start(world, "mod:walk", player)));
	TIME("mission_info (list)", rift_mission_info(world, mission, &(RiftMissionInfo){0}));
	TIME("mission_objectives (list)", rift_mission_objectives(world, mission, &(RiftObjective){0}, 1));
	TIME("mission_block (list)", rift_mission_block(world, mission, "end") == RIFT_BLOCK_IDLE);
	TIME("mission_points (list)", rift_mission_points(world, mission, NULL, &(RiftMissionPoint){0}, 1));
	TIME("mission_count_kill, mission_count_dug (list)",
	     rift_mission_count_kill(world, mission, NULL) && rift_mission_count_dug(world, mission, 1));
}
