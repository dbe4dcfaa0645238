#include "runtime/map/model.h"

#include <meshoptimizer.h>
#include <string.h>

RiftVertexLayout rift_vertex_layout(uint32_t attributes)
{
	RiftVertexLayout layout = {0};
	for (size_t attribute = 0; attribute < RIFT_MAP_ATTRIBUTE_COUNT; attribute++)
	{
		bool is_present = attributes >> attribute & 1;
		layout.offsets[attribute] = is_present ? layout.stride : RIFT_MAP_NONE;
		layout.stride += is_present ? (uint32_t)rift_map_attribute_width(attribute) : 0;
	}
	return layout;
}

void rift_model_decoder_free(RiftModelDecoder *decoder)
{
	rift_give_back(decoder->allocator, decoder->packed);
}

static bool coding_is_sound(const RiftMapCoding *coding)
{
	bool is_sound = (coding->size == 1 || coding->size == 2 || coding->size == 4) && coding->step > 0;
	for (size_t part = 0; part < 4; part++)
		is_sound &= (fabs(coding->base[part]) + 0x1p32) * coding->step <= RIFT_MAP_MAX_VALUE;
	return is_sound;
}

/* The bytes of a stored vertex, or 0 if a coding is wrong. */
static size_t packed_stride(const RiftMapCoding *coding, uint32_t attributes)
{
	size_t stride = 0;
	for (size_t attribute = 0; attribute < RIFT_MAP_ATTRIBUTE_COUNT; attribute++)
	{
		if (!(attributes >> attribute & 1))
			continue;
		if (!coding_is_sound(coding))
			return 0;
		stride += (size_t)coding++->size * rift_map_attribute_width(attribute);
	}
	return (stride + 3) / 4 * 4;
}

/* One float of every vertex. */
typedef struct Channel
{
	float *first;
	size_t stride, count;
} Channel;

/* Reads four bytes whatever the size, so `packed` needs that much slack. */
static void expand_channel(Channel out, const unsigned char *packed, size_t stride, const RiftMapCoding *coding,
                           size_t part)
{
	uint32_t mask = UINT32_MAX >> (32 - 8 * coding->size);
	double base = coding->base[part], step = coding->step;
	packed += part * coding->size;
	for (size_t vertex = 0; vertex < out.count; vertex++)
	{
		uint32_t word;
		memcpy(&word, packed + vertex * stride, sizeof word);
		out.first[vertex * out.stride] = (float)((base + (word & mask)) * step);
	}
}

static void fill_channel(Channel out, float value)
{
	for (size_t vertex = 0; vertex < out.count; vertex++)
		out.first[vertex * out.stride] = value;
}

static void expand_vertices(const RiftMapModelRecord *model, const RiftMapCoding *coding, const unsigned char *packed,
                            size_t stride, const RiftVertexLayout *layout, float *vertices)
{
	for (size_t attribute = 0; attribute < RIFT_MAP_ATTRIBUTE_COUNT; attribute++)
	{
		bool is_stored = model->attributes >> attribute & 1;
		size_t width = rift_map_attribute_width(attribute);
		for (size_t part = 0; layout->offsets[attribute] != RIFT_MAP_NONE && part < width; part++)
		{
			Channel out = {vertices + layout->offsets[attribute] + part, layout->stride, model->vertex_count};
			if (is_stored)
				expand_channel(out, packed, stride, coding, part);
			else
				fill_channel(out, attribute >= RIFT_MAP_COLOUR ? 1 : 0);
		}
		if (is_stored)
			packed += coding++->size * width;
	}
}

static bool decode_indices(const RiftMapModelRecord *model, const unsigned char *stream, uint16_t *indices)
{
	if (meshopt_decodeIndexBuffer(indices, model->index_count, sizeof *indices, stream, model->index_bytes) != 0)
		return false;
	uint16_t largest = 0;
	for (size_t i = 0; i < model->index_count; i++)
		largest = indices[i] > largest ? indices[i] : largest;
	return largest < model->vertex_count;
}

bool rift_model_decode(RiftModelDecoder *decoder, const RiftMapShard *shard, uint32_t model,
                       const RiftVertexLayout *layout, float *vertices, uint16_t *indices, RiftError *error)
{
	const RiftMapModelRecord *record = &shard->models[model];
	const RiftMapCoding *codings =
	    rift_section_range(shard->section, record->at, rift_model_data_size(record), 1, sizeof(double), error);
	if (!codings)
		return false;
	size_t stride = packed_stride(codings, record->attributes);
	unsigned char *packed = rift_take_more(decoder->allocator, decoder->packed, &decoder->capacity,
	                                       stride * record->vertex_count + sizeof(uint32_t), 1, error);
	if (!packed)
		return false;
	decoder->packed = packed;
	const unsigned char *streams = (const unsigned char *)(codings + __builtin_popcount(record->attributes));
	if (stride == 0 ||
	    meshopt_decodeVertexBuffer(packed, record->vertex_count, stride, streams, record->vertex_bytes) != 0 ||
	    !decode_indices(record, streams + record->vertex_bytes, indices))
		return rift_shard_damaged(shard, "a map's model cannot be decompressed", error);
	expand_vertices(record, codings, packed, stride, layout, vertices);
	return true;
}

bool rift_mesh_draft(const RiftAllocator *allocator, const RiftMapMesh *counts, const RiftVertexLayout *layout,
                     RiftMeshDraft *draft, RiftError *error)
{
	size_t floats = (size_t)counts->vertex_count * layout->stride;
	size_t size = sizeof(RiftMapMesh) + floats * sizeof(float) + counts->range_count * sizeof(RiftMapRange) +
	              counts->index_count * sizeof(uint16_t);
	RiftMapMesh *mesh = draft->mesh = rift_take_raw(allocator, size, 1, error);
	if (!mesh)
		return false;
	*mesh = *counts;
	mesh->vertices = draft->vertices = (float *)(mesh + 1);
	mesh->ranges = draft->ranges = (RiftMapRange *)(draft->vertices + floats);
	mesh->indices = draft->indices = (uint16_t *)(draft->ranges + counts->range_count);
	mesh->stride = layout->stride * (uint32_t)sizeof(float);
	for (size_t attribute = 0; attribute < RIFT_MAP_ATTRIBUTE_COUNT; attribute++)
	{
		uint32_t offset = layout->offsets[attribute];
		mesh->offsets[attribute] = offset == RIFT_MAP_NONE ? offset : offset * (uint32_t)sizeof(float);
	}
	return true;
}

RiftMapMesh *rift_model_load(const RiftAllocator *allocator, const RiftMapShard *shard, uint32_t model,
                             uint32_t wanted_attributes, RiftError *error)
{
	const RiftMapModelRecord *record = &shard->models[model];
	RiftVertexLayout layout = rift_vertex_layout(record->attributes & wanted_attributes);
	RiftMapMesh counts = {
	    .material = record->material, .vertex_count = record->vertex_count, .index_count = record->index_count};
	RiftMeshDraft draft;
	if (!rift_mesh_draft(allocator, &counts, &layout, &draft, error))
		return NULL;
	RiftModelDecoder decoder = {.allocator = allocator};
	bool is_decoded = rift_model_decode(&decoder, shard, model, &layout, draft.vertices, draft.indices, error);
	rift_model_decoder_free(&decoder);
	if (is_decoded)
		return draft.mesh;
	rift_give_back(allocator, draft.mesh);
	return NULL;
}
