#include "bake/merge.h"

#include "geom/lanes.h"

typedef uint16_t IndexLanes __attribute__((vector_size(16)));

/* A matrix's columns. A vertex is one vector, whose fourth lane is written over by the vertex after it. */
typedef struct Columns
{
	RiftLanes x, y, z;
} Columns;

typedef struct Extent
{
	RiftLanes low, high;
} Extent;

static Columns columns_of(const RiftMatrix *m, double factor)
{
	return (Columns){rift_lanes_of(rift_vec3_scale(m->x, factor)), rift_lanes_of(rift_vec3_scale(m->y, factor)),
	                 rift_lanes_of(rift_vec3_scale(m->z, factor))};
}

static inline RiftLanes turn(Columns m, const float *xyz)
{
	RiftLanes v;
	memcpy(&v, xyz, sizeof v);
	return m.x * rift_lanes(v[0]) + m.y * rift_lanes(v[1]) + m.z * rift_lanes(v[2]);
}

static inline void store(float *out, RiftLanes v)
{
	memcpy(out, &v, sizeof v);
}

static inline Extent store_position(float *out, RiftLanes position, Extent extent)
{
	store(out, position);
	return (Extent){rift_lanes_min(extent.low, position), rift_lanes_max(extent.high, position)};
}

static Extent place_in_floats(const RiftPart *part, const RiftMatrix *local, float *out, Extent extent)
{
	Columns m = columns_of(local, 1);
	RiftLanes origin = rift_lanes_of(local->origin);
	const float *in = part->attributes[RIFT_POSITION];
	for (size_t i = 0, end = 3 * (size_t)part->vertex_count; i < end; i += 3)
		extent = store_position(out + i, turn(m, in + i) + origin, extent);
	return extent;
}

static Extent place_in_doubles(const RiftPart *part, RiftMatrix local, float *out, Extent extent)
{
	const float *in = part->attributes[RIFT_POSITION];
	for (size_t i = 0, end = 3 * (size_t)part->vertex_count; i < end; i += 3)
		extent = store_position(out + i, rift_lanes_of(rift_matrix_point(&local, rift_vec3_load(in + i))), extent);
	return extent;
}

/* Floats are exact enough while every term is small, which a vast mesh or a pivot far from its mesh spoils. */
static bool fits_floats(const RiftMatrix *local, RiftBounds bounds, double cell_size)
{
	RiftVec3 reach = rift_bounds_reach(bounds, local);
	double limit = RIFT_MIN(48 + cell_size / 2, 512);
	return reach.x < limit && reach.y < limit && reach.z < limit;
}

RiftBounds rift_merge_positions(const RiftBake *bake, const RiftBatch *batch, float *out)
{
	Extent extent = {rift_lanes(HUGE_VALF), rift_lanes(-HUGE_VALF)};
	for (const RiftPiece *piece = batch->pieces; piece < batch->pieces + batch->piece_count; piece++)
	{
		const RiftObject *object = &bake->objects.items[piece->object];
		RiftMatrix local = *object->world;
		local.origin = rift_vec3_sub(local.origin, bake->cells.items[batch->cell].origin);
		float *first = out + 3 * (size_t)piece->first_vertex;
		extent = fits_floats(&local, object->mesh->bounds, bake->grid.cell_size)
		             ? place_in_floats(piece->part, &local, first, extent)
		             : place_in_doubles(piece->part, local, first, extent);
	}
	return (RiftBounds){{extent.low[0], extent.low[1], extent.low[2]},
	                    {extent.high[0], extent.high[1], extent.high[2]}};
}

/* Whether it changes every length by the same factor, whose square is `squared`. */
static bool is_even(const RiftMatrix *m, double squared)
{
	double stray = 3 * squared - rift_vec3_dot(m->x, m->x) - rift_vec3_dot(m->y, m->y) - rift_vec3_dot(m->z, m->z) +
	               fabs(rift_vec3_dot(m->x, m->y)) + fabs(rift_vec3_dot(m->y, m->z)) + fabs(rift_vec3_dot(m->z, m->x));
	return stray < 1e-5 * squared;
}

static void turn_evenly(Columns m, const float *in, size_t count, size_t width, float *out)
{
	for (size_t i = 0; i < count * width; i += width)
		store(out + i, turn(m, in + i));
}

static inline RiftLanes squared_lengths(RiftLanes a, RiftLanes b, RiftLanes c, RiftLanes d)
{
	a *= a, b *= b, c *= c, d *= d;
	RiftLanes ab = (RiftLanes){a[0], b[0], a[1], b[1]} + (RiftLanes){a[2], b[2], a[3], b[3]};
	RiftLanes cd = (RiftLanes){c[0], d[0], c[1], d[1]} + (RiftLanes){c[2], d[2], c[3], d[3]};
	return (RiftLanes){ab[0], ab[1], cd[0], cd[1]} + (RiftLanes){ab[2], ab[3], cd[2], cd[3]};
}

/* Four at a time, to share the square root and the division. */
static void turn_and_normalize(Columns m, const float *in, size_t count, size_t width, float *out)
{
	/* A scale of zero flattens some directions to nothing. This makes them point up, and is lost on all others. */
	const RiftLanes nudge = {0, 1e-18f, 0, 0};
	for (size_t i = 0; i < count * width; i += 4 * width)
	{
		RiftLanes a = turn(m, in + i) + nudge, b = turn(m, in + i + width) + nudge;
		RiftLanes c = turn(m, in + i + 2 * width) + nudge, d = turn(m, in + i + 3 * width) + nudge;
		RiftLanes squared = squared_lengths(a, b, c, d);
		RiftLanes factors = 1 / (RiftLanes){sqrtf(squared[0]), sqrtf(squared[1]), sqrtf(squared[2]), sqrtf(squared[3])};
		store(out + i, a * rift_lanes(factors[0]));
		store(out + i + width, b * rift_lanes(factors[1]));
		store(out + i + 2 * width, c * rift_lanes(factors[2]));
		store(out + i + 3 * width, d * rift_lanes(factors[3]));
	}
}

static void turn_directions(RiftMatrix m, const float *in, size_t count, size_t width, float *out)
{
	double squared = RIFT_MAX(rift_vec3_dot(m.x, m.x), RIFT_MAX(rift_vec3_dot(m.y, m.y), rift_vec3_dot(m.z, m.z)));
	Columns columns = columns_of(&m, squared > 1e-290 ? 1 / sqrt(squared) : 0);
	if (squared > 1e-290 && is_even(&m, squared))
		turn_evenly(columns, in, count, width, out);
	else
		turn_and_normalize(columns, in, count, width, out);
}

static void turn_tangents(const RiftMatrix *world, const float *in, size_t count, float *out)
{
	float hand = rift_matrix_determinant(world) < 0 ? -1 : 1;
	turn_directions(*world, in, count, 4, out);
	for (size_t i = 3; i < 4 * count; i += 4)
		out[i] = hand * in[i];
}

static void fill(float *out, size_t count, float value)
{
	for (size_t i = 0; i < count; i++)
		out[i] = value;
}

void rift_merge_attribute(const RiftBake *bake, const RiftBatch *batch, RiftAttribute attribute, float *out)
{
	size_t width = rift_attribute_width(attribute);
	for (const RiftPiece *piece = batch->pieces; piece < batch->pieces + batch->piece_count; piece++)
	{
		const RiftMatrix *world = bake->objects.items[piece->object].world;
		const float *in = piece->part->attributes[attribute];
		size_t count = piece->part->vertex_count;
		float *first = out + width * piece->first_vertex;
		if (!in)
			fill(first, count * width, attribute >= RIFT_COLOUR ? 1 : 0);
		else if (attribute == RIFT_NORMAL)
			turn_directions(rift_matrix_for_normals(world), in, count, width, first);
		else if (attribute == RIFT_TANGENT)
			turn_tangents(world, in, count, first);
		else
			memcpy(first, in, count * width * sizeof(float));
	}
}

static void shift_turned_over(const uint16_t *in, size_t count, uint16_t shift, uint16_t *out)
{
	for (size_t i = 0; i < count; i += 3)
	{
		out[i] = (uint16_t)(in[i] + shift);
		out[i + 1] = (uint16_t)(in[i + 2] + shift);
		out[i + 2] = (uint16_t)(in[i + 1] + shift);
	}
}

static void shift_indices(const uint16_t *in, size_t count, uint16_t shift, uint16_t *out)
{
	IndexLanes lanes;
	for (size_t i = 0; i < count; i += sizeof lanes / sizeof *in)
	{
		memcpy(&lanes, in + i, sizeof lanes);
		lanes += shift;
		memcpy(out + i, &lanes, sizeof lanes);
	}
}

void rift_merge_indices(const RiftBake *bake, const RiftBatch *batch, uint16_t *out)
{
	for (const RiftPiece *piece = batch->pieces; piece < batch->pieces + batch->piece_count; piece++)
	{
		bool is_mirrored = rift_matrix_determinant(bake->objects.items[piece->object].world) < 0;
		(is_mirrored ? shift_turned_over : shift_indices)(piece->part->indices, piece->part->index_count,
		                                                  (uint16_t)piece->first_vertex, out + piece->first_index);
	}
}
