#include "runtime/map/shard.h"

#include <string.h>

bool rift_shard_damaged(const RiftMapShard *shard, const char *what, RiftError *error)
{
	return rift_damaged(shard->section->bundle, what, error);
}

bool rift_map_floats_are_sound(const float *values, size_t count)
{
	bool are_sound = true;
	for (size_t i = 0; i < count; i++)
		are_sound &= fabsf(values[i]) <= (float)RIFT_MAP_MAX_VALUE;
	return are_sound;
}

bool rift_map_doubles_are_sound(const double *values, size_t count)
{
	bool are_sound = true;
	for (size_t i = 0; i < count; i++)
		are_sound &= fabs(values[i]) <= RIFT_MAP_MAX_VALUE;
	return are_sound;
}

bool rift_shard_allows(const RiftMapShard *shard, uint32_t material, uint32_t attributes)
{
	return (material == RIFT_MAP_NONE || material < shard->header->material_count) &&
	       (attributes & 1u << RIFT_MAP_POSITION) && attributes >> RIFT_MAP_ATTRIBUTE_COUNT == 0;
}

uint64_t rift_cell_data_size(const RiftMapCellRecord *cell)
{
	uint64_t meshes = 0, pieces = cell->piece_count;
	for (size_t layer = 0; layer < RIFT_MAP_LAYER_COUNT; layer++)
	{
		meshes += cell->mesh_count[layer];
		pieces += cell->instance_count[layer];
	}
	return (uint64_t)cell->object_count * sizeof(RiftMapObjectRecord) +
	       (uint64_t)cell->transform_count * sizeof(RiftMapTransform) + meshes * sizeof(RiftMapMeshRecord) +
	       pieces * sizeof(RiftMapPiece) + cell->names_size;
}

uint64_t rift_model_data_size(const RiftMapModelRecord *model)
{
	return (uint64_t)__builtin_popcount(model->attributes) * sizeof(RiftMapCoding) + model->vertex_bytes +
	       model->index_bytes;
}

static bool table_fits(const RiftSection *section, RiftMapArray table, size_t record_size)
{
	uint64_t size = section->entry.size;
	return table.count <= INT32_MAX && table.at <= size && table.count * record_size <= size - table.at;
}

/* A game sizes its own arrays by these counts, so they are checked before any record is read. */
static bool tables_fit(const RiftSection *section, const RiftMapHeader *header)
{
	return table_fits(section, header->cells, sizeof(RiftMapCellRecord)) &&
	       table_fits(section, header->models, sizeof(RiftMapModelRecord)) &&
	       table_fits(section, header->materials, sizeof(RiftMapMaterialRecord)) &&
	       table_fits(section, header->textures, sizeof(RiftMapTexture)) &&
	       table_fits(section, header->images, sizeof(RiftMapImageRecord)) &&
	       table_fits(section, header->nodes, sizeof(RiftMapNodeRecord));
}

static bool header_is_sound(const RiftMapHeader *header)
{
	bool has_grid = header->columns > 0 && header->rows > 0;
	return header->name_at < header->texts.count && rift_map_doubles_are_sound(header->origin, 2) &&
	       rift_map_doubles_are_sound(&header->cell_size, 1) && (!has_grid || header->cell_size > 0);
}

bool rift_shard_read_header(RiftMapShard *shard, const RiftSection *section, RiftError *error)
{
	*shard = (RiftMapShard){.section = section};
	if (section->entry.size < sizeof(RiftMapHeader))
		return rift_shard_damaged(shard, "a map has no header", error);
	const RiftMapHeader *header =
	    RIFT_SECTION_ARRAY(section, RiftMapHeader, section->entry.size - sizeof(RiftMapHeader), 1, error);
	if (!header)
		return false;
	if (!header_is_sound(header) || !tables_fit(section, header))
		return rift_shard_damaged(shard, "a map's header is wrong", error);
	shard->header = header;
	shard->texts = RIFT_SECTION_ARRAY(section, char, header->texts.at, header->texts.count, error);
	if (!shard->texts)
		return false;
	shard->name = shard->texts + header->name_at;
	if (shard->texts[header->texts.count - 1] || rift_checksum(shard->name, strlen(shard->name)) != section->entry.key)
		return rift_shard_damaged(shard, "a map's name is wrong", error);
	return true;
}

/* No two records share data. Otherwise a small file could ask for any amount of work. */
static bool claim_data(const RiftMapShard *shard, uint64_t *end, uint64_t at, uint64_t size)
{
	uint64_t limit = shard->section->entry.size;
	if (at < *end || at > limit || size > limit - at)
		return false;
	*end = at + size;
	return true;
}

static bool cells_are_sound(const RiftMapShard *shard)
{
	const RiftMapHeader *header = shard->header;
	uint64_t end = 0, least_key = 0;
	for (const RiftMapCellRecord *cell = shard->cells; cell < shard->cells + header->cells.count; cell++)
	{
		uint64_t key = rift_cell_key(cell->column, cell->row);
		if (cell->column >= header->columns || cell->row >= header->rows || key < least_key || cell->names_size == 0 ||
		    !rift_map_doubles_are_sound(cell->origin, 3) || !rift_map_floats_are_sound(cell->min, 3) ||
		    !rift_map_floats_are_sound(cell->max, 3) || !claim_data(shard, &end, cell->at, rift_cell_data_size(cell)))
			return false;
		least_key = key + 1;
	}
	return true;
}

/* A triangle takes a byte at least, and no stream is much larger than what it stands for. */
static bool counts_are_sound(const RiftMapModelRecord *model)
{
	return model->vertex_count > 0 && model->vertex_count <= RIFT_MAP_MAX_VERTICES && model->index_count > 0 &&
	       model->index_count <= RIFT_MAP_MAX_INDICES && model->index_count % 3 == 0 &&
	       model->index_count / 3 <= model->index_bytes && model->index_bytes <= 64 + 6 * model->index_count &&
	       model->vertex_bytes <= 4096 + 256 * model->vertex_count;
}

static bool models_are_sound(const RiftMapShard *shard)
{
	uint64_t end = 0;
	for (const RiftMapModelRecord *model = shard->models; model < shard->models + shard->header->models.count; model++)
		if (!counts_are_sound(model) || !rift_shard_allows(shard, model->material, model->attributes) ||
		    !claim_data(shard, &end, model->at, rift_model_data_size(model)))
			return false;
	return true;
}

bool rift_shard_open(RiftMapShard *shard, const RiftSection *section, RiftError *error)
{
	if (!rift_shard_read_header(shard, section, error))
		return false;
	RiftMapArray cells = shard->header->cells, models = shard->header->models;
	shard->cells = RIFT_SECTION_ARRAY(section, RiftMapCellRecord, cells.at, cells.count, error);
	shard->models = RIFT_SECTION_ARRAY(section, RiftMapModelRecord, models.at, models.count, error);
	if (!shard->cells || !shard->models)
		return false;
	if (!cells_are_sound(shard))
		return rift_shard_damaged(shard, "a map's table of cells is wrong", error);
	return models_are_sound(shard) || rift_shard_damaged(shard, "a map's table of models is wrong", error);
}
