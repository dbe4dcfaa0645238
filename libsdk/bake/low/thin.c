/*
 * Each part is thinned by itself. Its vertices are split at every seam of texture or colour, so such a seam is a border
 * like any other.
 */
#include "bake/low/thin.h"

#include "bake/low/fan.h"
#include "bake/low/sets.h"
#include "bake/weld.h"
#include "base/jobs.h"

#define DENSE_TRIANGLES 1000
#define LIKE_CHANNELS 0.03f
/* Passes go on while each removes one face in this many. */
#define SLOW_PASS 8

typedef struct Thinner
{
	/* In metres from the mesh's middle. */
	RiftLanes *positions;
	const float *colours;
	/* Three for each face. A face that is gone has RIFT_NO_INDEX as its first. */
	uint32_t *corners;
	size_t vertex_count, face_count;
	/* For each vertex: whether it has gained faces in this pass, and whether it has stayed since its faces last
	 * changed. */
	bool *has_grown, *is_settled;
} Thinner;

/* False unless the faces close around the vertex, so that each neighbour starts one and ends one. */
static bool gather_fan(const Thinner *thinner, RiftGroups groups, uint32_t vertex, RiftFan *fan)
{
	uint64_t balance = 0, square_balance = 0;
	size_t count = 0;
	for (uint32_t i = groups.starts[vertex], end = groups.starts[vertex + 1]; i < end; i++)
	{
		if (count == RIFT_LARGEST_FAN)
			return false;
		uint32_t corner = groups.members[i], k = corner % 3;
		const uint32_t *face = thinner->corners + corner - k;
		uint64_t from = fan->from[count] = face[(k + 1) % 3], to = fan->to[count] = face[(k + 2) % 3];
		uint64_t lives = face[0] != RIFT_NO_INDEX;
		fan->corners[count] = corner;
		count += lives;
		balance += lives * (from - to);
		square_balance += lives * (from * from - to * to);
	}
	fan->vertex = vertex;
	fan->count = count;
	return count >= 3 && !balance && !square_balance;
}

static bool is_one_colour(const float *colours, const RiftFan *fan)
{
	for (size_t i = 0; colours && i < fan->count; i++)
		for (size_t channel = 0; channel < 4; channel++)
			if (fabsf(colours[4 * (size_t)fan->vertex + channel] - colours[4 * (size_t)fan->from[i] + channel]) >
			    LIKE_CHANNELS)
				return false;
	return true;
}

static void try_vertex(Thinner *thinner, RiftGroups groups, uint32_t vertex)
{
	RiftFan fan;
	thinner->is_settled[vertex] = true;
	if (!gather_fan(thinner, groups, vertex, &fan) || !is_one_colour(thinner->colours, &fan))
		return;
	uint32_t target = rift_fan_successor(&fan, thinner->positions);
	if (target == RIFT_NO_INDEX)
		return;
	thinner->has_grown[target] = true;
	for (size_t i = 0; i < fan.count; i++)
	{
		thinner->is_settled[fan.from[i]] = false;
		bool goes = (fan.from[i] == target) | (fan.to[i] == target);
		thinner->corners[fan.corners[i] - goes * (fan.corners[i] % 3)] = goes ? RIFT_NO_INDEX : target;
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

/* Vertices that differ only in their normals and tangents are one here, so that flat shading is no border. */
static const uint32_t *weld_creases(const RiftPart *part, RiftArena *arena)
{
	if (!part->attributes[RIFT_NORMAL])
		return rift_sets_make(part->vertex_count, arena);
	RiftWeldStream streams[RIFT_ATTRIBUTE_COUNT] = {0};
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (attribute != RIFT_NORMAL && attribute != RIFT_TANGENT)
			streams[attribute] = (RiftWeldStream){part->attributes[attribute], rift_attribute_width(attribute)};
	return rift_weld(streams, RIFT_ATTRIBUTE_COUNT, part->vertex_count, arena);
}

/* Of the vertices that were welded, each corner takes the one whose normal is nearest to its face's. */
static void restore_creases(Thinner *thinner, const RiftPart *part, const uint32_t *firsts, RiftVec3 scale,
                            RiftArena *arena)
{
	RiftGroups welded = rift_groups_make(firsts, part->vertex_count, part->vertex_count, arena);
	for (uint32_t *face = thinner->corners; face < thinner->corners + 3 * thinner->face_count; face += 3)
	{
		const RiftLanes *at = thinner->positions;
		RiftVec3 normal =
		    rift_vec3_cross(rift_lanes_vector(at[face[1]] - at[face[0]]), rift_lanes_vector(at[face[2]] - at[face[0]]));
		normal = (RiftVec3){normal.x * scale.x, normal.y * scale.y, normal.z * scale.z};
		for (size_t k = 0; k < 3; k++)
		{
			double most = -HUGE_VAL;
			for (uint32_t i = welded.starts[face[k]], end = welded.starts[face[k] + 1]; i < end; i++)
			{
				size_t vertex = welded.members[i];
				double agreement = rift_vec3_dot(normal, rift_vec3_load(part->attributes[RIFT_NORMAL] + 3 * vertex));
				face[k] = agreement > most ? (uint32_t)vertex : face[k];
				most = RIFT_MAX(agreement, most);
			}
		}
	}
}

static void thin_part(void *context, size_t index, size_t worker)
{
	(void)worker;
	const Thinning *thinning = context;
	const RiftPart *part = &thinning->mesh->parts[index];
	RiftArena scratch = {0};
	Thinner thinner = {.positions = RIFT_NEW_RAW(&scratch, RiftLanes, part->vertex_count),
	                   .colours = part->attributes[RIFT_COLOUR],
	                   .corners = thinning->parts[index].corners,
	                   .vertex_count = part->vertex_count,
	                   .face_count = part->index_count / 3,
	                   .has_grown = RIFT_NEW_RAW(&scratch, bool, part->vertex_count),
	                   .is_settled = RIFT_NEW(&scratch, bool, part->vertex_count)};
	RiftVec3 scale = thinning->scale, middle = rift_bounds_centre(thinning->mesh->bounds);
	for (size_t i = 0; i < part->vertex_count; i++)
	{
		RiftVec3 point = rift_vec3_sub(rift_vec3_load(part->attributes[RIFT_POSITION] + 3 * i), middle);
		thinner.positions[i] = rift_lanes_of((RiftVec3){point.x * scale.x, point.y * scale.y, point.z * scale.z});
	}
	const uint32_t *firsts = weld_creases(part, &scratch);
	for (size_t i = 0; i < part->index_count; i++)
		thinner.corners[i] = firsts[part->indices[i]];
	size_t before;
	do
	{
		before = thinner.face_count;
		run_pass(&thinner);
	} while (SLOW_PASS * (before - thinner.face_count) > before);
	if (part->attributes[RIFT_NORMAL])
		restore_creases(&thinner, part, firsts, scale, &scratch);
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
		for (size_t i = 0; joined->attributes[attribute] && i < 3 * remains.face_count; i++)
			memcpy(joined->attributes[attribute] + width * (joined->vertex_count + i),
			       part->attributes[attribute] + width * remains.corners[i], width * sizeof(float));
	}
	for (size_t i = 0; i < 3 * remains.face_count; i++)
		joined->indices[joined->index_count++] = (uint32_t)joined->vertex_count++;
}

/* Takes the parts from `*next` that may have been one primitive, and were split only for their size. */
static RiftPrimitive join_parts(const Thinning *thinning, size_t *next, RiftArena *arena)
{
	const RiftPart *parts = thinning->mesh->parts;
	size_t first = *next, corner_count = 0;
	for (; *next < thinning->mesh->part_count && are_alike(&parts[first], &parts[*next]); ++*next)
		corner_count += 3 * thinning->parts[*next].face_count;
	RiftPrimitive joined = rift_primitive_like(&parts[first], corner_count, corner_count, arena);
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
