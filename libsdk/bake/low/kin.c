#include "bake/low/kin.h"

#include "base/table.h"

/* The share of a mesh's size by which a vertex may be off from the elder's, once that is transformed. */
#define MOST_BEND 0.06
#define SAMPLED_VERTICES 64

typedef struct VertexId
{
	uint32_t part, vertex;
} VertexId;

/* Four vertices that span a mesh, or three where it is flat. */
typedef struct Frame
{
	VertexId corners[4];
	bool is_flat, is_known;
} Frame;

typedef struct Finder
{
	const RiftMesh *meshes;
	uint64_t *hashes;
	RiftKin *kin;
	Frame **frames;
	RiftMatrix *matrices;
} Finder;

static void hash_all_but_shape(void *context, size_t index, size_t worker)
{
	(void)worker;
	Finder *finder = context;
	const RiftMesh *mesh = &finder->meshes[index];
	uint64_t hash = 0;
	for (size_t i = 0; i < mesh->part_count; i++)
	{
		const RiftPart *part = &mesh->parts[i];
		uint32_t facts[] = {part->material, part->vertex_count, !part->attributes[RIFT_NORMAL],
		                    !part->attributes[RIFT_TANGENT]};
		hash = rift_hash(part->indices, part->index_count * sizeof(uint16_t), rift_hash(facts, sizeof facts, hash));
		for (RiftAttribute attribute = RIFT_TEXCOORD; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
			if (part->attributes[attribute])
				hash =
				    rift_hash(part->attributes[attribute],
				              part->vertex_count * rift_attribute_width(attribute) * sizeof(float), hash + attribute);
	}
	finder->hashes[index] = hash;
}

static bool have_same_counts(const RiftMesh *a, const RiftMesh *b)
{
	bool is_same = a->part_count == b->part_count;
	for (size_t i = 0; is_same && i < a->part_count; i++)
		is_same = a->parts[i].vertex_count == b->parts[i].vertex_count;
	return is_same;
}

static RiftVec3 position_of(const RiftMesh *mesh, VertexId id)
{
	return rift_vec3_load(mesh->parts[id.part].attributes[RIFT_POSITION] + 3 * (size_t)id.vertex);
}

static RiftVec3 without(RiftVec3 v, RiftVec3 unit)
{
	return rift_vec3_sub(v, rift_vec3_scale(unit, rift_vec3_dot(v, unit)));
}

/* The vertex farthest from a point, a line or a plane. `spanned` holds its directions, or zeros. */
static RiftVec3 farthest(const RiftMesh *mesh, RiftVec3 from, const RiftVec3 spanned[2], VertexId *found)
{
	RiftVec3 longest = {0};
	*found = (VertexId){0};
	for (VertexId id = {0}; id.part < mesh->part_count; id.part++)
		for (id.vertex = 0; id.vertex < mesh->parts[id.part].vertex_count; id.vertex++)
		{
			RiftVec3 offset = without(without(rift_vec3_sub(position_of(mesh, id), from), spanned[0]), spanned[1]);
			if (rift_vec3_dot(offset, offset) > rift_vec3_dot(longest, longest))
			{
				longest = offset;
				*found = id;
			}
		}
	return longest;
}

static Frame find_frame(const RiftMesh *mesh)
{
	Frame frame;
	RiftVec3 spanned[2] = {{0}};
	farthest(mesh, rift_bounds_centre(mesh->bounds), spanned, &frame.corners[0]);
	RiftVec3 first = position_of(mesh, frame.corners[0]), length = farthest(mesh, first, spanned, &frame.corners[1]);
	spanned[0] = rift_vec3_normalize(length);
	RiftVec3 width = farthest(mesh, first, spanned, &frame.corners[2]);
	spanned[1] = rift_vec3_normalize(width);
	RiftVec3 depth = farthest(mesh, first, spanned, &frame.corners[3]);
	frame.is_known = rift_vec3_length(width) > 1e-4 * rift_vec3_length(length);
	frame.is_flat = rift_vec3_length(depth) < 1e-2 * rift_vec3_length(width);
	return frame;
}

static RiftMatrix frame_matrix(const Frame *frame, const RiftMesh *mesh)
{
	RiftVec3 origin = position_of(mesh, frame->corners[0]), edges[3];
	for (size_t i = 0; i < 3; i++)
		edges[i] = rift_vec3_sub(position_of(mesh, frame->corners[i + 1]), origin);
	if (frame->is_flat)
		edges[2] =
		    rift_vec3_scale(rift_vec3_normalize(rift_vec3_cross(edges[0], edges[1])), rift_vec3_length(edges[0]));
	return (RiftMatrix){edges[0], edges[1], edges[2], origin};
}

static bool maps_roughly(const RiftMatrix *matrix, const RiftMesh *elder, const RiftMesh *mesh)
{
	double allowed = MOST_BEND * rift_vec3_length(rift_bounds_size(mesh->bounds));
	uint32_t step = (uint32_t)(1 + mesh->vertex_count / SAMPLED_VERTICES);
	for (VertexId id = {0}; id.part < mesh->part_count; id.part++)
		for (id.vertex = 0; id.vertex < mesh->parts[id.part].vertex_count; id.vertex += step)
			if (!(rift_vec3_length(rift_vec3_sub(rift_matrix_point(matrix, position_of(elder, id)),
			                                     position_of(mesh, id))) <= allowed))
				return false;
	return rift_matrix_determinant(matrix) > 0;
}

static void relate(void *context, size_t index, size_t worker)
{
	(void)worker;
	Finder *finder = context;
	RiftKin *kin = &finder->kin[index];
	if (kin->elder == index)
		return;
	const RiftMesh *mesh = &finder->meshes[index], *elder = &finder->meshes[kin->elder];
	const Frame *frame = finder->frames[kin->elder];
	RiftMatrix own = frame_matrix(frame, mesh), elders = frame_matrix(frame, elder),
	           back = rift_matrix_inverse(&elders);
	finder->matrices[index] = rift_matrix_multiply(&own, &back);
	kin->from_elder = &finder->matrices[index];
	if (!frame->is_known || !maps_roughly(kin->from_elder, elder, mesh))
		*kin = (RiftKin){(uint32_t)index, NULL};
}

RiftKin *rift_find_kin(const RiftBake *bake, RiftArena *arena, size_t jobs)
{
	size_t count = bake->scene->meshes.count;
	Finder finder = {bake->meshes, RIFT_NEW_RAW(arena, uint64_t, count), RIFT_NEW(arena, RiftKin, count),
	                 RIFT_NEW(arena, Frame *, count), RIFT_NEW_RAW(arena, RiftMatrix, count)};
	rift_parallel_for(jobs, count, hash_all_but_shape, &finder);
	RiftTable elders = {0};
	for (size_t i = 0; i < count; i++)
	{
		size_t elder = rift_table_add(arena, &elders, (RiftStr){(const char *)&finder.hashes[i], sizeof(uint64_t)}, i);
		if (bake->meshes[i].part_count == 0 || !have_same_counts(&bake->meshes[i], &bake->meshes[elder]))
			elder = i;
		finder.kin[i].elder = (uint32_t)elder;
		if (elder != i && !finder.frames[elder])
		{
			finder.frames[elder] = RIFT_NEW_RAW(arena, Frame, 1);
			*finder.frames[elder] = find_frame(&bake->meshes[elder]);
		}
	}
	rift_parallel_for(jobs, count, relate, &finder);
	return finder.kin;
}
