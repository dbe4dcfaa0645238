/* A tile map's files and scenes: what the layout needs to know of each tile, and setting them out by it. */
#include "base/path.h"
#include "scene/points.h"
#include "scene/prefab.h"
#include "tiles/read.h"

static const char *const tile_entries[] = {"TileMap", "Tile", "Socket", "Biome"};
static const char *const scene_entries[] = {"TileMap", "Place", "Point", "Rock"};

static bool lacks_entries(RiftSceneReader *reader, const RiftMapFile *file, const char *const keys[4],
                          const char *reason)
{
	for (size_t i = 0; i < 4; i++)
	{
		const RiftNode *entry = rift_child(file->fields.node, keys[i]);
		if (!entry)
			continue;
		rift_report(reader->task, RIFT_DIAG_BAD_TILE_MAP, rift_key_place(file->fields.doc, entry),
		            "a %s cannot stand here, since %s", keys[i], reason);
		return false;
	}
	return true;
}

static bool open_named(RiftSceneReader *reader, const RiftMapFile *from, RiftValue path, RiftSceneFile *file)
{
	return rift_scene_open(reader, from->path, path.text, rift_fields_place_of(from->fields, path.span), file);
}

static bool gather_sources(RiftSceneReader *reader, const RiftMapFile *map, RiftFields fields, RiftTileSources *sources)
{
	RiftValues used = rift_fields_list(fields, "use");
	RiftSceneFile file;
	RiftMapFile set;
	RIFT_PUSH(&reader->scratch, &sources->files, (RiftTileFile){map->fields, map->path});
	for (size_t i = 0; i < used.count; i++)
	{
		if (!open_named(reader, map, used.items[i], &file) || !rift_map_file_read(reader, &file, &set) ||
		    !lacks_entries(reader, &set, scene_entries, "a map uses this file for its tiles, sockets and biomes"))
			return false;
		RIFT_PUSH(&reader->scratch, &sources->files, (RiftTileFile){set.fields, set.path});
	}
	if (!rift_fields_have(fields, "layout"))
		return true;
	if (!open_named(reader, map, rift_fields_value(fields, "layout"), &file))
		return false;
	sources->layout = rift_csv_read(&reader->scratch, RIFT_CSV_SPREADSHEET, file.name, file.content, reader->task);
	return true;
}

/* The named points that must be reachable. */
static RiftTileGoals find_goals(const RiftScene *scene, const RiftTileMap *map, RiftArena *arena)
{
	RiftTileGoals goals = {0};
	RiftNamedPoint point;
	for (uint32_t node = 0; node < scene->nodes.count; node++)
		if (rift_scene_node_point(scene, node, arena, &point, NULL) && !rift_point_is_apart(map, point.name))
			RIFT_PUSH(arena, &goals,
			          (RiftTileGoal){point.name, point.position, RIFT_TILE_NONE, rift_scene_node_place(scene, node)});
	return goals;
}

static bool find_own_goals(RiftSceneReader *reader, RiftTileMap *map)
{
	bool are_inside = true;
	map->goals = find_goals(reader->scene, map, &reader->scene->arena);
	for (size_t i = 0; i < map->goals.count; i++)
	{
		RiftTileGoal *goal = &map->goals.items[i];
		if ((goal->cell = rift_tile_cell_at(map, goal->position)) != RIFT_TILE_NONE)
		{
			goal->position = rift_vec3_sub(goal->position, rift_tile_centre(map, goal->cell));
			continue;
		}
		rift_help(reader->task,
		          rift_report(reader->task, RIFT_DIAG_UNREACHABLE_POINT, goal->place, "`%s` lies outside the tiles",
		                      goal->name.data),
		          "move it, or list it under the TileMap's `apart`");
		are_inside = false;
	}
	return are_inside;
}

static bool read_tile_scene(RiftSceneReader *reader, const RiftTile *tile, RiftPrefab *prefab)
{
	RiftSceneFile file;
	RiftMapFile placements;
	if (!rift_scene_open(reader, tile->file, tile->scene, tile->scene_place, &file))
		return false;
	if (rift_is_placement_file(file.name))
		return rift_map_file_read(reader, &file, &placements) &&
		       lacks_entries(reader, &placements, tile_entries, "this file is a tile's scene") &&
		       rift_prefab_read(reader, &placements, prefab);
	RiftPlacement placement = {.gltf = rift_shared_model(reader, &file), .scale = {1, 1, 1}, .rotation.w = 1};
	RIFT_PUSH(&reader->scratch, &prefab->parts, (RiftPrefabPart){placement, .name = tile->name});
	return placement.gltf != NULL;
}

/* The prefabs of the wanted tiles, among empty ones. */
static const RiftPrefab *read_tile_scenes(RiftSceneReader *reader, const RiftTileMap *map, const bool *is_wanted)
{
	RiftPrefab *prefabs = RIFT_NEW(&reader->scratch, RiftPrefab, map->tiles.count);
	bool are_read = true;
	for (size_t i = RIFT_TILE_GAP + 1; i < map->tiles.count; i++)
		are_read &= !is_wanted[i] || read_tile_scene(reader, &map->tiles.items[i], &prefabs[i]);
	return are_read ? prefabs : NULL;
}

/* All but the borrowed ones that no cell can hold. */
static const bool *find_possible_tiles(const RiftTileMap *map, RiftArena *arena)
{
	bool *is_wanted = RIFT_NEW(arena, bool, map->tiles.count), *is_drawn = RIFT_NEW(arena, bool, map->biomes.count);
	for (const RiftTileCell *cell = map->cells; cell < map->cells + rift_tile_cell_count(map); cell++)
		if (cell->tile == RIFT_TILE_NONE)
			is_drawn[cell->biome] = true;
		else
			is_wanted[cell->tile] = true;
	for (size_t biome = 0; biome < map->biomes.count; biome++)
		for (size_t i = 0; is_drawn[biome] && i < map->biomes.items[biome].rules.count; i++)
			is_wanted[map->biomes.items[biome].rules.items[i].tile] = true;
	for (size_t tile = 0; tile < map->tiles.count; tile++)
		is_wanted[tile] |= !map->tiles.items[tile].is_borrowed;
	return is_wanted;
}

/* The reader's scene must have no nodes. */
static bool survey_and_lay_out(RiftSceneReader *surveyor, RiftTileMap *map, bool is_size_given, RiftArena *arena)
{
	const RiftPrefab *prefabs = read_tile_scenes(surveyor, map, find_possible_tiles(map, &surveyor->scratch));
	if (!prefabs)
		return false;
	for (size_t i = RIFT_TILE_GAP + 1; i < map->tiles.count; i++)
	{
		if (!rift_prefab_set_out(surveyor, &(RiftPrefab){.parts = prefabs[i].parts}, NULL))
			return false;
		map->tiles.items[i].goals = find_goals(surveyor->scene, map, arena);
		rift_scene_take_back(surveyor, 0);
	}
	return rift_check_tile_size(surveyor, map, prefabs, is_size_given) &&
	       rift_tiles_lay_out(map, arena, surveyor->task);
}

/* The layout hangs on the files of tiles that it lacks, too. */
static void add_files(RiftSceneReader *reader, const RiftStrList *paths)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!rift_table_has(&reader->file_indices, paths->items[i]))
			RIFT_PUSH(&reader->scene->arena, &reader->scene->files,
			          rift_str_copy(&reader->scene->arena, paths->items[i]));
}

/* A matrix made from the rotation would be off in its last digits, and the edges of tiles must meet. */
static RiftFrame frame_of(const RiftTileMap *map, uint32_t cell)
{
	unsigned turn = map->laid[cell].turn;
	RiftMatrix matrix = {rift_tile_turn((RiftVec3){1, 0, 0}, turn),
	                     {0, 1, 0},
	                     rift_tile_turn((RiftVec3){0, 0, 1}, turn),
	                     rift_tile_centre(map, cell)};
	return (RiftFrame){matrix, rift_rotation_of_degrees(0, 90.0 * turn, 0)};
}

static bool set_out_layout(RiftSceneReader *reader, const RiftTileMap *map)
{
	bool *is_laid = RIFT_NEW(&reader->scratch, bool, map->tiles.count);
	for (uint32_t cell = 0; cell < rift_tile_cell_count(map); cell++)
		is_laid[map->laid[cell].tile] = true;
	const RiftPrefab *prefabs = read_tile_scenes(reader, map, is_laid);
	bool is_set = prefabs != NULL;
	for (uint32_t cell = 0; is_set && cell < rift_tile_cell_count(map); cell++)
	{
		RiftFrame frame = frame_of(map, cell);
		is_set = rift_prefab_set_out(reader, &prefabs[map->laid[cell].tile], &frame);
	}
	return is_set;
}

/* Tiles are first looked at in a scene of their own, so that the map has the materials of only those that are laid. */
static bool lay_tiles(RiftSceneReader *reader, RiftTileMap *map, bool is_size_given)
{
	RiftScene samples = {.name = reader->scene->name};
	RiftSceneReader surveyor = {&samples,
	                            reader->task,
	                            .root = reader->root,
	                            .root_name = reader->root_name,
	                            .texts = reader->texts,
	                            .map_schema = reader->map_schema};
	bool is_set =
	    survey_and_lay_out(&surveyor, map, is_size_given, &reader->scene->arena) && set_out_layout(reader, map);
	add_files(reader, &samples.files);
	rift_arena_free(&surveyor.scratch);
	rift_scene_free(&samples);
	return is_set;
}

bool rift_tiles_set_out(RiftSceneReader *reader, const RiftMapFile *file)
{
	const RiftNode *entry = rift_child(file->fields.node, "TileMap");
	if (!entry)
		return lacks_entries(reader, file, tile_entries,
		                     "this map has no TileMap (a set of tiles belongs outside `maps`)");
	RiftFields fields = rift_fields_within(file->fields, entry);
	RiftTileSources sources = {0};
	RiftTileMap *map = gather_sources(reader, file, fields, &sources)
	                       ? rift_tile_map_read(&sources, &reader->scene->arena, reader->task)
	                       : NULL;
	bool is_set = map && find_own_goals(reader, map) && lay_tiles(reader, map, rift_fields_have(fields, "tile_size"));
	reader->scene->tiles = is_set ? map : NULL;
	return is_set;
}
