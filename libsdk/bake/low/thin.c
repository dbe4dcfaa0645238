/* Each part is thinned by itself. Its vertices are split at every seam, so a seam is a border like any other. */
#include "bake/low/thin.h"

#include "bake/low/sets.h"
#include "base/jobs.h"

#define DENSE_TRIANGLES 20000
/* How far one removal may move the surface, in metres. */
#define TOLERANCE 0.004
/* Every face around a vertex, before and after, lies within the angle of this cosine of their mean. */
#define LEAST_AGREEMENT 0.8
#define LIKE_CHANNELS 0.03f
#define LARGEST_FAN 16
/* Passes go on while each removes one face in this many. */
#define SLOW_PASS 8

typedef struct Thinner
{
	RiftVec3 *positions;
	const float *colours;
	/* Three for each face. A face that is gone has RIFT_NO_INDEX as its first. */
	uint32_t *corners;
	size_t vertex_count, face_count;
	/* For each vertex: whether it has gained faces in this pass, and whether it has stayed since its faces last
	 * changed. */
	bool *has_grown, *is_settled;
} Thinner;

/* The faces around a vertex, each by its corner there and the two other vertices. */
typedef struct Fan
{
	uint32_t corners[LARGEST_FAN], from[LARGEST_FAN], to[LARGEST_FAN];
	/* Those vertices, measured from this one. */
	RiftVec3 from_offsets[LARGEST_FAN], to_offsets[LARGEST_FAN];
	size_t count;
	RiftVec3 normal;
} Fan;

/* False unless the faces close around the vertex, so that each neighbour starts one and ends one. */
static bool gather_fan(const Thinner *thinner, RiftGroups groups, uint32_t vertex, Fan *fan)
{
	uint64_t balance = 0, square_balance = 0;
	fan->count = 0;
	for (uint32_t i = groups.starts[vertex]; i < groups.starts[vertex + 1]; i++)
	{
		uint32_t corner = groups.members[i], k = corner % 3;
		const uint32_t *face = thinner->corners + corner - k;
		if (face[0] == RIFT_NO_INDEX)
			continue;
		if (fan->count == LARGEST_FAN)
			return false;
		uint64_t from = fan->from[fan->count] = face[k == 2 ? 0 : k + 1],
		         to = fan->to[fan->count] = face[k ? k - 1 : 2];
		fan->corners[fan->count++] = corner;
		balance += from - to;
		square_balance += from * from - to * to;
	}
	return fan->count >= 3 && !balance && !square_balance;
}

/* A face that is no wider than the tolerance shows the scanner's noise more than any slope, and need only face outward.
 */
static bool agrees(const Fan *fan, RiftVec3 normal, RiftVec3 side, RiftVec3 other_side)
{
	double along = rift_vec3_dot(normal, fan->normal), size = rift_vec3_dot(normal, normal);
	return along > 0 &&
	       (along * along > LEAST_AGREEMENT * LEAST_AGREEMENT * size ||
	        size < TOLERANCE * TOLERANCE * RIFT_MAX(rift_vec3_dot(side, side), rift_vec3_dot(other_side, other_side)));
}

/* False at a crease or a tip. */
static bool measure_fan(const Thinner *thinner, uint32_t vertex, Fan *fan)
{
	RiftVec3 normals[LARGEST_FAN], sum = {0};
	for (size_t i = 0; i < fan->count; i++)
	{
		fan->from_offsets[i] = rift_vec3_sub(thinner->positions[fan->from[i]], thinner->positions[vertex]);
		fan->to_offsets[i] = rift_vec3_sub(thinner->positions[fan->to[i]], thinner->positions[vertex]);
		normals[i] = rift_vec3_cross(fan->from_offsets[i], fan->to_offsets[i]);
		sum = rift_vec3_add(sum, normals[i]);
	}
	fan->normal = rift_vec3_normalize(sum);
	for (size_t i = 0; i < fan->count; i++)
		if (!agrees(fan, normals[i], fan->from_offsets[i], fan->to_offsets[i]))
			return false;
	return true;
}

static bool is_one_colour(const float *colours, size_t vertex, const Fan *fan)
{
	for (size_t i = 0; colours && i < fan->count; i++)
		for (size_t channel = 0; channel < 4; channel++)
			if (fabsf(colours[4 * vertex + channel] - colours[4 * (size_t)fan->from[i] + channel]) > LIKE_CHANNELS)
				return false;
	return true;
}

/* Whether the faces, hung on that neighbour, keep their facing and sweep no more room than a tent as high as the
 * tolerance. */
static bool can_move_to(const Fan *fan, size_t neighbour)
{
	RiftVec3 apex = fan->from_offsets[neighbour];
	double swept = 0, area = 0;
	for (size_t i = 0; i < fan->count; i++)
	{
		if (fan->from[i] == fan->from[neighbour] || fan->to[i] == fan->from[neighbour])
			continue;
		RiftVec3 from = rift_vec3_sub(fan->from_offsets[i], apex), to = rift_vec3_sub(fan->to_offsets[i], apex);
		RiftVec3 normal = rift_vec3_cross(from, to);
		if (!agrees(fan, normal, from, to))
			return false;
		swept += fabs(rift_vec3_dot(normal, apex));
		area += rift_vec3_dot(normal, fan->normal);
	}
	return swept <= TOLERANCE * area;
}

/* The nearest is tried first, which keeps the faces well shaped. Gives RIFT_NO_INDEX if none will do. */
static uint32_t choose_neighbour(const Fan *fan)
{
	size_t nearest = 0;
	double least = HUGE_VAL;
	for (size_t i = 0; i < fan->count; i++)
	{
		double distance = rift_vec3_dot(fan->from_offsets[i], fan->from_offsets[i]);
		nearest = distance < least ? i : nearest;
		least = RIFT_MIN(distance, least);
	}
	if (can_move_to(fan, nearest))
		return fan->from[nearest];
	for (size_t i = 0; i < fan->count; i++)
		if (i != nearest && can_move_to(fan, i))
			return fan->from[i];
	return RIFT_NO_INDEX;
}

static void try_vertex(Thinner *thinner, RiftGroups groups, uint32_t vertex)
{
	Fan fan;
	thinner->is_settled[vertex] = true;
	if (!gather_fan(thinner, groups, vertex, &fan) || !is_one_colour(thinner->colours, vertex, &fan) ||
	    !measure_fan(thinner, vertex, &fan))
		return;
	uint32_t target = choose_neighbour(&fan);
	if (target == RIFT_NO_INDEX)
		return;
	thinner->has_grown[target] = true;
	for (size_t i = 0; i < fan.count; i++)
	{
		thinner->is_settled[fan.from[i]] = false;
		if (fan.from[i] == target || fan.to[i] == target)
			thinner->corners[fan.corners[i] - fan.corners[i] % 3] = RIFT_NO_INDEX;
		else
			thinner->corners[fan.corners[i]] = target;
	}
}

static void run_pass(Thinner *thinner)
{
	RiftArena scratch = {0};
	RiftGroups groups = rift_groups_make(thinner->corners, 3 * thinner->face_count, thinner->vertex_count, &scratch);
	memset(thinner->has_grown, 0, thinner->vertex_count);
	for (uint32_t vertex = 0; vertex < thinner->vertex_count; vertex++)
		if (!thinner->is_settled[vertex] && !thinner->has_grown[vertex])
			try_vertex(thinner, groups, vertex);
	size_t kept = 0;
	for (size_t face = 0; face < thinner->face_count; face++)
	{
		memmove(thinner->corners + 3 * kept, thinner->corners + 3 * face, 3 * sizeof(uint32_t));
		kept += thinner->corners[3 * kept] != RIFT_NO_INDEX;
	}
	thinner->face_count = kept;
	rift_arena_free(&scratch);
}

/* What is left of a part. */
typedef struct Remains
{
	uint32_t *corners;
	size_t face_count;
} Remains;

typedef struct Thinning
{
	const RiftMesh *mesh;
	RiftVec3 scale;
	Remains *parts;
} Thinning;

static void thin_part(void *context, size_t index, size_t worker)
{
	(void)worker;
	const Thinning *thinning = context;
	const RiftPart *part = &thinning->mesh->parts[index];
	RiftArena scratch = {0};
	Thinner thinner = {.positions = RIFT_NEW_RAW(&scratch, RiftVec3, part->vertex_count),
	                   .colours = part->attributes[RIFT_COLOUR],
	                   .corners = thinning->parts[index].corners,
	                   .vertex_count = part->vertex_count,
	                   .face_count = part->index_count / 3,
	                   .has_grown = RIFT_NEW_RAW(&scratch, bool, part->vertex_count),
	                   .is_settled = RIFT_NEW(&scratch, bool, part->vertex_count)};
	RiftVec3 scale = thinning->scale;
	for (size_t i = 0; i < part->vertex_count; i++)
	{
		RiftVec3 point = rift_vec3_load(part->attributes[RIFT_POSITION] + 3 * i);
		thinner.positions[i] = (RiftVec3){point.x * scale.x, point.y * scale.y, point.z * scale.z};
	}
	for (size_t i = 0; i < part->index_count; i++)
		thinner.corners[i] = part->indices[i];
	size_t before;
	do
	{
		before = thinner.face_count;
		run_pass(&thinner);
	} while (SLOW_PASS * (before - thinner.face_count) > before);
	thinning->parts[index].face_count = thinner.face_count;
	rift_arena_free(&scratch);
}

static bool are_alike(const RiftPart *a, const RiftPart *b)
{
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (!a->attributes[attribute] != !b->attributes[attribute])
			return false;
	return a->material == b->material;
}

static void append_part(RiftPrimitive *joined, const RiftPart *part, Remains remains)
{
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
	{
		size_t width = rift_attribute_width(attribute);
		if (joined->attributes[attribute])
			memcpy(joined->attributes[attribute] + width * joined->vertex_count, part->attributes[attribute],
			       width * part->vertex_count * sizeof(float));
	}
	for (size_t i = 0; i < 3 * remains.face_count; i++)
		joined->indices[joined->index_count++] = remains.corners[i] + (uint32_t)joined->vertex_count;
	joined->vertex_count += part->vertex_count;
}

/* Takes the parts from `*next` that may have been one primitive, and were split only for their size. */
static RiftPrimitive join_parts(const Thinning *thinning, size_t *next, RiftArena *arena)
{
	const RiftPart *parts = thinning->mesh->parts;
	size_t first = *next, vertex_count = 0, face_count = 0;
	for (; *next < thinning->mesh->part_count && are_alike(&parts[first], &parts[*next]); ++*next)
	{
		vertex_count += parts[*next].vertex_count;
		face_count += thinning->parts[*next].face_count;
	}
	RiftPrimitive joined = rift_primitive_like(&parts[first], vertex_count, 3 * face_count, arena);
	for (size_t i = first; i < *next; i++)
		append_part(&joined, &parts[i], thinning->parts[i]);
	return joined;
}

static const RiftMesh *thin_parts(const RiftMesh *mesh, RiftVec3 scale, size_t jobs, RiftArena *arena)
{
	RiftArena scratch = {0};
	Thinning thinning = {mesh, scale, RIFT_NEW(&scratch, Remains, mesh->part_count)};
	for (size_t i = 0; i < mesh->part_count; i++)
		thinning.parts[i].corners = RIFT_NEW_RAW(&scratch, uint32_t, mesh->parts[i].index_count);
	rift_parallel_for(jobs, mesh->part_count, thin_part, &thinning);
	uint64_t face_count = 0;
	for (size_t i = 0; i < mesh->part_count; i++)
		face_count += thinning.parts[i].face_count;
	if (SLOW_PASS * (mesh->triangle_count - face_count) > mesh->triangle_count)
	{
		RIFT_ARRAY(RiftPrimitive) joined = {0};
		for (size_t next = 0; next < mesh->part_count;)
			RIFT_PUSH(&scratch, &joined, join_parts(&thinning, &next, &scratch));
		RiftMesh thinned = rift_prepare_mesh(mesh->name, joined.items, joined.count, arena, &scratch);
		mesh = rift_alloc_copy(arena, &thinned, 1, sizeof thinned);
	}
	rift_arena_free(&scratch);
	return mesh;
}

/* Where parts have been joined, their borders are thinned in a second round. */
const RiftMesh *rift_thin(const RiftMesh *mesh, RiftVec3 scale, size_t jobs, RiftArena *arena)
{
	const RiftMesh *thinned = mesh->triangle_count < DENSE_TRIANGLES ? mesh : thin_parts(mesh, scale, jobs, arena);
	return thinned->part_count < mesh->part_count ? thin_parts(thinned, scale, jobs, arena) : thinned;
}
