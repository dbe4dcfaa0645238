#include "runtime/map/cell.h"

#include <string.h>

bool rift_cell_read(const RiftMapShard *shard, const RiftMapCellRecord *record, RiftCellData *cell, RiftError *error)
{
	*cell = (RiftCellData){.shard = shard, .record = record};
	cell->objects = rift_section_range(shard->section, record->at, rift_cell_data_size(record), 1, 4, error);
	if (!cell->objects)
		return false;
	cell->transforms = (const RiftMapTransform *)(cell->objects + record->object_count);
	const RiftMapMeshRecord *meshes = (const RiftMapMeshRecord *)(cell->transforms + record->transform_count);
	for (size_t layer = 0; layer < RIFT_MAP_LAYER_COUNT; meshes += record->mesh_count[layer++])
		cell->meshes[layer] = meshes;
	cell->pieces = (const RiftMapPiece *)meshes;
	const RiftMapPiece *instances = cell->pieces + record->piece_count;
	for (size_t layer = 0; layer < RIFT_MAP_LAYER_COUNT; instances += record->instance_count[layer++])
		cell->instances[layer] = instances;
	cell->names = (const char *)instances;
	return cell->names[record->names_size - 1] == '\0' ||
	       rift_shard_damaged(shard, "a cell's names have no end", error);
}

static bool transform_is_sound(const RiftCellData *cell, uint32_t transform)
{
	if (transform >= cell->record->transform_count)
		return transform == RIFT_MAP_NONE;
	bool is_sound = true;
	for (size_t column = 0; column < 4; column++)
		is_sound &= rift_map_floats_are_sound(cell->transforms[transform].columns[column], 3);
	return is_sound;
}

bool rift_cell_check_piece(const RiftCellData *cell, const RiftMapPiece *piece, RiftError *error)
{
	if (piece->model < cell->shard->header->models.count && piece->object < cell->record->object_count &&
	    transform_is_sound(cell, piece->transform))
		return true;
	return rift_shard_damaged(cell->shard, "a cell places a model wrongly", error);
}

RiftMatrix rift_piece_matrix(const RiftCellData *cell, const RiftMapPiece *piece)
{
	if (piece->transform == RIFT_MAP_NONE)
		return RIFT_IDENTITY;
	const float(*columns)[3] = cell->transforms[piece->transform].columns;
	return (RiftMatrix){rift_vec3_load(columns[0]), rift_vec3_load(columns[1]), rift_vec3_load(columns[2]),
	                    rift_vec3_load(columns[3])};
}

static bool add_up_pieces(const RiftCellData *cell, RiftCellMesh *mesh, RiftError *error)
{
	for (const RiftMapPiece *piece = mesh->pieces; piece < mesh->pieces + mesh->piece_count; piece++)
	{
		if (!rift_cell_check_piece(cell, piece, error))
			return false;
		mesh->vertex_count += cell->shard->models[piece->model].vertex_count;
		mesh->index_count += cell->shard->models[piece->model].index_count;
		if (mesh->vertex_count > RIFT_MAP_MAX_VERTICES || mesh->index_count > RIFT_MAP_MAX_INDICES)
			return rift_shard_damaged(cell->shard, "a cell's mesh is too large", error);
	}
	return true;
}

bool rift_cell_mesh(const RiftCellData *cell, RiftMapLayer layer, uint32_t number, RiftCellMesh *mesh, RiftError *error)
{
	const RiftMapMeshRecord *record = &cell->meshes[layer][number];
	uint32_t start = record == cell->meshes[0] ? 0 : record[-1].piece_end;
	*mesh = (RiftCellMesh){.record = record};
	if (start >= record->piece_end || record->piece_end > cell->record->piece_count ||
	    !rift_shard_allows(cell->shard, record->material, record->attributes))
		return rift_shard_damaged(cell->shard, "a cell's mesh is wrong", error);
	mesh->pieces = cell->pieces + start;
	mesh->piece_count = record->piece_end - start;
	return add_up_pieces(cell, mesh, error);
}

bool rift_cell_object(const RiftCellData *cell, uint32_t number, RiftMapObject *object, RiftError *error)
{
	const RiftMapObjectRecord *record = &cell->objects[number];
	if (record->name_at >= cell->record->names_size || record->kind >= RIFT_PROP_KIND_COUNT ||
	    !rift_map_floats_are_sound(record->min, 3) || !rift_map_floats_are_sound(record->max, 3))
		return rift_shard_damaged(cell->shard, "a cell's object is wrong", error);
	object->name = cell->names + record->name_at;
	object->kind = (RiftPropKind)record->kind;
	memcpy(object->min, record->min, sizeof object->min);
	memcpy(object->max, record->max, sizeof object->max);
	return true;
}
