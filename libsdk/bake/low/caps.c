#include "bake/low/caps.h"

/* How far in front of a hole and behind it its plug may lie, in metres. */
#define IN_FRONT 0.5
#define BEHIND 0.4
#define SMALLEST_CAP 1e-4

/* The weights of a cap's second and third corners at each probe, and how the probe leans along the cap's two edges. */
static const double PROBES[][4] = {{0.33, 0.33, 0, 0},  {0.15, 0.15, -0.3, 0}, {0.7, 0.15, 0.3, 0},
                                   {0.15, 0.7, 0, 0.3}, {0.45, 0.1, 0, -0.3},  {0.1, 0.45, -0.3, 0.3},
                                   {0.47, 0.47, 0, 0}};

/* A vertex on the rim of a hole. */
typedef struct Rim
{
	uint32_t vertex, previous, next;
	bool is_tried;
} Rim;

typedef struct Capper
{
	const RiftSurface *surface;
	RIFT_ARRAY(Rim) rim;
	uint32_t plug;
	RIFT_ARRAY(RiftFace) faces;
	RIFT_ARRAY(uint32_t) corners;
	RiftArena *arena;
} Capper;

/* The largest face that the probes meet, if each meets the front of a smaller shell. Otherwise RIFT_NO_INDEX. */
static uint32_t find_plug(const RiftSurface *surface, uint32_t shell, const uint32_t corners[3], RiftVec3 normal)
{
	const RiftVec3 *at = surface->positions;
	RiftVec3 e = rift_vec3_normalize(rift_vec3_sub(at[corners[1]], at[corners[0]]));
	RiftVec3 f = rift_vec3_normalize(rift_vec3_sub(at[corners[2]], at[corners[0]]));
	uint32_t plug = RIFT_NO_INDEX;
	for (size_t i = 0; i < RIFT_COUNT(PROBES); i++)
	{
		RiftVec3 out =
		    rift_vec3_add(normal, rift_vec3_add(rift_vec3_scale(e, -PROBES[i][2]), rift_vec3_scale(f, -PROBES[i][3])));
		RiftVec3 point = rift_triangle_point(at, corners, PROBES[i][0], PROBES[i][1]);
		RiftRay ray = rift_segment(rift_vec3_add(point, rift_vec3_scale(out, IN_FRONT)),
		                           rift_vec3_scale(out, -IN_FRONT - BEHIND));
		RiftRayHit hit;
		if (!rift_ray_mesh_cast_parts(surface->rays, shell + 1, (uint32_t)surface->shell_count - shell - 1, &ray,
		                              &hit) ||
		    rift_vec3_dot(rift_vec3_load(hit.normal), out) < 0)
			return RIFT_NO_INDEX;
		uint32_t face = rift_hit_face(surface, &hit);
		if (plug == RIFT_NO_INDEX || surface->faces[face].area > surface->faces[plug].area)
			plug = face;
	}
	return plug;
}

static uint16_t nearest_source(const RiftSurface *surface, size_t face, RiftVec3 point)
{
	size_t nearest = 0;
	double distances[3];
	for (size_t k = 0; k < 3; k++)
	{
		distances[k] = rift_vec3_length(rift_vec3_sub(rift_corner_position(surface, 3 * face + k), point));
		nearest = distances[k] < distances[nearest] ? k : nearest;
	}
	return surface->faces[face].sources[nearest];
}

/* A corner of the rim that turns the wrong way gives a triangle that faces inward, and so finds no plug. */
static bool try_cap(Capper *capper, const RiftFace *wall, const uint32_t corners[3])
{
	const RiftSurface *surface = capper->surface;
	RiftVec3 normal = rift_triangle_normal(surface->positions, corners);
	double area = rift_vec3_length(normal) / 2;
	normal = rift_vec3_normalize(normal);
	uint32_t plug = area < SMALLEST_CAP ? RIFT_NO_INDEX : find_plug(surface, wall->shell, corners, normal);
	if (plug == RIFT_NO_INDEX || surface->faces[plug].is_two_sided != wall->is_two_sided)
		return false;
	/* One plug for the whole hole gives its cap one colour. */
	if (capper->plug != RIFT_NO_INDEX && surface->faces[capper->plug].shell == surface->faces[plug].shell)
		plug = capper->plug;
	capper->plug = plug;
	RiftFace cap = surface->faces[plug];
	cap.normal = normal;
	cap.area = area;
	cap.is_cap = true;
	for (size_t k = 0; k < 3; k++)
	{
		cap.sources[k] = nearest_source(surface, plug, surface->positions[corners[k]]);
		RIFT_PUSH(capper->arena, &capper->corners, corners[k]);
	}
	RIFT_PUSH(capper->arena, &capper->faces, cap);
	return true;
}

/* Cuts corners off the rim for as long as they are plugged, so a doorway in a wall with no floor is capped too. */
static void cap_rim(Capper *capper, const RiftFace *wall)
{
	Rim *rim = capper->rim.items, *at = rim;
	capper->plug = RIFT_NO_INDEX;
	for (size_t left = capper->rim.count, idle = 0; left >= 3 && idle < left; at = &rim[at->next], idle++)
	{
		Rim *previous = &rim[at->previous], *next = &rim[at->next];
		bool is_capped =
		    !at->is_tried && try_cap(capper, wall, (uint32_t[3]){at->vertex, previous->vertex, next->vertex});
		at->is_tried = true;
		if (!is_capped)
			continue;
		previous->next = at->next;
		next->previous = at->previous;
		previous->is_tried = next->is_tried = false;
		at = &rim[previous->previous];
		left--;
		idle = 0;
	}
}

static void trace_rim(Capper *capper, size_t edge, bool *is_traced)
{
	const RiftSurface *surface = capper->surface;
	uint32_t count = 0;
	for (capper->rim.count = 0; !is_traced[edge]; count++)
	{
		is_traced[edge] = true;
		RIFT_PUSH(capper->arena, &capper->rim, (Rim){surface->corners[edge], count - 1, count + 1, false});
		edge = rift_next_corner(edge);
		while (surface->twins[edge] != RIFT_NO_INDEX)
			edge = rift_next_corner(surface->twins[edge]);
	}
	capper->rim.items[0].previous = count - 1;
	capper->rim.items[count - 1].next = 0;
}

static void *joined(const void *first, size_t count, const void *second, size_t more, size_t size, RiftArena *arena)
{
	char *both = rift_alloc_raw(arena, count + more, size);
	memcpy(both, first, count * size);
	memcpy(both + count * size, second, more * size);
	return both;
}

void rift_cap_plugged_holes(RiftSurface *surface, RiftArena *arena)
{
	Capper capper = {.surface = surface, .arena = arena};
	bool *is_traced = RIFT_NEW(arena, bool, 3 * surface->face_count);
	for (size_t edge = 0; edge < 3 * surface->face_count; edge++)
		if (surface->twins[edge] == RIFT_NO_INDEX && !is_traced[edge])
		{
			trace_rim(&capper, edge, is_traced);
			cap_rim(&capper, &surface->faces[edge / 3]);
		}
	if (capper.faces.count == 0)
		return;
	size_t count = surface->face_count, more = capper.faces.count;
	surface->faces = joined(surface->faces, count, capper.faces.items, more, sizeof(RiftFace), arena);
	surface->corners = joined(surface->corners, count, capper.corners.items, more, 3 * sizeof(uint32_t), arena);
	surface->face_count += more;
	rift_surface_connect(surface, arena);
}
