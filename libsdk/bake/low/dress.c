/*
 * Each face takes all its attributes from one chart of the surface. Corners from two charts would draw everything that
 * lies between them in the texture, which in a palette is other colours.
 */
#include "bake/low/dress.h"

/* A normal of the surface is kept if its cosine with the face's is at least this. */
#define LEAST_NORMAL_AGREEMENT 0.85

typedef struct Dresser
{
	const RiftShape *shape;
	const RiftSurface *surface;
	const RiftLook *look;
	/* The surface's corners, by the vertex that they were merged into. */
	RiftGroups merged_corners;
	/* Turns a normal of the mesh into the surface's space, and back. */
	RiftMatrix to_surface, to_mesh;
} Dresser;

static double misfit(const Dresser *dresser, size_t corner, RiftVec3 point, RiftVec3 normal)
{
	RiftVec3 offset = rift_vec3_sub(rift_corner_position(dresser->surface, corner), point);
	double turn = 1 - fabs(rift_vec3_dot(dresser->surface->faces[corner / 3].normal, normal));
	return rift_vec3_dot(offset, offset) + 0.1 * turn;
}

/* The surface's corner whose attributes suit a vertex best, among those merged into it and the model's own. */
static size_t choose_corner(const Dresser *dresser, uint32_t vertex, uint32_t model, RiftVec3 normal)
{
	const uint32_t *charts = dresser->look->charts, *starts = dresser->merged_corners.starts;
	RiftVec3 point = dresser->shape->positions[vertex];
	size_t best = 3 * (size_t)model, merged_count = starts[vertex + 1] - starts[vertex];
	double least = HUGE_VAL;
	for (size_t i = 0; i < merged_count + 3; i++)
	{
		size_t corner = i < merged_count ? dresser->merged_corners.members[starts[vertex] + i]
		                                 : 3 * (size_t)model + i - merged_count;
		double cost = charts[corner / 3] == charts[model] ? misfit(dresser, corner, point, normal) : HUGE_VAL;
		best = cost < least ? corner : best;
		least = RIFT_MIN(cost, least);
	}
	return best;
}

static void add_vertex(const Dresser *dresser, RiftPrimitive *out, size_t corner, RiftVec3 position, RiftVec3 normal)
{
	const RiftPart *part = rift_face_part(dresser->surface, corner / 3);
	size_t source = rift_corner_source(dresser->surface, corner);
	size_t at = out->vertex_count++;
	out->indices[out->index_count++] = (uint32_t)at;
	for (RiftAttribute attribute = RIFT_NORMAL; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
	{
		size_t width = rift_attribute_width(attribute);
		if (part->attributes[attribute])
			memcpy(out->attributes[attribute] + width * at, part->attributes[attribute] + width * source,
			       width * sizeof(float));
	}
	rift_vec3_store(out->attributes[RIFT_POSITION] + 3 * at, rift_surface_to_mesh(dresser->surface, position));
	if (!out->attributes[RIFT_NORMAL])
		return;
	float *stored = out->attributes[RIFT_NORMAL] + 3 * at;
	RiftVec3 kept = rift_vec3_normalize(rift_matrix_direction(&dresser->to_surface, rift_vec3_load(stored)));
	if (rift_vec3_dot(kept, normal) < LEAST_NORMAL_AGREEMENT && rift_vec3_dot(normal, normal) > 0)
		rift_vec3_store(stored, rift_vec3_normalize(rift_matrix_direction(&dresser->to_mesh, normal)));
}

static Dresser make_dresser(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look, RiftArena *arena)
{
	uint32_t *merged = RIFT_NEW_RAW(arena, uint32_t, 3 * surface->face_count);
	for (size_t corner = 0; corner < 3 * surface->face_count; corner++)
		merged[corner] = shape->merged[surface->corners[corner]];
	RiftVec3 scale = surface->stance.scale;
	RiftMatrix scaling = {.x = {scale.x, 0, 0}, .y = {0, scale.y, 0}, .z = {0, 0, scale.z}};
	return (Dresser){shape,
	                 surface,
	                 look,
	                 rift_groups_make(merged, 3 * surface->face_count, surface->vertex_count, arena),
	                 rift_matrix_for_normals(&scaling),
	                 scaling};
}

static void add_face(const Dresser *dresser, RiftPrimitive *out, size_t face, uint32_t model)
{
	const RiftShape *shape = dresser->shape;
	RiftVec3 normal = rift_shape_normal(shape, face);
	for (const uint32_t *vertex = shape->corners + 3 * face; vertex < shape->corners + 3 * face + 3; vertex++)
		add_vertex(dresser, out, choose_corner(dresser, *vertex, model, normal), shape->positions[*vertex], normal);
}

static void add_decal(const Dresser *dresser, RiftPrimitive *out, const RiftDecal *decal)
{
	static const size_t order[] = {0, 1, 2, 0, 2, 3};
	for (size_t i = 0; i < RIFT_COUNT(order); i++)
		add_vertex(dresser, out, decal->detail->sources[order[i]], decal->corners[order[i]], decal->detail->normal);
}

RiftMesh rift_dress(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look, const uint32_t *models,
                    const RiftDecals *decals, RiftArena *arena, RiftArena *scratch)
{
	Dresser dresser = make_dresser(shape, surface, look, scratch);
	const RiftMesh *mesh = surface->mesh;
	size_t *sizes = RIFT_NEW(scratch, size_t, mesh->part_count);
	for (size_t face = 0; face < shape->face_count; face++)
		sizes[surface->faces[models[face]].part]++;
	for (size_t i = 0; i < decals->count; i++)
		sizes[surface->faces[decals->items[i].detail->face].part] += 2;

	RiftPrimitive *primitives = RIFT_NEW(scratch, RiftPrimitive, mesh->part_count);
	for (size_t part = 0; part < mesh->part_count; part++)
		primitives[part] = rift_primitive_like(&mesh->parts[part], 3 * sizes[part], 3 * sizes[part], scratch);
	for (size_t face = 0; face < shape->face_count; face++)
		add_face(&dresser, &primitives[surface->faces[models[face]].part], face, models[face]);
	for (size_t i = 0; i < decals->count; i++)
		add_decal(&dresser, &primitives[surface->faces[decals->items[i].detail->face].part], &decals->items[i]);
	return rift_prepare_mesh(mesh->name, primitives, mesh->part_count, arena, scratch);
}
