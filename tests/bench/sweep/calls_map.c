/* Maps, the grid manager, rays and culling. */
#include "calls.h"

typedef struct Place
{
	uint32_t cell;
	double at[3];
} Place;

/* A metre above the middle of some cell. */
static Place place_of(const Game *game, const RiftMap *map)
{
	RiftMapCell cell;
	uint32_t number = game->turn % rift_map_info(map)->cell_count;
	rift_map_cell(map, number, &cell);
	return (Place){number, {cell.origin[0], 1, cell.origin[2]}};
}

static bool open_map(const RiftMods *mods)
{
	RiftMap *map = rift_map_open(mods, rift_map_name(mods, 0, NULL), NULL);
	rift_map_close(map);
	return map != NULL;
}

static bool drop_mesh(const RiftMap *map, RiftMapMesh *mesh)
{
	rift_map_free_mesh(map, mesh);
	return mesh != NULL;
}

static void time_contents(Game *game, const RiftMap *map)
{
	const RiftMapInfo *info = rift_map_info(map);
	RiftError *error = &game->error;
	TIME("map_name, map_open, map_close", open_map(game->mods));
	TIME("map_info, map_cell, map_cell_at", rift_map_cell_at(map, place_of(game, map).at) != RIFT_MAP_NONE);
	TIME("map_object", rift_map_object(map, game->turn % info->cell_count, 0, &(RiftMapObject){0}, error));
	TIME("map_load_mesh, map_free_mesh",
	     drop_mesh(map, rift_map_load_mesh(map, game->turn % info->cell_count, RIFT_MAP_COLLIDER, 0, error)));
	TIME("map_load_model", drop_mesh(map, rift_map_load_model(map, game->turn % info->model_count, error)));
	TIME("map_instance", rift_map_instance(map, 0, RIFT_MAP_HIGH, 0, &(RiftMapInstance){0}, error));
	TIME("map_material", rift_map_material(map, game->turn % info->material_count, &(RiftMapMaterial){0}, error));
	TIME("map_texture, map_image",
	     rift_map_texture(map, 0, &(RiftMapTexture){0}, error) && rift_map_image(map, 0, &(RiftMapImage){0}, error));
	TIME("map_node", rift_map_node(map, game->turn % info->node_count, &(RiftMapNode){0}, error));
	TIME("map_node_file", rift_map_node_file(map, &(const void *){0}, &(size_t){0}, error));
}

static bool make_grid(const RiftMap *map)
{
	RiftGridManager *grid = rift_grid_create(map, NULL, NULL);
	rift_grid_destroy(grid);
	return grid != NULL;
}

static bool take_swaps(RiftGridManager *grid)
{
	RiftGridSwap swaps[64];
	while (rift_grid_pending_swaps(grid))
		rift_grid_take_swaps(grid, swaps, 64);
	return true;
}

static bool visit(RiftGridManager *grid, Place place)
{
	bool is_shown = rift_grid_set_viewer(grid, 1, place.at, NULL) && take_swaps(grid) &&
	                rift_grid_shown_layer(grid, place.cell) == RIFT_MAP_HIGH;
	rift_grid_remove_viewer(grid, 1);
	return is_shown;
}

static void time_grid(Game *game, const RiftMap *map)
{
	RiftGridManager *grid = rift_grid_create(map, &(RiftGridSettings){.radius = 2}, &game->error);
	TIME("grid_create, grid_destroy", make_grid(map));
	TIME("grid_set_viewer, grid_pending_swaps, grid_take_swaps",
	     rift_grid_set_viewer(grid, 0, place_of(game, map).at, NULL) && take_swaps(grid));
	TIME("grid_remove_viewer, grid_shown_layer", visit(grid, place_of(game, map)));
	TIME("grid_configure",
	     rift_grid_configure(grid, &(RiftGridSettings){.radius = 1 + game->turn % 2}, NULL) && take_swaps(grid));
	rift_grid_destroy(grid);
}

static bool cast(RiftMapCaster *caster, Place place)
{
	RiftMapRay ray = {{place.at[0], place.at[1], place.at[2]}, {1, 0, 0.3}, 200};
	return rift_map_cast_ray(caster, &ray, &(RiftMapHit){0}, NULL);
}

static bool cast_once(const RiftMap *map, Place place)
{
	RiftMapCaster *caster = rift_map_caster_create(map, NULL);
	bool is_cast = caster && cast(caster, place);
	rift_map_caster_destroy(caster);
	return is_cast;
}

static bool cull(const RiftMap *map, Place place)
{
	RiftCullQuery query = {.camera = {place.at[0] + 10, 30, place.at[2] + 20}, .player = {place.at[0], 1, place.at[2]}};
	RiftCulledPart parts[64];
	return rift_map_cull(map, &query, parts, 64, &(size_t){0}, NULL);
}

void time_map(Game *game)
{
	RiftMap *map = rift_map_open(game->mods, "mod:map", &game->error);
	insist(game, map, "opening the map");
	time_contents(game, map);
	time_grid(game, map);
	RiftMapCaster *caster = rift_map_caster_create(map, &game->error);
	TIME("map_caster_create, map_caster_destroy, a first ray", cast_once(map, place_of(game, map)));
	for (game->turn = 0; game->turn + 1 < game->count; game->turn++)
		cast(caster, place_of(game, map));
	TIME("map_cast_ray", cast(caster, place_of(game, map)));
	TIME("map_cull", cull(map, place_of(game, map)));
	rift_map_caster_destroy(caster);
	rift_map_close(map);
}
