/* Buffers, views and accessors: each is held to the bytes that are really there. */
#include "scene/reader.h"

#include <meshoptimizer.h>

enum
{
	/* A few bytes of JSON must not ask for gigabytes. No real encoder comes near either. */
	MAX_ZERO_ELEMENTS = 1 << 24,
	MAX_EXPANSION = 2048,
	MAX_STRIDE = 256
};

static cJSON *compression_of(const cJSON *json)
{
	cJSON *compression = rift_json_extension(json, "EXT_meshopt_compression");
	return compression ? compression : rift_json_extension(json, "KHR_meshopt_compression");
}

static uint64_t required_size(RiftGltfItem *item, const cJSON *object, const char *key)
{
	return rift_item_size(item, rift_item_require(item, object, key), 0);
}

static void read_buffer(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)arena;
	uint64_t size = required_size(item, item->json, "byteLength");
	RiftStr uri = rift_json_text(item->json, "uri"), bytes = {0};
	if (cJSON_IsTrue(rift_json_get(compression_of(item->json), "fallback")))
		return;
	if (uri.size && !rift_scene_read_uri(reader, item, uri, &bytes))
		return;
	if (!uri.size && item->index == 0)
		bytes = gltf->binary_chunk;
	if (bytes.data && bytes.size < size)
		rift_item_fault(item, "its data is truncated: it has %zu of its %llu bytes", bytes.size,
		                (unsigned long long)size);
	gltf->buffers[item->index] = rift_str_slice(bytes, 0, (size_t)size);
}

/* A view and a compressed view name their bytes in the same way. */
static RiftStr buffer_range(RiftGltfItem *item, const cJSON *range)
{
	uint32_t buffer = rift_item_index(item, rift_item_require(item, range, "buffer"), RIFT_GLTF_BUFFERS);
	uint64_t offset = rift_item_size(item, rift_json_get(range, "byteOffset"), 0);
	uint64_t size = required_size(item, range, "byteLength");
	if (item->has_failed)
		return (RiftStr){0};
	RiftStr bytes = item->gltf->buffers[buffer];
	if (!bytes.data && size)
		rift_item_fault(item, "buffers[%u] has no data: it names no `uri`, and is not the binary chunk of a GLB",
		                buffer);
	if (offset + size > bytes.size)
		rift_item_fault(item, "it runs past the end of buffers[%u], which has %zu bytes", buffer, bytes.size);
	return rift_str_slice(bytes, (size_t)offset, (size_t)(offset + size));
}

/* meshoptimizer asserts what it needs of a stride, so each is checked first. */
static bool decode(RiftStr mode, RiftStr packed, size_t count, size_t stride, char *out)
{
	const unsigned char *bytes = (const unsigned char *)packed.data;
	if (rift_str_is(mode, "ATTRIBUTES"))
		return stride % 4 == 0 && meshopt_decodeVertexBuffer(out, count, stride, bytes, packed.size) == 0;
	if (stride != 2 && stride != 4)
		return false;
	if (rift_str_is(mode, "TRIANGLES"))
		return count % 3 == 0 && meshopt_decodeIndexBuffer(out, count, stride, bytes, packed.size) == 0;
	return rift_str_is(mode, "INDICES") && meshopt_decodeIndexSequence(out, count, stride, bytes, packed.size) == 0;
}

static bool unfilter(RiftStr filter, size_t count, size_t stride, char *data)
{
	if (rift_str_is(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
		meshopt_decodeFilterOct(data, count, stride);
	else if (rift_str_is(filter, "QUATERNION") && stride == 8)
		meshopt_decodeFilterQuat(data, count, stride);
	else if (rift_str_is(filter, "EXPONENTIAL") && stride % 4 == 0)
		meshopt_decodeFilterExp(data, count, stride);
	else
		return !filter.size || rift_str_is(filter, "NONE");
	return true;
}

static RiftStr decompress(RiftGltfItem *item, const cJSON *compression, RiftArena *arena)
{
	RiftStr packed = buffer_range(item, compression);
	uint64_t count = required_size(item, compression, "count"), stride = required_size(item, compression, "byteStride");
	if (!stride || stride > MAX_STRIDE || count * stride > MAX_EXPANSION * (uint64_t)packed.size)
		rift_item_fault(item, "its compressed bytes cannot hold the count and stride that it gives");
	if (item->has_failed)
		return (RiftStr){0};
	char *data = RIFT_NEW_RAW(arena, char, (size_t)(count * stride));
	if (!decode(rift_json_text(compression, "mode"), packed, (size_t)count, (size_t)stride, data) ||
	    !unfilter(rift_json_text(compression, "filter"), (size_t)count, (size_t)stride, data))
		rift_help(item->task,
		          rift_item_report(item, RIFT_DIAG_UNSUPPORTED_SCENE,
		                           "its meshopt compression is damaged, or newer than this build reads"),
		          "export without compression: for gltfpack, leave out -c, -cc and -cz");
	return (RiftStr){data, (size_t)(count * stride)};
}

static void read_view(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)reader;
	const cJSON *compression = compression_of(item->json);
	uint64_t stride = rift_item_size(item, rift_json_get(item->json, "byteStride"), 0);
	if (stride > MAX_STRIDE)
		rift_item_fault(item, "`byteStride` is larger than glTF allows");
	RiftStr bytes = compression ? decompress(item, compression, arena) : buffer_range(item, item->json);
	gltf->views[item->index] = (RiftGltfView){bytes, (uint32_t)stride};
}

static size_t component_size(uint64_t type)
{
	if (type == RIFT_GLTF_INT8 || type == RIFT_GLTF_UINT8)
		return 1;
	if (type == RIFT_GLTF_INT16 || type == RIFT_GLTF_UINT16)
		return 2;
	return type == RIFT_GLTF_UINT32 || type == RIFT_GLTF_FLOAT ? 4 : 0;
}

static void read_element_type(RiftGltfItem *item, RiftAccessor *accessor)
{
	static const struct
	{
		const char *name;
		uint8_t columns, rows;
	} types[] = {{"SCALAR", 1, 1}, {"VEC2", 1, 2}, {"VEC3", 1, 3}, {"VEC4", 1, 4},
	             {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
	uint64_t component_type = required_size(item, item->json, "componentType");
	RiftStr name = rift_json_text(item->json, "type");
	for (size_t i = 0; i < RIFT_COUNT(types); i++)
		if (rift_str_is(name, types[i].name))
		{
			/* Each column of a matrix starts on a multiple of four bytes. */
			size_t column = types[i].rows * component_size(component_type), columns = types[i].columns;
			accessor->end_padding = (uint8_t)(columns == 1 ? 0 : (4 - column % 4) % 4);
			accessor->element_size = (uint8_t)(columns * (column + accessor->end_padding));
			accessor->width = (uint8_t)(columns * types[i].rows);
		}
	accessor->component_type = (uint16_t)component_type;
	if (!accessor->element_size)
		rift_item_fault(item, "its `type` or `componentType` is none of glTF's");
}

/* Where `count` elements start in the view that `object` names. A `stride` of NULL means that they are packed. */
static const char *locate(RiftGltfItem *item, const cJSON *object, uint64_t count, size_t size, size_t end_padding,
                          uint16_t *stride)
{
	uint32_t index = rift_item_index(item, rift_item_require(item, object, "bufferView"), RIFT_GLTF_VIEWS);
	uint64_t offset = rift_item_size(item, rift_json_get(object, "byteOffset"), 0);
	if (item->has_failed)
		return NULL;
	RiftGltfView view = item->gltf->views[index];
	size_t step = stride && view.stride ? view.stride : size;
	if (step < size)
		rift_item_fault(item, "its elements are larger than the stride of bufferViews[%u]", index);
	if (offset + (count ? (count - 1) * step + size - end_padding : 0) > view.bytes.size)
		rift_item_fault(item, "it runs past the end of bufferViews[%u]", index);
	if (stride)
		*stride = (uint16_t)step;
	return item->has_failed || !count ? NULL : view.bytes.data + offset;
}

static uint32_t load_index(const char *at, unsigned type)
{
	uint16_t narrow;
	uint32_t wide;
	if (type == RIFT_GLTF_UINT8)
		return (unsigned char)*at;
	if (type == RIFT_GLTF_UINT16)
		return memcpy(&narrow, at, sizeof narrow), narrow;
	return memcpy(&wide, at, sizeof wide), wide;
}

static size_t sparse_place(const RiftAccessor *accessor, size_t i)
{
	unsigned type = accessor->sparse_index_type;
	return load_index(accessor->sparse_indices + i * component_size(type), type);
}

static void read_sparse(RiftGltfItem *item, const cJSON *sparse, RiftAccessor *accessor)
{
	const cJSON *indices = rift_item_require(item, sparse, "indices");
	uint64_t count = required_size(item, sparse, "count"), type = required_size(item, indices, "componentType");
	if (count > accessor->count || (type != RIFT_GLTF_UINT8 && type != RIFT_GLTF_UINT16 && type != RIFT_GLTF_UINT32))
		rift_item_fault(item, "its sparse count or index type is wrong");
	accessor->sparse_count = (uint32_t)count;
	accessor->sparse_index_type = (uint16_t)type;
	accessor->sparse_indices = locate(item, indices, count, component_size(type), 0, NULL);
	accessor->sparse_values =
	    locate(item, rift_json_get(sparse, "values"), count, accessor->element_size, accessor->end_padding, NULL);
	for (size_t i = 0; i < count && !item->has_failed; i++)
		if (sparse_place(accessor, i) >= accessor->count)
			rift_item_fault(item, "sparse index %zu is out of range", sparse_place(accessor, i));
}

static void read_accessor(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)reader, (void)arena;
	RiftAccessor *accessor = &gltf->accessors[item->index];
	const cJSON *sparse = rift_json_get(item->json, "sparse");
	bool has_view = rift_json_get(item->json, "bufferView") != NULL;
	uint64_t count = required_size(item, item->json, "count");
	accessor->count = (uint32_t)count;
	accessor->is_normalized = cJSON_IsTrue(rift_json_get(item->json, "normalized"));
	read_element_type(item, accessor);
	if (has_view)
		accessor->data =
		    locate(item, item->json, count, accessor->element_size, accessor->end_padding, &accessor->stride);
	if (count > (has_view ? INT32_MAX : MAX_ZERO_ELEMENTS))
		rift_item_report(item, RIFT_DIAG_OVER_LIMIT, "it has more than %d elements",
		                 has_view ? INT32_MAX : MAX_ZERO_ELEMENTS);
	if (sparse)
		read_sparse(item, sparse, accessor);
}

bool rift_gltf_read_data(RiftSceneReader *reader, RiftGltf *gltf)
{
	RiftArena *arena = &reader->scene->arena;
	gltf->buffers = RIFT_NEW(arena, RiftStr, gltf->elements[RIFT_GLTF_BUFFERS].count);
	gltf->views = RIFT_NEW(arena, RiftGltfView, gltf->elements[RIFT_GLTF_VIEWS].count);
	gltf->accessors = RIFT_NEW(arena, RiftAccessor, gltf->elements[RIFT_GLTF_ACCESSORS].count);
	return rift_gltf_read_each(reader, gltf, RIFT_GLTF_BUFFERS, read_buffer) &&
	       rift_gltf_read_all(reader, gltf, RIFT_GLTF_VIEWS, read_view) &&
	       rift_gltf_read_all(reader, gltf, RIFT_GLTF_ACCESSORS, read_accessor);
}

static float load_component(const RiftAccessor *accessor, const char *element, size_t i)
{
	unsigned type = accessor->component_type;
	const char *at = element + i * component_size(type);
	float value, full_scale;
	switch (type)
	{
	case RIFT_GLTF_FLOAT:
		return memcpy(&value, at, sizeof value), value;
	case RIFT_GLTF_INT8:
		value = (int8_t)*at, full_scale = INT8_MAX;
		break;
	case RIFT_GLTF_INT16:
		value = (int16_t)load_index(at, RIFT_GLTF_UINT16), full_scale = INT16_MAX;
		break;
	default:
		value = (float)load_index(at, type), full_scale = type == RIFT_GLTF_UINT8 ? UINT8_MAX : UINT16_MAX;
	}
	return accessor->is_normalized ? RIFT_MAX(value / full_scale, -1) : value;
}

static void load_element(const RiftAccessor *accessor, const char *element, size_t width, float *out)
{
	for (size_t i = 0; i < width; i++)
		out[i] = i >= accessor->width ? 1 : element ? load_component(accessor, element, i) : 0;
}

static bool are_finite(const float *values, size_t count)
{
	/* A full exponent, and no other, carries into the sign bit. Two values are tested at a time. */
	const uint64_t exponents = 0x7F8000007F800000, ones = 0x0080000000800000, signs = 0x8000000080000000;
	uint64_t carries = 0, pair;
	for (size_t i = 0; i + 2 <= count; i += 2)
	{
		memcpy(&pair, values + i, sizeof pair);
		carries |= (pair & exponents) + ones;
	}
	return !(carries & signs) && (count % 2 == 0 || isfinite(values[count - 1]));
}

bool rift_accessor_floats(const RiftAccessor *accessor, size_t width, float *out)
{
	if (accessor->component_type == RIFT_GLTF_FLOAT && accessor->width == width)
		rift_accessor_bytes(accessor, accessor->element_size, (char *)out);
	else
	{
		for (size_t i = 0; i < accessor->count; i++)
			load_element(accessor, accessor->data ? accessor->data + i * accessor->stride : NULL, width,
			             out + i * width);
		for (size_t i = 0; i < accessor->sparse_count; i++)
			load_element(accessor, accessor->sparse_values + i * accessor->element_size, width,
			             out + sparse_place(accessor, i) * width);
	}
	return are_finite(out, accessor->count * width);
}

void rift_accessor_indices(const RiftAccessor *accessor, uint32_t *out)
{
	const RiftAccessor from = *accessor;
	for (size_t i = 0; i < from.count; i++)
		out[i] = from.data ? load_index(from.data + i * from.stride, from.component_type) : 0;
	for (size_t i = 0; i < from.sparse_count; i++)
		out[sparse_place(&from, i)] = load_index(from.sparse_values + i * from.element_size, from.component_type);
}

void rift_accessor_bytes(const RiftAccessor *accessor, size_t stride, char *out)
{
	size_t size = (size_t)(accessor->element_size - accessor->end_padding);
	if (accessor->data && accessor->stride == size && stride == size)
		memcpy(out, accessor->data, accessor->count * size);
	else
	{
		memset(out, 0, accessor->count * stride);
		for (size_t i = 0; accessor->data && i < accessor->count; i++)
			memcpy(out + i * stride, accessor->data + i * accessor->stride, size);
	}
	for (size_t i = 0; i < accessor->sparse_count; i++)
		memcpy(out + sparse_place(accessor, i) * stride, accessor->sparse_values + i * accessor->element_size, size);
}
