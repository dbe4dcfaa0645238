#include "bake/low/thin.h"

#include "bake/low/thin_part.h"
#include "base/jobs.h"

#define DENSE_TRIANGLES 1000
/* The mesh stays as it is unless it loses one face in this many. */
#define LEAST_SAVING 4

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
	Remains *remains = &thinning->parts[index];
	remains->face_count = rift_thin_part(&thinning->mesh->parts[index], thinning->scale, remains->corners);
}

static bool are_alike(const RiftPart *a, const RiftPart *b)
{
	return rift_part_attributes(a) == rift_part_attributes(b) && a->material == b->material;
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
	if (LEAST_SAVING * (mesh->triangle_count - face_count) > mesh->triangle_count)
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
