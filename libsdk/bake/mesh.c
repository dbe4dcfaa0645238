#include "bake/mesh.h"

#include "bake/weld.h"
#include "geom/lanes.h"

#include <meshoptimizer.h>

typedef RIFT_ARRAY(RiftPart) Parts;

static void *alloc_stream(RiftArena *arena, size_t size)
{
	char *stream = RIFT_NEW_RAW(arena, char, size + RIFT_STREAM_SLACK);
	memset(stream + size, 0, RIFT_STREAM_SLACK);
	return stream;
}

static RiftBounds bounds_of(const float *positions, size_t count)
{
	const float *last = positions + 3 * (count - 1);
	RiftLanes low = {last[0], last[1], last[2], 0}, high = low, point;
	for (const float *at = positions; at < last; at += 3)
	{
		memcpy(&point, at, sizeof point);
		low = rift_lanes_min(low, point);
		high = rift_lanes_max(high, point);
	}
	return (RiftBounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/* Points every index at the first of the vertices that are equal in all they have. */
static void weld(RiftPrimitive *primitive)
{
	RiftArena scratch = {0};
	RiftWeldStream streams[RIFT_ATTRIBUTE_COUNT];
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		streams[attribute] = (RiftWeldStream){primitive->attributes[attribute], rift_attribute_width(attribute)};
	const uint32_t *firsts = rift_weld(streams, RIFT_ATTRIBUTE_COUNT, primitive->vertex_count, &scratch);
	for (size_t i = 0; i < primitive->index_count; i++)
		primitive->indices[i] = firsts[primitive->indices[i]];
	rift_arena_free(&scratch);
}

static bool coincide(const float *a, const float *b)
{
	return (a[0] == b[0]) & (a[1] == b[1]) & (a[2] == b[2]);
}

static void drop_collapsed(RiftPrimitive *primitive)
{
	const float *positions = primitive->attributes[RIFT_POSITION];
	uint32_t *indices = primitive->indices;
	size_t kept = 0;
	for (size_t i = 0; i < primitive->index_count; i += 3)
	{
		size_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
		if (coincide(positions + 3 * a, positions + 3 * b) || coincide(positions + 3 * b, positions + 3 * c) ||
		    coincide(positions + 3 * c, positions + 3 * a))
			continue;
		indices[kept++] = (uint32_t)a;
		indices[kept++] = (uint32_t)b;
		indices[kept++] = (uint32_t)c;
	}
	primitive->index_count = kept;
}

/*
 * Flat-shaded art mostly comes in the best order already, and looking costs a small part of what ordering does. On a
 * large mesh, the order for a queue takes a third of the time and is within a twentieth on each model of a GPU.
 */
static void order_for_cache(RiftPrimitive *primitive)
{
	enum
	{
		CACHE_SIZE = 16,
		LARGE_TRIANGLES = 4000
	};
	uint32_t *indices = primitive->indices;
	size_t count = primitive->index_count, vertex_count = primitive->vertex_count;
	if (meshopt_analyzeVertexCache(indices, count, vertex_count, CACHE_SIZE, 0, 0).atvr <= 1.03f)
		return;
	if (count / 3 < LARGE_TRIANGLES)
		meshopt_optimizeVertexCache(indices, indices, count, vertex_count);
	else
		meshopt_optimizeVertexCacheFifo(indices, indices, count, vertex_count, CACHE_SIZE);
}

static void make_unit(float *direction)
{
	float squared = direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2];
	if (fabsf(squared - 1) < 1e-6f)
		return;
	RiftVec3 unit = rift_vec3_normalize(rift_vec3_load(direction));
	rift_vec3_store(direction, rift_vec3_dot(unit, unit) > 0 ? unit : (RiftVec3){0, 1, 0});
}

static inline void gather(float *out, const float *values, const uint32_t *vertices, size_t count, size_t width)
{
	for (size_t i = 0; i < count; i++)
		memcpy(out + i * width, values + vertices[i] * width, width * sizeof(float));
}

static const float *gather_attribute(const float *values, RiftAttribute attribute, const uint32_t *vertices,
                                     size_t count, RiftArena *arena)
{
	size_t width = rift_attribute_width(attribute);
	float *out = alloc_stream(arena, count * width * sizeof(float));
	/* A constant width makes each copy a move or two. */
	if (width == 2)
		gather(out, values, vertices, count, 2);
	else if (width == 3)
		gather(out, values, vertices, count, 3);
	else
		gather(out, values, vertices, count, 4);
	for (size_t i = 0; (attribute == RIFT_NORMAL || attribute == RIFT_TANGENT) && i < count; i++)
		make_unit(out + i * width);
	for (size_t i = 0; attribute == RIFT_TANGENT && i < count; i++)
		out[4 * i + 3] = out[4 * i + 3] < 0 ? -1 : 1;
	return out;
}

/* A part's vertices are numbered in the order of first use, which is also the best order to fetch them in. */
typedef struct Numbering
{
	/* For each of the primitive's vertices, its number in the part, or RIFT_MAX_VERTICES. */
	uint16_t *numbers;
	/* For each number, the primitive's vertex. */
	uint32_t *vertices;
	uint32_t count;
} Numbering;

/* Renumbers triangles in place until the part is full, and gives how many indices that was. */
static size_t number_triangles(Numbering *numbering, uint32_t *indices, size_t index_count)
{
	uint16_t *numbers = numbering->numbers;
	uint32_t count = 0;
	size_t at = 0;
	for (; at < index_count; at += 3)
	{
		uint32_t needed = count;
		for (size_t k = at; count + 3 > RIFT_MAX_VERTICES && k < at + 3; k++)
			needed += numbers[indices[k]] == RIFT_MAX_VERTICES;
		if (needed > RIFT_MAX_VERTICES)
			break;
		for (size_t k = at; k < at + 3; k++)
		{
			uint32_t vertex = indices[k], is_new = numbers[vertex] == RIFT_MAX_VERTICES;
			indices[k] = is_new ? count : numbers[vertex];
			numbers[vertex] = (uint16_t)indices[k];
			numbering->vertices[count] = vertex;
			count += is_new;
		}
	}
	numbering->count = count;
	return at;
}

static RiftPart make_part(const RiftPrimitive *primitive, const Numbering *numbering, const uint32_t *indices,
                          size_t index_count, RiftArena *arena)
{
	uint16_t *narrow = alloc_stream(arena, index_count * sizeof(uint16_t));
	for (size_t i = 0; i < index_count; i++)
		narrow[i] = (uint16_t)indices[i];
	RiftPart part = {primitive->material, numbering->count, (uint32_t)index_count, .indices = narrow};
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (primitive->attributes[attribute])
			part.attributes[attribute] = gather_attribute(primitive->attributes[attribute], attribute,
			                                              numbering->vertices, numbering->count, arena);
	return part;
}

static void split(RiftPrimitive *primitive, Parts *parts, RiftArena *arena, RiftArena *scratch)
{
	Numbering numbering = {
	    .numbers = RIFT_NEW_RAW(scratch, uint16_t, primitive->vertex_count),
	    .vertices = RIFT_NEW_RAW(scratch, uint32_t, RIFT_MIN(primitive->vertex_count, RIFT_MAX_VERTICES) + 1)};
	memset(numbering.numbers, UINT8_MAX, primitive->vertex_count * sizeof(uint16_t));
	for (size_t at = 0; at < primitive->index_count;)
	{
		for (size_t i = 0; i < numbering.count; i++)
			numbering.numbers[numbering.vertices[i]] = RIFT_MAX_VERTICES;
		size_t taken = number_triangles(&numbering, primitive->indices + at, primitive->index_count - at);
		RIFT_PUSH(scratch, parts, make_part(primitive, &numbering, primitive->indices + at, taken, arena));
		at += taken;
	}
}

RiftPrimitive rift_primitive_like(const RiftPart *part, size_t vertex_count, size_t index_count, RiftArena *arena)
{
	RiftPrimitive primitive = {.material = part->material, .indices = RIFT_NEW_RAW(arena, uint32_t, index_count)};
	for (RiftAttribute attribute = RIFT_POSITION; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (part->attributes[attribute])
			primitive.attributes[attribute] = RIFT_NEW_RAW(arena, float, vertex_count *rift_attribute_width(attribute));
	return primitive;
}

RiftMesh rift_prepare_mesh(RiftStr name, RiftPrimitive *primitives, size_t count, RiftArena *arena, RiftArena *scratch)
{
	Parts parts = {0};
	RiftBounds stored = RIFT_EMPTY_BOUNDS;
	for (RiftPrimitive *primitive = primitives; count--; primitive++)
	{
		if (primitive->vertex_count)
			stored =
			    rift_bounds_union(stored, bounds_of(primitive->attributes[RIFT_POSITION], primitive->vertex_count));
		drop_collapsed(primitive);
		if (!primitive->index_count)
			continue;
		weld(primitive);
		order_for_cache(primitive);
		split(primitive, &parts, arena, scratch);
	}
	RiftMesh mesh = {.name = name,
	                 .parts = rift_alloc_copy(arena, parts.items, parts.count, sizeof(RiftPart)),
	                 .part_count = (uint32_t)parts.count,
	                 .bounds = RIFT_EMPTY_BOUNDS,
	                 .centre = parts.count ? rift_bounds_centre(stored) : (RiftVec3){0}};
	for (const RiftPart *part = mesh.parts; part < mesh.parts + mesh.part_count; part++)
	{
		mesh.vertex_count += part->vertex_count;
		mesh.triangle_count += part->index_count / 3;
		mesh.bounds = rift_bounds_union(mesh.bounds, bounds_of(part->attributes[RIFT_POSITION], part->vertex_count));
	}
	return mesh;
}
