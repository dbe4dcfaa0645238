/* Compressing a map's models. */
#include "base/workers.h"
#include "bundle/map/draft.h"

#include <meshoptimizer.h>

/* Models are compressed in parallel a wave at a time, and each wave is written before the next starts. */
#define WAVE_VERTICES (1u << 20)

/* One attribute of a model on its way to integers. */
typedef struct Values
{
	double *numbers;
	size_t width;
	RiftMapCoding coding;
} Values;

typedef struct Wave
{
	const RiftMapModel *models;
	RiftMapModelRecord *records;
	RiftStr *data;
	RiftWorkerArenas *workers;
} Wave;

static void move_into_cell(Values *values, size_t count, RiftAttribute attribute, const RiftMapModel *model)
{
	RiftMatrix matrix = rift_matrix_in_cell(model->world, model->cell);
	bool is_mirrored = rift_matrix_determinant(&matrix) < 0;
	matrix = attribute == RIFT_NORMAL ? rift_matrix_for_normals(&matrix) : matrix;
	for (double *v = values->numbers; v < values->numbers + count * values->width; v += values->width)
	{
		RiftVec3 moved = rift_matrix_direction(&matrix, (RiftVec3){v[0], v[1], v[2]});
		moved = attribute == RIFT_POSITION ? rift_vec3_add(moved, matrix.origin) : rift_vec3_normalize(moved);
		v[0] = moved.x;
		v[1] = moved.y;
		v[2] = moved.z;
		if (attribute == RIFT_TANGENT && is_mirrored)
			v[3] = -v[3];
	}
}

static double power_of_two_above(double value)
{
	int exponent;
	frexp(value, &exponent);
	return ldexp(1, exponent);
}

/*
 * A model that is placed many times may be scaled by any amount, so it keeps its positions as exact as floats are, and
 * finer normals. UVs hold to an eighth of a texel of a 4,096 texture.
 */
static double wanted_step(RiftAttribute attribute, bool is_in_cell, double extent)
{
	if (attribute == RIFT_POSITION)
		return is_in_cell ? RIFT_MAP_LATTICE : power_of_two_above(extent) * 0x1p-26;
	if (attribute == RIFT_NORMAL || attribute == RIFT_TANGENT)
		return is_in_cell ? 1.0 / 127 : 0x1p-12;
	return attribute < RIFT_COLOUR ? RIFT_MIN(power_of_two_above(extent), 1) * 0x1p-14 : 1.0 / 65535;
}

/* To the nearest whole number, ties to even, as rift_map_snap rounds. */
static double whole(double value)
{
	return rift_map_snap(value * RIFT_MAP_LATTICE) / RIFT_MAP_LATTICE;
}

static void choose_coding(Values *values, size_t count, RiftAttribute attribute, bool is_in_cell)
{
	double least[4] = {0}, extent = 0, magnitude = 0;
	for (size_t part = 0; part < values->width; part++)
	{
		double min = HUGE_VAL, max = -HUGE_VAL;
		for (double *v = values->numbers + part; v < values->numbers + count * values->width; v += values->width)
		{
			*v = rift_stored_value(*v);
			min = RIFT_MIN(min, *v);
			max = RIFT_MAX(max, *v);
		}
		least[part] = min;
		extent = RIFT_MAX(extent, max - min);
		magnitude = RIFT_MAX(magnitude, RIFT_MAX(-min, max));
	}
	double step = wanted_step(attribute, is_in_cell, extent > 0 ? extent : magnitude);
	while (extent > step * 0x1p31 || magnitude > step * 0x1p48)
		step *= 2;
	values->coding = (RiftMapCoding){.step = step, .size = extent / step < 254.5 ? 1 : extent / step < 65534.5 ? 2 : 4};
	for (size_t part = 0; part < values->width; part++)
		values->coding.base[part] = whole(least[part] / step);
}

static Values prepare_values(const RiftMapModel *model, RiftAttribute attribute, RiftArena *scratch)
{
	size_t count = model->part->vertex_count;
	Values values = {.width = rift_attribute_width(attribute)};
	values.numbers = rift_alloc_raw(scratch, count, values.width * sizeof(double));
	for (size_t i = 0; i < count * values.width; i++)
		values.numbers[i] = model->part->attributes[attribute][i];
	if (model->world && attribute <= RIFT_TANGENT)
		move_into_cell(&values, count, attribute, model);
	choose_coding(&values, count, attribute, model->world != NULL);
	return values;
}

static void pack_values(const Values *values, size_t count, unsigned char *packed, size_t stride)
{
	const RiftMapCoding *coding = &values->coding;
	for (size_t vertex = 0; vertex < count; vertex++)
		for (size_t part = 0; part < values->width; part++)
		{
			double number = values->numbers[vertex * values->width + part];
			uint32_t integer = (uint32_t)(whole(number / coding->step) - coding->base[part]);
			for (size_t byte = 0; byte < coding->size; byte++)
				packed[vertex * stride + part * coding->size + byte] = (unsigned char)(integer >> 8 * byte);
		}
}

/* Appends the codings and the vertex stream, and gives the stream's size. */
static uint32_t encode_vertices(const RiftMapModel *model, RiftBuffer *out, RiftArena *scratch)
{
	Values values[RIFT_ATTRIBUTE_COUNT];
	size_t count = model->part->vertex_count, stored = 0, stride = 0;
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (model->attributes >> attribute & 1)
		{
			values[stored] = prepare_values(model, attribute, scratch);
			rift_append_bytes(out, &values[stored].coding, sizeof(RiftMapCoding));
			stride += values[stored].width * (size_t)values[stored].coding.size;
			stored++;
		}
	stride = (stride + 3) / 4 * 4;
	unsigned char *packed = rift_alloc(scratch, count, stride);
	for (size_t i = 0, offset = 0; i < stored; offset += values[i].width * (size_t)values[i].coding.size, i++)
		pack_values(&values[i], count, packed + offset, stride);
	size_t bound = meshopt_encodeVertexBufferBound(count, stride);
	size_t size = meshopt_encodeVertexBuffer((void *)rift_append_room(out, bound), bound, packed, count, stride);
	out->size -= bound - size;
	return (uint32_t)size;
}

static uint32_t encode_indices(const RiftMapModel *model, RiftBuffer *out, RiftArena *scratch)
{
	const RiftPart *part = model->part;
	size_t second = model->world && rift_matrix_determinant(model->world) < 0 ? 2 : 1;
	unsigned *indices = RIFT_NEW_RAW(scratch, unsigned, part->index_count);
	for (size_t i = 0; i < part->index_count; i += 3)
	{
		indices[i] = part->indices[i];
		indices[i + 1] = part->indices[i + second];
		indices[i + 2] = part->indices[i + 3 - second];
	}
	size_t bound = meshopt_encodeIndexBufferBound(part->index_count, part->vertex_count);
	size_t size = meshopt_encodeIndexBuffer((void *)rift_append_room(out, bound), bound, indices, part->index_count);
	out->size -= bound - size;
	return (uint32_t)size;
}

static void encode_model(void *context, size_t index, size_t worker)
{
	Wave *wave = context;
	const RiftMapModel *model = &wave->models[index];
	RiftArena *scratch = &wave->workers[worker].scratch;
	RiftBuffer out = {.arena = scratch};
	RiftMapModelRecord *record = &wave->records[index];
	*record = (RiftMapModelRecord){.material = model->part->material,
	                               .attributes = model->attributes,
	                               .vertex_count = model->part->vertex_count,
	                               .index_count = model->part->index_count};
	record->vertex_bytes = encode_vertices(model, &out, scratch);
	record->index_bytes = encode_indices(model, &out, scratch);
	wave->data[index] = rift_str_copy(&wave->workers[worker].kept, (RiftStr){out.data, out.size});
	rift_arena_reset(scratch);
}

static void write_wave(RiftBundleWriter *writer, Wave *wave, size_t count, size_t jobs)
{
	rift_parallel_for(jobs, count, encode_model, wave);
	for (size_t i = 0; i < count; i++)
	{
		wave->records[i].at = rift_section_align(writer, _Alignof(RiftMapCoding));
		rift_section_append(writer, wave->data[i].data, wave->data[i].size);
	}
	for (size_t worker = 0; worker < jobs; worker++)
		rift_arena_reset(&wave->workers[worker].kept);
}

void rift_write_models(RiftMapDraft *draft, size_t jobs)
{
	/* Every release of the library decodes these, and its defaults differ from one to the next. */
	meshopt_encodeVertexVersion(0);
	meshopt_encodeIndexVersion(1);
	const RiftMapModels *models = &draft->models;
	RiftArena *arena = &draft->arena;
	size_t count = models->list.count;
	RiftMapModelRecord *records = RIFT_NEW_RAW(arena, RiftMapModelRecord, count);
	RiftStr *data = RIFT_NEW_RAW(arena, RiftStr, count);
	RiftWorkerArenas *workers = RIFT_NEW(arena, RiftWorkerArenas, jobs);
	for (size_t first = 0, end = 0; first < count; first = end)
	{
		for (size_t vertices = 0; end < count && vertices < WAVE_VERTICES; end++)
			vertices += models->list.items[end].part->vertex_count;
		Wave wave = {models->list.items + first, records + first, data + first, workers};
		write_wave(draft->writer, &wave, end - first, jobs);
	}
	rift_workers_end(workers, jobs, arena);
	draft->header.models = rift_draft_array(draft, records, count, sizeof *records);
}
