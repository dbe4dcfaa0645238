#include "runtime/map/verify.h"

#include "runtime/map/map.h"
#include "runtime/map/model.h"

static bool verify_layer(const RiftCellData *cell, RiftMapLayer layer, RiftMapLayerTotals *totals, RiftError *error)
{
	for (uint32_t number = 0; number < cell->record->mesh_count[layer]; number++, totals->meshes++)
	{
		RiftCellMesh mesh;
		if (!rift_cell_mesh(cell, layer, number, &mesh, error))
			return false;
		totals->triangles += mesh.index_count / 3;
	}
	for (uint32_t number = 0; number < cell->record->instance_count[layer]; number++, totals->instances++)
	{
		const RiftMapPiece *piece = &cell->instances[layer][number];
		if (!rift_cell_check_piece(cell, piece, error))
			return false;
		totals->triangles += cell->shard->models[piece->model].index_count / 3;
	}
	return true;
}

static bool verify_cell(const RiftMapShard *shard, size_t number, RiftMapTotals *totals, RiftError *error)
{
	RiftCellData cell;
	RiftMapObject object;
	bool is_sound = rift_cell_read(shard, &shard->cells[number], &cell, error);
	for (uint32_t i = 0; is_sound && i < cell.record->object_count; i++, totals->objects++)
		is_sound = rift_cell_object(&cell, i, &object, error);
	for (RiftMapLayer layer = 0; is_sound && layer < RIFT_MAP_LAYER_COUNT; layer++)
		is_sound = verify_layer(&cell, layer, &totals->layers[layer], error);
	return is_sound;
}

static bool verify_models(const RiftMapShard *shard, const RiftAllocator *allocator, RiftError *error)
{
	for (uint32_t model = 0; model < shard->header->models.count; model++)
	{
		RiftMapMesh *mesh = rift_model_load(allocator, shard, model, 1u << RIFT_MAP_POSITION, error);
		if (!mesh)
			return false;
		rift_give_back(allocator, mesh);
	}
	return true;
}

static bool verify_images(const RiftMap *map, RiftError *error)
{
	uint64_t size = 0;
	for (uint32_t number = 0; number < map->shards->header->images.count; number++)
	{
		RiftMapImage image;
		if (!rift_map_image(map, number, &image, error))
			return false;
		size += image.size;
		if (size > map->shards->section->entry.size)
			return rift_shard_damaged(map->shards, "a map's images overlap", error);
	}
	return true;
}

static bool verify_scenery(RiftMapShard *shard, RiftError *error)
{
	const RiftMap map = {.shards = shard, .shard_count = 1};
	RiftMapMaterial material;
	RiftMapTexture texture;
	RiftMapNode node;
	const void *file;
	size_t file_size;
	bool is_sound = verify_images(&map, error) && rift_map_node_file(&map, &file, &file_size, error);
	for (uint32_t number = 0; is_sound && number < shard->header->materials.count; number++)
		is_sound = rift_map_material(&map, number, &material, error);
	for (uint32_t number = 0; is_sound && number < shard->header->textures.count; number++)
		is_sound = rift_map_texture(&map, number, &texture, error);
	for (uint32_t number = 0; is_sound && number < shard->header->nodes.count; number++)
		is_sound = rift_map_node(&map, number, &node, error);
	return is_sound;
}

bool rift_map_verify(const RiftSection *section, const RiftAllocator *allocator, RiftMapTotals *totals,
                     RiftError *error)
{
	RiftMapShard shard;
	if (!rift_shard_open(&shard, section, error))
		return false;
	if (rift_bundle_info(section->bundle)->shard == 0 && shard.header->materials.count != shard.header->material_count)
		return rift_shard_damaged(&shard, "a map's counts are wrong", error);
	*totals = (RiftMapTotals){.name = shard.name, .header = shard.header};
	for (size_t cell = 0; cell < shard.header->cells.count; cell++)
		if (!verify_cell(&shard, cell, totals, error))
			return false;
	return verify_models(&shard, allocator, error) && verify_scenery(&shard, error);
}
