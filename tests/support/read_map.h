/* Makes every map call on whatever a set holds, and aborts if an answer breaks a promise of riftmod/runtime.h. */
#ifndef RIFT_TESTS_READ_MAP_H
#define RIFT_TESTS_READ_MAP_H

#include "riftmod/runtime.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PROMISED(condition) ((condition) ? (void)0 : abort())

/* Under a sanitizer, reading a text shows that it ends inside the bundle. */
static inline void touch_texts(const char *first, const char *second)
{
	volatile size_t size = strlen(first) + strlen(second);
	(void)size;
}

static inline bool read_mesh(const RiftMap *map, RiftMapMesh *mesh)
{
	if (!mesh)
		return false;
	PROMISED(mesh->material == RIFT_MAP_NONE || mesh->material < rift_map_info(map)->material_count);
	for (size_t i = 0; i < mesh->vertex_count * (mesh->stride / sizeof(float)); i++)
		PROMISED(isfinite(mesh->vertices[i]));
	for (size_t i = 0; i < mesh->index_count; i++)
		PROMISED(mesh->indices[i] < mesh->vertex_count);
	for (size_t i = 0; i < mesh->range_count; i++)
		PROMISED(mesh->ranges[i].first_index + mesh->ranges[i].index_count <= mesh->index_count);
	rift_map_free_mesh(map, mesh);
	return true;
}

static inline bool read_layer(const RiftMap *map, uint32_t number, RiftMapLayer layer, RiftError *error)
{
	RiftMapCell cell;
	PROMISED(rift_map_cell(map, number, &cell));
	bool is_read = true;
	for (uint32_t i = 0; i < cell.mesh_count[layer]; i++)
		is_read &= read_mesh(map, rift_map_load_mesh(map, number, layer, i, error));
	for (uint32_t i = 0; i < cell.instance_count[layer]; i++)
	{
		RiftMapInstance instance = {0};
		is_read &= rift_map_instance(map, number, layer, i, &instance, error);
		PROMISED(!is_read || (instance.model < rift_map_info(map)->model_count && instance.object < cell.object_count));
	}
	return is_read;
}

static inline bool query_around(const RiftMap *map, RiftMapCaster *caster, const double at[3], RiftError *error)
{
	RiftMapRay ray = {.origin = {at[0] + 3, at[1] + 40, at[2] + 2}, .direction = {-3, -40, -2}};
	RiftCullQuery query = {.camera = {at[0] + 9, at[1] + 30, at[2]}, .player = {at[0], at[1] - 20, at[2]}};
	query.has_cursor = true;
	RiftMapHit hit;
	RiftCulledPart parts[4];
	size_t count;
	rift_map_cell_at(map, at);
	return rift_map_cast_ray(caster, &ray, &hit, error) && rift_map_cull(map, &query, parts, 4, &count, error);
}

static inline bool read_cell(const RiftMap *map, uint32_t number, RiftMapCaster *caster, RiftError *error)
{
	RiftMapCell cell;
	PROMISED(rift_map_cell(map, number, &cell));
	bool is_read = query_around(map, caster, cell.origin, error);
	for (RiftMapLayer layer = 0; layer < RIFT_MAP_LAYER_COUNT; layer++)
		is_read &= read_layer(map, number, layer, error);
	for (uint32_t i = 0; i < cell.object_count; i++)
	{
		RiftMapObject object = {.name = ""};
		is_read &= rift_map_object(map, number, i, &object, error);
		touch_texts(object.name, "");
		PROMISED(object.kind < RIFT_PROP_KIND_COUNT);
	}
	return is_read;
}

static inline bool walk_grid(const RiftMap *map, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(map);
	RiftGridManager *grid = rift_grid_create(map, &(RiftGridSettings){2, RIFT_GRID_ROUND, 1}, error);
	bool is_walked = grid != NULL;
	for (uint32_t step = 0; is_walked && step < 6; step++)
	{
		RiftGridSwap swap;
		is_walked = rift_grid_set_viewer(grid, step % 3, (double[]){40.0 * step - 80, 0, 10}, error);
		while (rift_grid_take_swaps(grid, &swap, 1))
			PROMISED(swap.cell < info->cell_count);
	}
	rift_grid_destroy(grid);
	return is_walked;
}

/* Each list is read up to its first fault. */
static inline bool read_scenery(const RiftMap *map, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(map);
	RiftMapMaterial material;
	RiftMapTexture texture;
	RiftMapImage image;
	RiftMapNode node;
	uint32_t materials = 0, textures = 0, images = 0, nodes = 0;
	for (; materials < info->material_count && rift_map_material(map, materials, &material, error); materials++)
		touch_texts(material.name, material.json);
	for (; textures < info->texture_count && rift_map_texture(map, textures, &texture, error); textures++)
		PROMISED(texture.image == RIFT_MAP_NONE || texture.image < info->image_count);
	for (; images < info->image_count && rift_map_image(map, images, &image, error); images++)
	{
		touch_texts(image.name, image.mime_type);
		(void)((const volatile char *)image.bytes)[(ptrdiff_t)image.size - 1];
	}
	for (; nodes < info->node_count && rift_map_node(map, nodes, &node, error); nodes++)
	{
		touch_texts(node.name, node.extras);
		PROMISED(isfinite(node.matrix[12]) && (uint64_t)node.first_model + node.model_count <= info->model_count);
	}
	return rift_map_node_file(map, &image.bytes, &image.size, error) && materials == info->material_count &&
	       textures == info->texture_count && images == info->image_count && nodes == info->node_count;
}

static inline bool read_open_map(const RiftMap *map, RiftError *error)
{
	RiftMapCaster *caster = rift_map_caster_create(map, error);
	bool is_read = caster && read_scenery(map, error);
	is_read &= caster && walk_grid(map, error);
	for (uint32_t cell = 0; caster && cell < rift_map_info(map)->cell_count; cell++)
		is_read &= read_cell(map, cell, caster, error);
	for (uint32_t model = 0; caster && model < rift_map_info(map)->model_count; model++)
		is_read &= read_mesh(map, rift_map_load_model(map, model, error));
	rift_map_caster_destroy(caster);
	return is_read;
}

/* Whether every call on the first map succeeded. */
static inline bool read_map(const RiftMods *mods, RiftError *error)
{
	const char *name = rift_map_name(mods, 0, error);
	RiftMap *map = name ? rift_map_open(mods, name, error) : NULL;
	bool is_read = map && read_open_map(map, error);
	rift_map_close(map);
	return is_read;
}

#endif
