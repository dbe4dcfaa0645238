/* Looking up an open map's cells, objects and instances. */
#include "runtime/map/map.h"

#include <string.h>

const RiftMapInfo *rift_map_info(const RiftMap *map)
{
	return &map->info;
}

bool rift_map_has(const char *what, uint32_t number, uint64_t count, RiftError *error)
{
	return number < count || RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "there is no %s %u", what, (unsigned)number);
}

uint32_t rift_map_first_cell_from(const RiftMap *map, uint64_t key)
{
	uint32_t low = 0, high = map->info.cell_count;
	while (low < high)
	{
		uint32_t middle = low + (high - low) / 2;
		if (map->cells[middle].key < key)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

uint32_t rift_map_cell_at(const RiftMap *map, const double position[3])
{
	const RiftMapInfo *info = &map->info;
	if (!info->has_grid)
		return RIFT_MAP_NONE;
	double column = (position[0] - info->origin[0]) / info->cell_size;
	double row = (position[2] - info->origin[1]) / info->cell_size;
	if (!(column >= 0 && column < info->columns && row >= 0 && row < info->rows))
		return RIFT_MAP_NONE;
	uint64_t key = rift_cell_key((uint32_t)column, (uint32_t)row);
	uint32_t cell = rift_map_first_cell_from(map, key);
	return cell < info->cell_count && map->cells[cell].key == key ? cell : RIFT_MAP_NONE;
}

bool rift_map_cell(const RiftMap *map, uint32_t cell, RiftMapCell *result)
{
	if (cell >= map->info.cell_count)
		return false;
	const RiftMapCellRecord *record = map->cells[cell].record;
	*result = (RiftMapCell){.column = record->column, .row = record->row, .object_count = record->object_count};
	memcpy(result->origin, record->origin, sizeof result->origin);
	memcpy(result->min, record->min, sizeof result->min);
	memcpy(result->max, record->max, sizeof result->max);
	memcpy(result->mesh_count, record->mesh_count, sizeof result->mesh_count);
	memcpy(result->instance_count, record->instance_count, sizeof result->instance_count);
	return true;
}

bool rift_map_read_cell(const RiftMap *map, uint32_t number, RiftCellData *cell, RiftError *error)
{
	return rift_map_has("cell", number, map->info.cell_count, error) &&
	       rift_cell_read(map->cells[number].shard, map->cells[number].record, cell, error);
}

bool rift_map_object(const RiftMap *map, uint32_t cell, uint32_t object, RiftMapObject *result, RiftError *error)
{
	RiftCellData data;
	return rift_map_read_cell(map, cell, &data, error) &&
	       rift_map_has("object", object, data.record->object_count, error) &&
	       rift_cell_object(&data, object, result, error);
}

bool rift_map_instance(const RiftMap *map, uint32_t cell, RiftMapLayer layer, uint32_t instance,
                       RiftMapInstance *result, RiftError *error)
{
	RiftCellData data;
	if (!rift_map_read_cell(map, cell, &data, error) || !rift_map_has("layer", layer, RIFT_MAP_LAYER_COUNT, error) ||
	    !rift_map_has("instance", instance, data.record->instance_count[layer], error))
		return false;
	const RiftMapPiece *piece = &data.instances[layer][instance];
	if (!rift_cell_check_piece(&data, piece, error))
		return false;
	RiftMatrix matrix = rift_piece_matrix(&data, piece);
	*result = (RiftMapInstance){data.shard->first_model + piece->model, piece->object, .matrix[15] = 1};
	rift_vec3_store(result->matrix, matrix.x);
	rift_vec3_store(result->matrix + 4, matrix.y);
	rift_vec3_store(result->matrix + 8, matrix.z);
	rift_vec3_store(result->matrix + 12, matrix.origin);
	return true;
}
