/* What each cell holds: objects, transforms, and the pieces of its meshes. */
#include "bundle/map/draft.h"

/* Fewer copies than this save too little memory to be worth a draw call of their own. */
#define MIN_INSTANCES 8

typedef RIFT_ARRAY(RiftMapPiece) Pieces;

/* Where one of the bake's objects is in its cell's arrays. */
typedef struct Slots
{
	uint32_t object, transform;
} Slots;

typedef struct CellWriter
{
	const RiftBake *bake;
	const RiftMapModels *models;
	bool is_instanced;
	RiftArena *arena;
	Slots *slots;
	/* A RiftPropKind for each of the scene's nodes. */
	const uint8_t *kinds;
	/* The arrays of the cell at hand. */
	RIFT_ARRAY(RiftMapObjectRecord) objects;
	RIFT_ARRAY(RiftMapTransform) transforms;
	RIFT_ARRAY(RiftMapMeshRecord) meshes;
	Pieces pieces, instances;
	RiftBuffer names;
} CellWriter;

/* `soft_rock`, `Soft Rock` and `soft-rock` are one word. */
static bool spells(const char *text, const char *word)
{
	for (; *text; text++)
		if (!strchr("_- ", *text) && rift_ascii_lower(*text) != *word++)
			return false;
	return *word == '\0';
}

/* A word that riftmod does not know is the game's own, and the node then keeps its parent's kind. */
static uint8_t *find_prop_kinds(const RiftScene *scene, RiftArena *arena)
{
	static const char *const words[RIFT_PROP_KIND_COUNT] = {"world", "destructible", "softrock"};
	uint8_t *kinds = RIFT_NEW_RAW(arena, uint8_t, scene->nodes.count);
	for (size_t i = 0; i < scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		kinds[i] = node->parent == RIFT_NO_INDEX ? RIFT_PROP_WORLD : kinds[node->parent];
		for (size_t kind = 0; node->prop_kind && kind < RIFT_COUNT(words); kind++)
			if (spells(node->prop_kind, words[kind]))
				kinds[i] = (uint8_t)kind;
	}
	return kinds;
}

/* Grown by what snapping may add. */
static void store_box(RiftBounds box, const RiftBakeCell *cell, float min[3], float max[3])
{
	box = rift_bounds_grow(box, RIFT_MAP_LATTICE);
	rift_vec3_store(min, rift_vec3_sub(box.min, rift_stored_origin(cell)));
	rift_vec3_store(max, rift_vec3_sub(box.max, rift_stored_origin(cell)));
}

static uint32_t add_object(CellWriter *writer, const RiftBakeCell *cell, const RiftObject *object)
{
	const RiftScene *scene = writer->bake->scene;
	RiftMapObjectRecord record = {.name_at = rift_add_text(&writer->names, scene->nodes.items[object->node].name),
	                              .kind = writer->kinds[object->node]};
	store_box(object->bounds, cell, record.min, record.max);
	RIFT_PUSH(writer->arena, &writer->objects, record);
	return (uint32_t)writer->objects.count - 1;
}

static bool is_part_of_owner(const RiftBake *bake, const RiftObject *object)
{
	return object->owner != RIFT_NO_INDEX && bake->objects.items[object->owner].cell == object->cell;
}

static void add_objects(CellWriter *writer, const RiftBakeCell *cell)
{
	const RiftObject *objects = writer->bake->objects.items;
	for (const uint32_t *i = cell->objects; i < cell->objects + cell->object_count; i++)
		if (!is_part_of_owner(writer->bake, &objects[*i]))
			writer->slots[*i] = (Slots){add_object(writer, cell, &objects[*i]), RIFT_MAP_NONE};
	for (const uint32_t *i = cell->objects; i < cell->objects + cell->object_count; i++)
		if (is_part_of_owner(writer->bake, &objects[*i]))
			writer->slots[*i] = (Slots){writer->slots[objects[*i].owner].object, RIFT_MAP_NONE};
}

static uint32_t transform_of(CellWriter *writer, uint32_t object)
{
	if (writer->slots[object].transform != RIFT_MAP_NONE)
		return writer->slots[object].transform;
	const RiftObject *placed = &writer->bake->objects.items[object];
	RiftMatrix matrix = rift_matrix_in_cell(placed->world, &writer->bake->cells.items[placed->cell]);
	RiftMapTransform transform;
	rift_vec3_store(transform.columns[0], matrix.x);
	rift_vec3_store(transform.columns[1], matrix.y);
	rift_vec3_store(transform.columns[2], matrix.z);
	rift_vec3_store(transform.columns[3], matrix.origin);
	RIFT_PUSH(writer->arena, &writer->transforms, transform);
	return writer->slots[object].transform = (uint32_t)writer->transforms.count - 1;
}

/* The mesh that a layer's pieces are joining. */
typedef struct OpenMesh
{
	const RiftBatch *batch;
	uint32_t vertex_count, index_count;
} OpenMesh;

/* With instances taken out, what is left of several batches may fit in one mesh. */
static void merge_piece(CellWriter *writer, OpenMesh *open, const RiftBatch *batch, RiftMapPiece piece)
{
	const RiftPart *part = writer->models->list.items[piece.model].part;
	bool may_join =
	    open->batch == batch || (writer->is_instanced && open->batch && open->batch->material == batch->material &&
	                             open->batch->attributes == batch->attributes);
	if (!may_join || open->vertex_count + part->vertex_count > RIFT_MAP_MAX_VERTICES ||
	    open->index_count + part->index_count > RIFT_MAP_MAX_INDICES)
	{
		RIFT_PUSH(writer->arena, &writer->meshes, (RiftMapMeshRecord){batch->material, batch->attributes, 0});
		*open = (OpenMesh){.batch = batch};
	}
	open->vertex_count += part->vertex_count;
	open->index_count += part->index_count;
	RIFT_PUSH(writer->arena, &writer->pieces, piece);
	writer->meshes.items[writer->meshes.count - 1].piece_end = (uint32_t)writer->pieces.count;
}

static void add_batch(CellWriter *writer, OpenMesh *open, size_t number)
{
	const RiftBatch *batch = &writer->bake->batches.items[number];
	bool allows_instances = writer->is_instanced && batch->layer != RIFT_BAKE_COLLIDER;
	for (size_t i = 0; i < batch->piece_count; i++)
	{
		uint32_t object = batch->pieces[i].object;
		RiftMapPiece piece = {writer->models->of_pieces[number][i], writer->slots[object].object, RIFT_MAP_NONE};
		const RiftMapModel *model = &writer->models->list.items[piece.model];
		if (!model->world)
			piece.transform = transform_of(writer, object);
		if (allows_instances && model->visible_count >= MIN_INSTANCES)
			RIFT_PUSH(writer->arena, &writer->instances, piece);
		else
			merge_piece(writer, open, batch, piece);
	}
}

static int compare_instances(const void *left, const void *right)
{
	const RiftMapPiece *a = left, *b = right;
	return a->model != b->model ? RIFT_COMPARE(a->model, b->model) : RIFT_COMPARE(a->transform, b->transform);
}

static void add_layer(CellWriter *writer, RiftBatchRange batches, uint32_t *mesh_count, uint32_t *instance_count)
{
	size_t first_mesh = writer->meshes.count, first_instance = writer->instances.count;
	OpenMesh open = {0};
	for (size_t i = 0; i < batches.count; i++)
		add_batch(writer, &open, batches.first + i);
	*mesh_count = (uint32_t)(writer->meshes.count - first_mesh);
	*instance_count = (uint32_t)(writer->instances.count - first_instance);
	if (*instance_count > 0)
		rift_sort(writer->instances.items + first_instance, *instance_count, sizeof(RiftMapPiece), compare_instances);
}

static RiftMapCellRecord gather_cell(CellWriter *writer, const RiftBakeCell *cell)
{
	writer->objects.count = writer->transforms.count = writer->meshes.count = 0;
	writer->pieces.count = writer->instances.count = writer->names.size = 0;
	RiftVec3 origin = rift_stored_origin(cell);
	RiftMapCellRecord record = {.column = cell->column, .row = cell->row, .origin = {origin.x, origin.y, origin.z}};
	store_box(cell->bounds, cell, record.min, record.max);
	add_objects(writer, cell);
	for (size_t layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
		add_layer(writer, cell->layers[layer], &record.mesh_count[layer], &record.instance_count[layer]);
	record.object_count = (uint32_t)writer->objects.count;
	record.transform_count = (uint32_t)writer->transforms.count;
	record.piece_count = (uint32_t)writer->pieces.count;
	record.names_size = (uint32_t)writer->names.size;
	return record;
}

#define APPEND_ARRAY(writer, array) rift_section_append(writer, (array).items, (array).count * sizeof *(array).items)

void rift_write_cells(RiftMapDraft *draft, bool is_instanced)
{
	RiftBundleWriter *writer = draft->writer;
	const RiftBake *bake = draft->bake;
	RiftArena *arena = &draft->arena;
	CellWriter cells = {bake, &draft->models, is_instanced, arena, .names = {.arena = arena}};
	cells.slots = RIFT_NEW_RAW(arena, Slots, bake->objects.count);
	cells.kinds = find_prop_kinds(bake->scene, arena);
	RIFT_ARRAY(RiftMapCellRecord) records = {0};
	RIFT_RESERVE(arena, &records, bake->cells.count);
	for (size_t i = 0; i < bake->cells.count; i++)
	{
		if (!bake->cells.items[i].is_in_shard)
			continue;
		RiftMapCellRecord record = gather_cell(&cells, &bake->cells.items[i]);
		record.at = rift_section_align(writer, _Alignof(RiftMapObjectRecord));
		APPEND_ARRAY(writer, cells.objects);
		APPEND_ARRAY(writer, cells.transforms);
		APPEND_ARRAY(writer, cells.meshes);
		APPEND_ARRAY(writer, cells.pieces);
		APPEND_ARRAY(writer, cells.instances);
		rift_section_append(writer, cells.names.data, cells.names.size);
		RIFT_PUSH(arena, &records, record);
	}
	draft->header.cells = rift_draft_array(draft, records.items, records.count, sizeof *records.items);
}
