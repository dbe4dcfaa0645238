#include "bundle/definitions.h"

#include "bundle/catalog_writer.h"
#include "bundle/cells.h"

#define BATCH_SIZE 256
#define BATCHES_PER_JOB 16

typedef struct Machine
{
	uint32_t at, size;
	uint64_t hash;
} Machine;

/* A definition or a patch. */
typedef struct Source
{
	RiftStr key;
	const RiftBlock *block;
	const RiftMerged *tree;
	/* NULL for a definition. */
	const RiftItemPatch *patch;
	RiftStr behaviour;
	Machine machine;
} Source;

typedef RIFT_ARRAY(Source) Sources;

typedef struct Batch
{
	RiftArena arena;
	/* Until they are shared, each record's shape is its own in `shapes`. */
	RiftBuffer records, shapes;
	RiftCellWriter cells;
	/* A sum, so that it does not depend on where the batches are cut. */
	uint64_t hash;
	/* Batches that lie side by side are filled at the same time. */
	char cache_line[64];
} Batch;

/* The batches that are encoded together and then written, which bounds the memory. */
typedef struct Wave
{
	const Source *sources;
	size_t count;
	Batch *batches;
} Wave;

static void list_definitions(RiftArena *arena, const RiftItems *items, bool seasons, Sources *sources)
{
	for (size_t i = 0; i < items->items.count; i++)
	{
		const RiftItem *item = &items->items.items[i];
		if (rift_str_equal(item->block->name, RIFT_STR(RIFT_SEASON_KIND)) == seasons)
			RIFT_PUSH(arena, sources, (Source){item->id, item->block, &item->tree, .behaviour = item->behaviour});
	}
}

/* Seasons, the other definitions, and then patches. */
static Sources list_sources(RiftArena *arena, const RiftItems *items)
{
	Sources sources = {0};
	RIFT_RESERVE(arena, &sources, items->items.count + items->patches.count);
	list_definitions(arena, items, true, &sources);
	list_definitions(arena, items, false, &sources);
	for (size_t i = 0; i < items->patches.count; i++)
	{
		const RiftItemPatch *patch = &items->patches.items[i];
		RIFT_PUSH(arena, &sources,
		          (Source){patch->target, patch->block, &patch->tree, patch, .behaviour = patch->behaviour});
	}
	return sources;
}

static bool report_limit(RiftTask *task, const char *message)
{
	rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)}, "%s", message);
	return false;
}

/* Each distinct one once. */
static bool write_machines(RiftBundleWriter *writer, RiftArena *arena, Sources sources, RiftTask *task)
{
	RiftTable first_users = {0};
	uint64_t end = 0;
	for (size_t i = 0; i < sources.count; i++)
	{
		Source *source = &sources.items[i];
		RiftStr bytes = source->behaviour;
		if (bytes.size == 0)
			continue;
		if (first_users.count == 0)
			rift_section_begin(writer, RIFT_SECTION_MACHINES, 0);
		size_t first = rift_table_add(arena, &first_users, bytes, i);
		source->machine = sources.items[first].machine;
		if (first != i)
			continue;
		uint64_t at = rift_section_append(writer, bytes.data, bytes.size);
		source->machine = (Machine){(uint32_t)at, (uint32_t)bytes.size, rift_checksum(bytes.data, bytes.size)};
		end = rift_section_align(writer, RIFT_SECTION_ALIGNMENT);
	}
	if (first_users.count)
		rift_section_end(writer, 0);
	return end <= UINT32_MAX || report_limit(task, "the project's behaviours take more than 4 GiB");
}

/* ---- Records */

static uint64_t encode(Batch *batch, const Source *source)
{
	RiftCellWriter *cells = &batch->cells;
	rift_cells_begin(cells);
	rift_cells_reserve(cells, source->patch ? sizeof(RiftPatchShape) : sizeof(RiftShape));
	*(RiftShape *)cells->shape.data =
	    (RiftShape){.machine_at = source->machine.at, .machine_size = source->machine.size};
	size_t root_at = offsetof(RiftShape, root);
	RiftCellPlace root = {root_at, root_at, cells->plan->blocks[source->block->index].root, 0};
	cells->is_patch = source->patch != NULL;
	uint64_t hashes[] = {rift_write_tree(cells, root, source->tree), source->machine.hash, 0,
	                     rift_checksum(source->key.data, source->key.size)};
	if (source->patch)
	{
		RiftCellPlace removals = {offsetof(RiftPatchShape, removals), root.at, RIFT_UNTYPED_FIELD, 1};
		hashes[2] = rift_write_paths(cells, removals, source->patch->removals, source->patch->removal_count);
	}
	rift_cells_finish(cells, source->key, batch->shapes.size, &batch->records);
	rift_append_bytes(&batch->shapes, cells->shape.data, cells->shape.size);
	return hashes[0] || hashes[1] || hashes[2] ? rift_checksum(hashes, sizeof hashes) : 0;
}

static void encode_batch(void *context, size_t index, size_t worker)
{
	(void)worker;
	const Wave *wave = context;
	Batch *batch = &wave->batches[index];
	for (size_t i = index * BATCH_SIZE; i < RIFT_MIN((index + 1) * BATCH_SIZE, wave->count); i++)
		batch->hash += encode(batch, &wave->sources[i]);
}

/* Each distinct one once, in the order of their first use. */
typedef struct Shapes
{
	RiftTable offsets;
	RiftStrList list;
	uint64_t size;
} Shapes;

static size_t shape_offset(Shapes *shapes, RiftArena *arena, RiftStr shape)
{
	size_t at = rift_table_get(&shapes->offsets, shape);
	if (at != RIFT_NONE)
		return at;
	shape = rift_str_copy(arena, shape);
	RIFT_PUSH(arena, &shapes->list, shape);
	at = rift_table_add(arena, &shapes->offsets, shape, (size_t)shapes->size);
	shapes->size += shape.size;
	return at;
}

static void share_shapes(Shapes *shapes, RiftArena *arena, Batch *batch)
{
	for (size_t at = 0; at < batch->records.size;)
	{
		RiftRecordHeader *record = (RiftRecordHeader *)(batch->records.data + at);
		RiftRecordValues *values = (RiftRecordValues *)((char *)record + rift_record_body_offset(record->key_size));
		RiftStr shape = {batch->shapes.data + values->shape_at, values->shape_end - values->shape_at};
		values->shape_at = (uint32_t)shape_offset(shapes, arena, shape);
		values->shape_end = values->shape_at + (uint32_t)shape.size;
		at += record->size;
	}
	batch->shapes.size = 0;
}

static bool write_shapes(RiftBundleWriter *writer, const Shapes *shapes, RiftTask *task)
{
	rift_section_begin(writer, RIFT_SECTION_SHAPES, 0);
	for (size_t i = 0; i < shapes->list.count; i++)
		rift_section_append(writer, shapes->list.items[i].data, shapes->list.items[i].size);
	rift_section_end(writer, 0);
	return shapes->size <= UINT32_MAX || report_limit(task, "the project's definitions take more than 4 GiB");
}

typedef struct Encoding
{
	RiftBundleWriter *writer;
	const RiftLayoutPlan *plan;
	RiftTask *task;
	Batch *batches;
	size_t batch_count;
	Shapes shapes;
	bool bears_on_play;
} Encoding;

static bool write_catalog(Encoding *work, uint32_t kind, const char *contents, const Source *sources, size_t count)
{
	if (count == 0)
		return true;
	RiftCatalogWriter catalog;
	rift_catalog_begin(&catalog, work->writer, kind, contents);
	uint64_t hash = 0;
	for (size_t done = 0; done < count;)
	{
		Wave wave = {sources + done, RIFT_MIN(count - done, work->batch_count * BATCH_SIZE), work->batches};
		size_t used = (wave.count + BATCH_SIZE - 1) / BATCH_SIZE;
		rift_parallel_for(work->task->jobs, used, encode_batch, &wave);
		for (Batch *batch = work->batches; batch < work->batches + used; batch->hash = 0, batch++)
		{
			share_shapes(&work->shapes, work->plan->arena, batch);
			rift_catalog_add(&catalog, &batch->records);
			hash += batch->hash;
		}
		done += wave.count;
	}
	work->bears_on_play |= hash != 0;
	return rift_catalog_end(&catalog, hash, work->task);
}

/* ---- The layout */

static RiftLayoutField describe_field(const RiftLayoutPlan *plan, const RiftPlannedField *planned)
{
	RiftPlannedBlock block = planned->block ? plan->blocks[planned->block->index] : (RiftPlannedBlock){0};
	RiftDataType type = planned->field ? rift_stored_type(planned->field) : RIFT_DATA_NONE;
	return (RiftLayoutField){.first_field = (uint16_t)block.first,
	                         .field_count = (uint16_t)block.count,
	                         .type = (uint8_t)(planned->block ? RIFT_DATA_BLOCK : type),
	                         .flags = planned->flags};
}

/* Appends their shape and their record, and gives their hash. */
static uint64_t write_defaults(const Encoding *work, RiftLayoutHeader *header, RiftLayoutField *fields, RiftBuffer *out)
{
	RiftCellWriter cells = {.plan = work->plan, .task = work->task, .arena = work->plan->arena};
	size_t shape_at = out->size;
	uint64_t hash = 0;
	rift_cells_begin(&cells);
	for (uint32_t i = 0; i < header->field_count; i++)
	{
		const RiftField *field = work->plan->fields.items[i].field;
		if (!field || field->defaults.count == 0)
			continue;
		size_t at = rift_cells_reserve(&cells, sizeof(RiftCell));
		fields[i].default_at = (uint32_t)(shape_at + at);
		hash += rift_write_default(&cells, (RiftCellPlace){at, at, i, 1});
	}
	rift_append_bytes(out, cells.shape.data, cells.shape.size);
	header->defaults_at = (uint32_t)out->size;
	rift_cells_finish(&cells, RIFT_STR(""), shape_at, out);
	return hash;
}

static void write_layout(const Encoding *work)
{
	const RiftLayoutPlan *plan = work->plan;
	size_t count = plan->fields.count;
	RiftLayoutHeader header = {.field_count = (uint32_t)count};
	RiftLayoutField *fields = RIFT_NEW(plan->arena, RiftLayoutField, count);
	for (size_t i = 0; i < count; i++)
		fields[i] = describe_field(plan, &plan->fields.items[i]);
	RiftBuffer out = {.arena = plan->arena};
	rift_append_room(&out, sizeof header + count * sizeof *fields);
	uint64_t hash = write_defaults(work, &header, fields, &out);

	RiftTable names = {0};
	for (size_t i = 0; i < count; i++)
	{
		RiftStr name = plan->fields.items[i].name;
		fields[i].name_at = (uint32_t)rift_table_add(plan->arena, &names, name, out.size);
		if (fields[i].name_at == out.size)
			rift_append_format(&out, "%.*s%c", RIFT_STR_ARG(name), '\0');
	}
	memcpy(out.data, &header, sizeof header);
	memcpy(out.data + sizeof header, fields, count * sizeof *fields);
	rift_section_begin(work->writer, RIFT_SECTION_LAYOUT, 0);
	rift_section_append(work->writer, out.data, out.size);
	rift_section_end(work->writer, work->bears_on_play ? hash : 0);
}

static bool plan_layout(RiftLayoutPlan *plan, Sources sources, RiftTask *task)
{
	for (size_t i = 0; i < sources.count; i++)
		rift_layout_add_kind(plan, sources.items[i].block);
	for (size_t i = 0; i < plan->fields.count; i++)
		if (plan->fields.items[i].name.size > RIFT_MAX_NAME_SIZE)
			return report_limit(task, "a field of the game's schema has a name of more than 255 bytes");
	return plan->fields.count <= RIFT_MAX_FIELDS ||
	       report_limit(task, "the game's schema has more than 65,535 fields that the project's definitions can hold");
}

static bool write_records(RiftBundleWriter *writer, const RiftLayoutPlan *plan, Sources sources,
                          size_t definition_count, RiftTask *task)
{
	Encoding work = {writer, plan, task, .batch_count = task->jobs * BATCHES_PER_JOB};
	work.batches = RIFT_NEW(plan->arena, Batch, work.batch_count);
	for (Batch *batch = work.batches; batch < work.batches + work.batch_count; batch++)
	{
		batch->records.arena = batch->shapes.arena = &batch->arena;
		batch->cells = (RiftCellWriter){.plan = plan, .task = task, .arena = &batch->arena};
	}
	bool is_written = write_catalog(&work, RIFT_SECTION_DEFINITIONS, "definitions", sources.items, definition_count) &&
	                  write_catalog(&work, RIFT_SECTION_PATCHES, "patches", sources.items + definition_count,
	                                sources.count - definition_count) &&
	                  write_shapes(writer, &work.shapes, task);
	if (is_written)
		write_layout(&work);
	for (size_t i = 0; i < work.batch_count; i++)
		rift_arena_free(&work.batches[i].arena);
	return is_written && !rift_task_failed(task);
}

bool rift_write_definitions(RiftBundleWriter *writer, const RiftItems *items, RiftTask *task)
{
	if (items->items.count + items->patches.count == 0)
		return true;
	RiftArena arena = {0};
	Sources sources = list_sources(&arena, items);
	RiftLayoutPlan plan = rift_layout_plan(&arena, items->schema);
	bool is_written = plan_layout(&plan, sources, task) && write_machines(writer, &arena, sources, task) &&
	                  write_records(writer, &plan, sources, items->items.count, task);
	rift_arena_free(&arena);
	return is_written;
}
