/* The merged meshes, a node for each layer of each cell, and the lookup tables. */
#include "bake/conventions.h"
#include "bake/glb/layout.h"
#include "bake/merge.h"
#include "base/table.h"

#include <stdio.h>

enum
{
	/* Small enough to stay in the processor's cache between being made and being written. */
	BLOB_SIZE = 512 << 10,
	/* As in `-1.23456789e-10`. */
	BOUND_WIDTH = 15
};

/* A position's bounds are known only once it has been merged, so the JSON keeps room for them. */
#define BLANK "               "
static const char blank_bounds[] = "\"min\":[" BLANK "," BLANK "," BLANK "],\"max\":[" BLANK "," BLANK "," BLANK "]";

static uint64_t stream_size(const RiftBatch *batch, RiftAttribute attribute)
{
	return rift_batch_has(batch, attribute) ? batch->vertex_count * rift_attribute_width(attribute) * sizeof(float) : 0;
}

static uint64_t batch_size(const RiftBatch *batch)
{
	uint64_t size = ((uint64_t)batch->index_count + 1) / 2 * 4;
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		size += stream_size(batch, attribute);
	return size;
}

static void write_bounds(char *room, RiftBounds bounds)
{
	const double values[] = {bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z};
	for (size_t i = 0; i < RIFT_COUNT(values); i++, room += BOUND_WIDTH)
	{
		char text[32];
		while (*room != ' ')
			room++;
		memcpy(room, text, (size_t)snprintf(text, sizeof text, "%.9g", values[i]));
	}
}

void rift_fill_batches(const RiftLayout *layout, RiftBatchRange batches, char *out)
{
	const RiftBake *bake = layout->bake;
	for (size_t i = batches.first; i < batches.first + batches.count; i++)
	{
		const RiftBatch *batch = &bake->batches.items[i];
		char *at = out, *bounds = layout->lists[RIFT_GLTF_ACCESSORS].data + layout->bounds_offsets[i];
		write_bounds(bounds, rift_merge_positions(bake, batch, (float *)at));
		for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; at += stream_size(batch, attribute++))
			if (attribute != RIFT_POSITION && rift_batch_has(batch, attribute))
				rift_merge_attribute(bake, batch, attribute, (float *)at);
		rift_merge_indices(bake, batch, (uint16_t *)at);
		memset(at + batch->index_count * sizeof(uint16_t), 0, sizeof(uint16_t));
		out += batch_size(batch);
	}
}

typedef struct Spot
{
	uint32_t buffer;
	uint64_t offset;
} Spot;

/* Where each batch lies. */
static Spot *place_batches(RiftLayout *layout)
{
	const RiftBake *bake = layout->bake;
	Spot *spots = RIFT_NEW_RAW(&layout->arena, Spot, bake->batches.count);
	uint64_t wanted = RIFT_MIN(BLOB_SIZE, layout->buffer_limit);
	for (uint32_t first = 0, end = 0; first < bake->batches.count; first = end)
	{
		uint64_t size = 0;
		for (; end < bake->batches.count && (!size || size + batch_size(&bake->batches.items[end]) <= wanted); end++)
		{
			spots[end].offset = size;
			size += batch_size(&bake->batches.items[end]);
		}
		const RiftBlob *blob = rift_layout_add_blob(layout, (RiftBlob){.size = size, .batches = {first, end - first}});
		for (uint32_t i = first; i < end; i++)
			spots[i] = (Spot){blob->buffer, blob->offset + spots[i].offset};
	}
	return spots;
}

/* Leaves the accessor's object open. */
static RiftBuffer *add_accessor(RiftLayout *layout, Spot *spot, uint64_t size, unsigned target, uint32_t count)
{
	uint32_t view = rift_layout_add_view(layout, spot->buffer, spot->offset, size, 0, target);
	spot->offset += size;
	RiftBuffer *out = rift_layout_add(layout, RIFT_GLTF_ACCESSORS);
	rift_append_literal(out, "{\"bufferView\":");
	rift_append_integer(out, view);
	rift_append_literal(out, ",\"count\":");
	rift_append_integer(out, count);
	return out;
}

static void add_attribute(RiftLayout *layout, size_t index, RiftAttribute attribute, Spot *spot, RiftBuffer *mesh)
{
	const RiftBatch *batch = &layout->bake->batches.items[index];
	rift_append(mesh, attribute == RIFT_POSITION ? "\"" : ",\"");
	rift_append(mesh, rift_attribute_name(attribute));
	rift_append_literal(mesh, "\":");
	rift_append_integer(mesh, layout->counts[RIFT_GLTF_ACCESSORS]);
	RiftBuffer *out =
	    add_accessor(layout, spot, stream_size(batch, attribute), RIFT_GLTF_VERTEX_DATA, batch->vertex_count);
	rift_append_literal(out, ",\"componentType\":5126,\"type\":\"VEC");
	rift_append_integer(out, (int64_t)rift_attribute_width(attribute));
	rift_append_char(out, '"');
	if (attribute == RIFT_POSITION)
	{
		rift_append_char(out, ',');
		layout->bounds_offsets[index] = out->size;
		rift_append_bytes(out, blank_bounds, sizeof blank_bounds - 1);
	}
	rift_append_char(out, '}');
}

static void add_primitive(RiftLayout *layout, size_t index, Spot spot, RiftBuffer *mesh)
{
	const RiftBatch *batch = &layout->bake->batches.items[index];
	rift_append_literal(mesh, "{\"attributes\":{");
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (rift_batch_has(batch, attribute))
			add_attribute(layout, index, attribute, &spot, mesh);
	rift_append_literal(mesh, "},\"indices\":");
	rift_append_integer(mesh, layout->counts[RIFT_GLTF_ACCESSORS]);
	RiftBuffer *out =
	    add_accessor(layout, &spot, batch->index_count * sizeof(uint16_t), RIFT_GLTF_INDEX_DATA, batch->index_count);
	rift_append_literal(out, ",\"componentType\":5123,\"type\":\"SCALAR\"}");
	if (batch->material != RIFT_NO_INDEX)
	{
		rift_append_literal(mesh, ",\"material\":");
		rift_append_integer(mesh, batch->material);
	}
	rift_append_char(mesh, '}');
}

typedef struct Merging
{
	RiftLayout *layout;
	const Spot *spots;
	RiftTable taken_names;
	/* The name of the node at hand, and each layer's table so far. */
	RiftBuffer name, tables[RIFT_BAKE_LAYERS];
} Merging;

static RiftStr name_node(Merging *merging, const RiftBakeCell *cell, RiftBakeLayer layer)
{
	RiftBuffer *name = &merging->name;
	name->size = 0;
	rift_append_format(name, "cell_%u_%u_%s", cell->column, cell->row, rift_bake_layer_name(layer));
	size_t plain_size = name->size;
	for (unsigned n = 2; rift_table_get(&merging->taken_names, rift_buffer_text(name)) != RIFT_NONE; n++)
	{
		name->size = plain_size;
		rift_append_format(name, "_%u", n);
	}
	return rift_buffer_text(name);
}

static RiftBuffer *add_named(RiftLayout *layout, RiftGltfKind kind, RiftStr name)
{
	RiftBuffer *out = rift_layout_add(layout, kind);
	rift_append_literal(out, "{\"name\":\"");
	rift_append_str(out, name);
	rift_append_char(out, '"');
	return out;
}

static RiftBuffer *add_root_node(RiftLayout *layout, RiftStr name)
{
	RIFT_PUSH(&layout->arena, &layout->roots, layout->counts[RIFT_GLTF_NODES]);
	return add_named(layout, RIFT_GLTF_NODES, name);
}

static void add_layer(Merging *merging, const RiftBakeCell *cell, RiftBakeLayer layer)
{
	RiftLayout *layout = merging->layout;
	RiftStr name = name_node(merging, cell, layer);
	unsigned long long index = rift_bake_cell_index(layout->bake, cell);
	rift_append_format(&merging->tables[layer], ",\"%llu\":[\"%s\"]", index, name.data);

	RiftBuffer *node = add_root_node(layout, name);
	rift_append_literal(node, ",\"translation\":");
	rift_append_numbers(node, (double[]){cell->origin.x, cell->origin.y, cell->origin.z}, 3);
	rift_append_format(node, ",\"mesh\":%u,\"extras\":{\"rift_cell\":%llu,\"rift_layer\":\"%s\"}}",
	                   layout->counts[RIFT_GLTF_MESHES], index, rift_bake_layer_name(layer));

	RiftBuffer *mesh = add_named(layout, RIFT_GLTF_MESHES, name);
	RiftBatchRange range = cell->layers[layer];
	for (size_t i = range.first; i < range.first + range.count; i++)
	{
		rift_append(mesh, i == range.first ? ",\"primitives\":[" : ",");
		add_primitive(layout, i, merging->spots[i], mesh);
	}
	rift_append_literal(mesh, "]}");
}

static void add_grid(Merging *merging)
{
	const RiftBakeGrid *grid = &merging->layout->bake->grid;
	RiftBuffer *out = add_root_node(merging->layout, RIFT_STR(RIFT_GRID_NODE));
	rift_append(out, ",\"extras\":{\"rift_grid\":{\"version\":1,\"cell_size\":");
	rift_append_double(out, grid->cell_size);
	rift_append(out, ",\"origin\":");
	rift_append_numbers(out, (double[]){grid->origin_x, grid->origin_z}, 2);
	rift_append_format(out, ",\"columns\":%u,\"rows\":%u", grid->columns, grid->rows);
	for (RiftBakeLayer layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
	{
		RiftStr table = rift_buffer_text(&merging->tables[layer]);
		rift_append_format(out, ",\"%s\":{", rift_bake_layer_name(layer));
		rift_append_str(out, rift_str_slice(table, 1, table.size));
		rift_append_char(out, '}');
	}
	rift_append(out, "}}}");
}

/* Room that is never touched costs nothing, while a list that grows leaves its earlier copies behind. */
static void reserve_lists(RiftLayout *layout)
{
	static const size_t bytes_per_batch[RIFT_GLTF_KINDS] = {
	    [RIFT_GLTF_NODES] = 160, [RIFT_GLTF_MESHES] = 160, [RIFT_GLTF_ACCESSORS] = 448, [RIFT_GLTF_VIEWS] = 320};
	for (RiftGltfKind kind = 0; kind < RIFT_GLTF_KINDS; kind++)
	{
		RiftBuffer *list = &layout->lists[kind];
		size_t room = bytes_per_batch[kind] * layout->bake->batches.count;
		list->arena = &layout->arena;
		rift_append_room(list, room);
		list->size -= room;
	}
}

void rift_layout_merged_nodes(RiftLayout *layout)
{
	const RiftBake *bake = layout->bake;
	RiftArena scratch = {0};
	Merging merging = {layout, place_batches(layout), .name = {.arena = &scratch}};
	layout->bounds_offsets = RIFT_NEW_RAW(&layout->arena, size_t, bake->batches.count);
	reserve_lists(layout);
	for (RiftBakeLayer layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
		merging.tables[layer].arena = &scratch;
	for (size_t i = 0; i < layout->taken_names.count; i++)
		rift_table_add(&scratch, &merging.taken_names, layout->taken_names.items[i], i);
	for (size_t i = 0; i < bake->cells.count; i++)
		for (RiftBakeLayer layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
			if (bake->cells.items[i].layers[layer].count)
				add_layer(&merging, &bake->cells.items[i], layer);
	add_grid(&merging);
	rift_arena_free(&scratch);
}
