/*
 * Each vertex of the low mesh follows its anchor, the nearest vertex that was merged into it. Each vertex of the full
 * mesh is tied to the nearest point of the low one, and a fit holds if no tie has to stretch far.
 */
#include "bake/low/pattern.h"

#include "base/table.h"

/* In metres: for any tie, and for the mean of those on the outline. */
#define MOST_STRETCH 0.2
#define MOST_OUTLINE_STRETCH 0.02

/* Vertices are counted through the mesh, part after part. */
typedef struct Tie
{
	uint32_t anchors[3];
	/* The weights of the second and third. */
	float u, v;
	/* The vertex's share of the outline. */
	float share;
} Tie;

struct RiftPattern
{
	const RiftMesh *elder, *low;
	RiftVec3 scale;
	Tie *low_ties, *ties;
};

/* For each vertex of the shape. */
static uint32_t *choose_anchors(const RiftShape *shape, const RiftSurface *surface, RiftArena *arena)
{
	uint32_t *anchors = RIFT_NEW(arena, uint32_t, surface->vertex_count);
	double *nearness = RIFT_NEW(arena, double, surface->vertex_count);
	for (uint32_t i = 0; i < surface->mesh->vertex_count; i++)
	{
		uint32_t vertex = surface->welded[i], kept = shape->merged[vertex];
		double near = 1 / (1 + rift_vec3_length(rift_vec3_sub(surface->positions[vertex], shape->positions[kept])));
		anchors[kept] = near > nearness[kept] ? i : anchors[kept];
		nearness[kept] = RIFT_MAX(near, nearness[kept]);
	}
	return anchors;
}

static Tie tie_to_anchor(uint32_t anchor)
{
	return (Tie){{anchor, anchor, anchor}, 0, 0, 0};
}

static Tie tie_to_face(const RiftShape *shape, const uint32_t *anchors, size_t face, RiftVec3 point, double *distance)
{
	const uint32_t *corners = shape->corners + 3 * face;
	RiftVec3 w = rift_vec3_max(rift_triangle_weights(shape->positions, corners, point), (RiftVec3){0});
	w = rift_vec3_scale(w, 1 / (w.x + w.y + w.z));
	*distance = rift_vec3_length(rift_vec3_sub(rift_triangle_point(shape->positions, corners, w.y, w.z), point));
	return (Tie){{anchors[corners[0]], anchors[corners[1]], anchors[corners[2]]}, (float)w.y, (float)w.z, 0};
}

static Tie tie_vertex(const RiftShape *shape, const RiftGroups *fans, const uint32_t *anchors, uint32_t kept,
                      RiftVec3 point)
{
	Tie nearest = tie_to_anchor(anchors[kept]);
	double least = HUGE_VAL, distance;
	for (size_t i = fans->starts[kept]; i < fans->starts[kept + 1]; i++)
	{
		Tie tie = tie_to_face(shape, anchors, fans->members[i] / 3, point, &distance);
		nearest = distance < least ? tie : nearest;
		least = RIFT_MIN(distance, least);
	}
	return nearest;
}

static Tie *tie_vertices(const RiftShape *shape, const RiftSurface *surface, const RiftPrice *prices,
                         const uint32_t *anchors, RiftArena *arena, RiftArena *scratch)
{
	RiftGroups fans = rift_groups_make(shape->corners, 3 * shape->face_count, surface->vertex_count, scratch);
	Tie *welded_ties = RIFT_NEW_RAW(scratch, Tie, surface->vertex_count);
	double total = 1e-9;
	for (size_t i = 0; i < surface->vertex_count; i++)
	{
		welded_ties[i] = tie_vertex(shape, &fans, anchors, shape->merged[i], surface->positions[i]);
		welded_ties[i].share = (float)prices[i].outline;
		total += welded_ties[i].share;
	}
	Tie *ties = RIFT_NEW_RAW(arena, Tie, surface->mesh->vertex_count);
	for (size_t i = 0; i < surface->mesh->vertex_count; i++)
	{
		Tie *shared = &welded_ties[surface->welded[i]];
		ties[i] = *shared;
		ties[i].share = (float)(shared->share / total);
		shared->share = 0;
	}
	return ties;
}

/* The low mesh's vertices have been split and reordered since the shape, and are known again by their position. */
typedef struct Points
{
	const RiftSurface *surface;
	RiftTable by_position;
	RIFT_ARRAY(Tie) ties;
	RiftArena *arena;
} Points;

static void add_point(Points *points, RiftVec3 position, Tie tie)
{
	float *key = RIFT_NEW_RAW(points->arena, float, 3);
	rift_vec3_store(key, rift_surface_to_mesh(points->surface, position));
	rift_table_add(points->arena, &points->by_position, (RiftStr){(const char *)key, 3 * sizeof *key},
	               points->ties.count);
	RIFT_PUSH(points->arena, &points->ties, tie);
}

static Tie *tie_low_vertices(const RiftMesh *low, const Points *points, RiftArena *arena)
{
	Tie *ties = RIFT_NEW_RAW(arena, Tie, low->vertex_count), *tie = ties;
	for (const RiftPart *part = low->parts; part < low->parts + low->part_count; part++)
		for (size_t i = 0; i < part->vertex_count; i++)
		{
			RiftStr key = {(const char *)(part->attributes[RIFT_POSITION] + 3 * i), 3 * sizeof(float)};
			size_t found = rift_table_get(&points->by_position, key);
			if (found >= points->ties.count)
				return NULL;
			*tie++ = points->ties.items[found];
		}
	return ties;
}

const RiftPattern *rift_pattern_make(const RiftMesh *low, const RiftShape *shape, const RiftDecals *decals,
                                     const RiftSurface *surface, const RiftPrice *prices, RiftArena *arena,
                                     RiftArena *scratch)
{
	const uint32_t *anchors = choose_anchors(shape, surface, scratch);
	Points points = {.surface = surface, .arena = scratch};
	for (size_t i = 0; i < surface->vertex_count; i++)
		if (shape->merged[i] == i)
			add_point(&points, shape->positions[i], tie_to_anchor(anchors[i]));
	for (size_t i = 0; i < 4 * decals->count; i++)
	{
		const RiftDecal *decal = &decals->items[i / 4];
		double distance;
		add_point(&points, decal->corners[i % 4],
		          tie_to_face(shape, anchors, decal->under[i % 4], decal->corners[i % 4], &distance));
	}
	RiftPattern pattern = {surface->mesh, low, surface->stance.scale, tie_low_vertices(low, &points, arena),
	                       tie_vertices(shape, surface, prices, anchors, arena, scratch)};
	return pattern.low_ties ? rift_alloc_copy(arena, &pattern, 1, sizeof pattern) : NULL;
}

/* How far each vertex is from where the matrix takes the elder's. */
static RiftVec3 *measure_bends(const RiftMesh *elder, const RiftMesh *mesh, const RiftMatrix *matrix, RiftArena *arena)
{
	RiftVec3 *bends = RIFT_NEW_RAW(arena, RiftVec3, mesh->vertex_count), *bend = bends;
	for (size_t part = 0; part < mesh->part_count; part++)
	{
		const float *own = mesh->parts[part].attributes[RIFT_POSITION];
		const float *elders = elder->parts[part].attributes[RIFT_POSITION];
		for (size_t i = 0; i < 3 * (size_t)mesh->parts[part].vertex_count; i += 3)
			*bend++ = rift_vec3_sub(rift_vec3_load(own + i), rift_matrix_point(matrix, rift_vec3_load(elders + i)));
	}
	return bends;
}

static bool ties_hold(const RiftPattern *pattern, const RiftVec3 *bends, const RiftMatrix *from_elder)
{
	RiftVec3 growth = rift_matrix_scale(from_elder), scale = pattern->scale;
	RiftVec3 metres = {scale.x / growth.x, scale.y / growth.y, scale.z / growth.z};
	double longest = 0, on_outline = 0, most_metres = RIFT_MAX(metres.x, RIFT_MAX(metres.y, metres.z));
	for (size_t i = 0; i < pattern->elder->vertex_count; i++)
	{
		const Tie *tie = &pattern->ties[i];
		RiftVec3 followed = rift_triangle_point(bends, tie->anchors, tie->u, tie->v);
		double stretch = rift_vec3_length(rift_vec3_sub(bends[i], followed));
		longest = RIFT_MAX(longest, stretch);
		on_outline += tie->share * stretch;
	}
	return longest * most_metres <= MOST_STRETCH && on_outline * most_metres <= MOST_OUTLINE_STRETCH;
}

static float *copy_stream(const RiftPart *part, RiftAttribute attribute, RiftArena *arena)
{
	size_t size = part->vertex_count * rift_attribute_width(attribute) * sizeof(float);
	return rift_alloc_copy(arena, part->attributes[attribute], size + RIFT_STREAM_SLACK, 1);
}

static void turn_stream(RiftPart *part, RiftAttribute attribute, const RiftMatrix *matrix, RiftArena *arena)
{
	if (!part->attributes[attribute])
		return;
	float *values = copy_stream(part, attribute, arena);
	size_t width = rift_attribute_width(attribute);
	for (float *v = values; v < values + width * part->vertex_count; v += width)
		rift_vec3_store(v, rift_vec3_normalize(rift_matrix_direction(matrix, rift_vec3_load(v))));
	part->attributes[attribute] = values;
}

const RiftMesh *rift_pattern_fit(const RiftPattern *pattern, const RiftMesh *mesh, const RiftMatrix *from_elder,
                                 RiftArena *arena, RiftArena *scratch)
{
	const RiftVec3 *bends = measure_bends(pattern->elder, mesh, from_elder, scratch);
	if (!ties_hold(pattern, bends, from_elder))
		return NULL;
	RiftMesh *low = rift_alloc_copy(arena, pattern->low, 1, sizeof *low);
	RiftPart *parts = rift_alloc_copy(arena, low->parts, low->part_count, sizeof *parts);
	RiftMatrix for_normals = rift_matrix_for_normals(from_elder);
	const Tie *tie = pattern->low_ties;
	low->name = mesh->name;
	low->parts = parts;
	low->bounds = RIFT_EMPTY_BOUNDS;
	for (RiftPart *part = parts; part < parts + low->part_count; part++)
	{
		float *positions = copy_stream(part, RIFT_POSITION, arena);
		for (float *p = positions; p < positions + 3 * (size_t)part->vertex_count; p += 3, tie++)
		{
			RiftVec3 bend = rift_triangle_point(bends, tie->anchors, tie->u, tie->v);
			rift_vec3_store(p, rift_vec3_add(rift_matrix_point(from_elder, rift_vec3_load(p)), bend));
			low->bounds = rift_bounds_add(low->bounds, rift_vec3_load(p));
		}
		part->attributes[RIFT_POSITION] = positions;
		turn_stream(part, RIFT_NORMAL, &for_normals, arena);
		turn_stream(part, RIFT_TANGENT, from_elder, arena);
	}
	return low;
}
