#include "level.h"

#include "support.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SWAPS_PER_FRAME 2
#define HYSTERESIS 2.0

static bool load_model(Level *level, uint32_t model, RiftError *error)
{
	if (level->models[model].material)
		return true;
	RiftMapMesh *mesh = rift_map_load_model(level->map, model, error);
	if (!mesh)
		return false;
	level->models[model] = mesh_upload(mesh, &level->materials);
	rift_map_free_mesh(level->map, mesh);
	return true;
}

static void unload_cell(LevelCell *cell)
{
	for (uint32_t i = 0; i < cell->mesh_count; i++)
		mesh_free(&cell->meshes[i]);
	free(cell->meshes);
	free(cell->instances);
}

static bool load_layer(Level *level, uint32_t number, LevelCell *cell, RiftError *error)
{
	uint32_t meshes = cell->info.mesh_count[cell->layer], instances = cell->info.instance_count[cell->layer];
	cell->meshes = allocate(meshes, sizeof *cell->meshes);
	cell->instances = allocate(instances, sizeof *cell->instances);
	for (; cell->mesh_count < meshes; cell->mesh_count++)
	{
		RiftMapMesh *mesh = rift_map_load_mesh(level->map, number, cell->layer, cell->mesh_count, error);
		if (!mesh)
			return false;
		cell->meshes[cell->mesh_count] = mesh_upload(mesh, &level->materials);
		rift_map_free_mesh(level->map, mesh);
	}
	for (; cell->instance_count < instances; cell->instance_count++)
	{
		RiftMapInstance *instance = &cell->instances[cell->instance_count];
		if (!rift_map_instance(level->map, number, cell->layer, cell->instance_count, instance, error) ||
		    !load_model(level, instance->model, error))
			return false;
	}
	return true;
}

/* The old layer goes only once the new one is there, so no frame shows neither. */
static bool show_layer(Level *level, uint32_t number, RiftMapLayer layer, RiftError *error)
{
	LevelCell fresh = {.layer = layer};
	rift_map_cell(level->map, number, &fresh.info);
	bool is_loaded = load_layer(level, number, &fresh, error);
	unload_cell(is_loaded ? &level->cells[number] : &fresh);
	if (is_loaded)
		level->cells[number] = fresh;
	return is_loaded;
}

/* Backwards, so that the first node whose name starts with `Spawn` and the first directional light win. */
static bool load_nodes(Level *level, RiftError *error)
{
	for (uint32_t number = rift_map_info(level->map)->node_count; number-- > 0;)
	{
		RiftMapNode *node = &level->nodes[number];
		if (!rift_map_node(level->map, number, node, error))
			return false;
		if (SDL_strncasecmp(node->name, "Spawn", strlen("Spawn")) == 0)
			level->spawn = vec3_from(node->matrix + 12);
		if (node->light.kind == RIFT_MAP_DIRECTIONAL_LIGHT)
			level->to_sun = vec3_normalize(vec3_from(node->matrix + 8));
		for (uint32_t i = 0; i < node->model_count; i++)
			if (!load_model(level, node->first_model + i, error))
				return false;
	}
	return true;
}

static bool load_acoustics(Level *level, RiftError *error)
{
	level->acoustics = rift_acoustics_create(level->map, error);
	if (level->acoustics)
		rift_acoustics_use_rock(level->acoustics, level->quarry.rock);
	return level->acoustics || error->kind == RIFT_ERROR_NOT_FOUND;
}

static bool load_boulders(Level *level, RiftError *error)
{
	for (size_t i = 0; i < level->quarry.count; i++)
		if (!load_model(level, level->quarry.boulders[i].piece.model, error))
			return false;
	return true;
}

static bool load_level(Level *level, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(level->map);
	level->grid = info->has_grid ? rift_grid_create(level->map, NULL, error) : NULL;
	level->caster = rift_map_caster_create(level->map, error);
	bool is_loaded = (level->grid || !info->has_grid) && level->caster &&
	                 materials_load(&level->materials, level->map, error) && load_nodes(level, error) &&
	                 quarry_open(&level->quarry, level->map, error) && load_acoustics(level, error) &&
	                 load_boulders(level, error);
	for (uint32_t cell = 0; is_loaded && cell < info->cell_count; cell++)
		is_loaded = show_layer(level, cell, RIFT_MAP_LOW, error);
	return is_loaded;
}

Level *level_create(RiftMap *map, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(map);
	Level *level = allocate(1, sizeof *level);
	*level = (Level){.map = map,
	                 .cells = allocate(info->cell_count, sizeof(LevelCell)),
	                 .nodes = allocate(info->node_count, sizeof(RiftMapNode)),
	                 .models = allocate(info->model_count, sizeof(Mesh)),
	                 .to_sun = vec3_normalize((Vec3){0.5, 0.7, 0.4})};
	if (load_level(level, error))
		return level;
	level_destroy(level);
	return NULL;
}

void level_destroy(Level *level)
{
	if (!level)
		return;
	const RiftMapInfo *info = rift_map_info(level->map);
	for (uint32_t cell = 0; cell < info->cell_count; cell++)
		unload_cell(&level->cells[cell]);
	for (uint32_t model = 0; model < info->model_count; model++)
		mesh_free(&level->models[model]);
	free(level->cells);
	free(level->nodes);
	free(level->models);
	materials_free(&level->materials);
	quarry_close(&level->quarry);
	rift_acoustics_destroy(level->acoustics);
	rift_map_caster_destroy(level->caster);
	rift_grid_destroy(level->grid);
	rift_map_close(level->map);
	free(level);
}

bool level_follow(Level *level, Vec3 viewer, uint32_t radius, RiftError *error)
{
	if (!load_boulders(level, error))
		return false;
	if (!level->grid)
		return true;
	RiftGridSettings settings = {.radius = radius, .hysteresis = HYSTERESIS};
	if (!rift_grid_configure(level->grid, &settings, error) ||
	    !rift_grid_set_viewer(level->grid, 0, (double[])XYZ(viewer), error))
		return false;
	RiftGridSwap swaps[SWAPS_PER_FRAME];
	size_t count = rift_grid_take_swaps(level->grid, swaps, COUNT(swaps));
	for (size_t i = 0; i < count; i++)
	{
		if (!show_layer(level, swaps[i].cell, swaps[i].show, error))
			return false;
		level->high_count = swaps[i].show == RIFT_MAP_HIGH ? level->high_count + 1 : level->high_count - 1;
	}
	return true;
}

LevelHit level_cast(Level *level, Vec3 origin, Vec3 direction, double reach)
{
	RiftMapHit hit = {0};
	RiftError error;
	if (!rift_map_cast_ray(level->caster, &(RiftMapRay){XYZ(origin), XYZ(direction), reach}, &hit, &error))
		fprintf(stderr, "client: %s\n", error.message);
	RiftRockHit rock;
	if (rift_rock_cast(level->quarry.rock, &(RiftSweep){origin, direction, hit.exists ? hit.distance : reach}, &rock))
		return (LevelHit){true, rock.distance, rock.normal, rock.cell};
	return (LevelHit){hit.exists, hit.distance, {hit.normal[0], hit.normal[1], hit.normal[2]}, RIFT_MAP_NONE};
}
