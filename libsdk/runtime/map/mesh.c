/* Putting a merged mesh together from its pieces. */
#include "runtime/map/map.h"
#include "runtime/map/model.h"

static void place_positions(float *position, size_t count, size_t stride, const RiftMatrix *matrix)
{
	for (size_t vertex = 0; vertex < count; vertex++, position += stride)
	{
		RiftVec3 point = rift_matrix_point(matrix, rift_vec3_load(position));
		rift_vec3_store(position, (RiftVec3){rift_map_snap(point.x), rift_map_snap(point.y), rift_map_snap(point.z)});
	}
}

static void turn_directions(float *vertices, size_t offset, size_t count, size_t stride, const RiftMatrix *matrix)
{
	for (size_t vertex = 0; vertex < count; vertex++)
	{
		float *direction = vertices + vertex * stride + offset;
		rift_vec3_store(direction, rift_vec3_normalize(rift_matrix_direction(matrix, rift_vec3_load(direction))));
	}
}

static void place_vertices(float *vertices, size_t count, const RiftVertexLayout *layout, const RiftMatrix *matrix)
{
	uint32_t normal = layout->offsets[RIFT_MAP_NORMAL], tangent = layout->offsets[RIFT_MAP_TANGENT];
	RiftMatrix for_normals = rift_matrix_for_normals(matrix);
	place_positions(vertices, count, layout->stride, matrix);
	if (normal != RIFT_MAP_NONE)
		turn_directions(vertices, normal, count, layout->stride, &for_normals);
	if (tangent == RIFT_MAP_NONE)
		return;
	turn_directions(vertices, tangent, count, layout->stride, matrix);
	if (rift_matrix_determinant(matrix) < 0)
		for (size_t vertex = 0; vertex < count; vertex++)
			vertices[vertex * layout->stride + tangent + 3] *= -1;
}

static void place_triangles(uint16_t *indices, size_t count, uint32_t first_vertex, bool is_mirrored)
{
	for (uint16_t *corners = indices; corners < indices + count; corners += 3)
	{
		uint16_t second = corners[is_mirrored ? 2 : 1], third = corners[is_mirrored ? 1 : 2];
		corners[0] = (uint16_t)(corners[0] + first_vertex);
		corners[1] = (uint16_t)(second + first_vertex);
		corners[2] = (uint16_t)(third + first_vertex);
	}
}

static bool merge_pieces(RiftModelDecoder *decoder, const RiftCellData *cell, const RiftCellMesh *mesh,
                         const RiftVertexLayout *layout, const RiftMeshDraft *draft, RiftError *error)
{
	uint32_t first_vertex = 0, first_index = 0;
	for (size_t i = 0; i < mesh->piece_count; i++)
	{
		const RiftMapPiece *piece = &mesh->pieces[i];
		const RiftMapModelRecord *model = &cell->shard->models[piece->model];
		float *vertices = draft->vertices + (size_t)first_vertex * layout->stride;
		uint16_t *indices = draft->indices + first_index;
		if (!rift_model_decode(decoder, cell->shard, piece->model, layout, vertices, indices, error))
			return false;
		RiftMatrix matrix = rift_piece_matrix(cell, piece);
		place_vertices(vertices, model->vertex_count, layout, &matrix);
		place_triangles(indices, model->index_count, first_vertex, rift_matrix_determinant(&matrix) < 0);
		draft->ranges[i] = (RiftMapRange){piece->object, first_index, model->index_count};
		first_vertex += model->vertex_count;
		first_index += model->index_count;
	}
	return true;
}

RiftMapMesh *rift_map_load_mesh(const RiftMap *map, uint32_t cell, RiftMapLayer layer, uint32_t mesh, RiftError *error)
{
	RiftCellData data;
	RiftCellMesh stored;
	if (!rift_map_read_cell(map, cell, &data, error) || !rift_map_has("layer", layer, RIFT_MAP_LAYER_COUNT, error) ||
	    !rift_map_has("mesh", mesh, data.record->mesh_count[layer], error) ||
	    !rift_cell_mesh(&data, layer, mesh, &stored, error))
		return NULL;
	RiftVertexLayout layout = rift_vertex_layout(stored.record->attributes);
	RiftMapMesh counts = {.material = stored.record->material,
	                      .vertex_count = stored.vertex_count,
	                      .index_count = stored.index_count,
	                      .range_count = stored.piece_count};
	RiftMeshDraft draft;
	if (!rift_mesh_draft(map->allocator, &counts, &layout, &draft, error))
		return NULL;
	RiftModelDecoder decoder = {.allocator = map->allocator};
	bool is_merged = merge_pieces(&decoder, &data, &stored, &layout, &draft, error);
	rift_model_decoder_free(&decoder);
	if (is_merged)
		return draft.mesh;
	rift_map_free_mesh(map, draft.mesh);
	return NULL;
}

RiftMapMesh *rift_map_load_model(const RiftMap *map, uint32_t model, RiftError *error)
{
	if (!rift_map_has("model", model, map->info.model_count, error))
		return NULL;
	const RiftMapShard *shard = &map->shards[map->shard_count - 1];
	while (shard->first_model > model)
		shard--;
	return rift_model_load(map->allocator, shard, model - shard->first_model, UINT32_MAX, error);
}

void rift_map_free_mesh(const RiftMap *map, RiftMapMesh *mesh)
{
	rift_give_back(map->allocator, mesh);
}
