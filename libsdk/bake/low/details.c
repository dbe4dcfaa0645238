#include "bake/low/details.h"

/* In metres and square metres. */
#define SMALLEST_AREA 0.04
#define LARGEST_AREA 12.0
#define WIDEST 3.0
#define FRAME_WIDTH 0.5
#define SMALLEST_WALL 4.0
#define NEAR_SURROUND 0.25
#define FAR_SURROUND 0.6
/* The share of its rectangle that a detail must fill. */
#define LEAST_FILL 0.7
/* Cosines: between the faces of one facet, and between a detail and its wall. */
#define FLAT 0.995
#define PARALLEL 0.98
/* Each detail is held against each vertex, so a huge mesh keeps only its worthiest. */
#define MOST_CLAIMS 100000000

typedef struct Finder
{
	const RiftSurface *surface;
	const RiftLook *look;
	/* Each face's facet: the neighbours of like colour in its plane, known by the first. */
	uint32_t *facets;
	double *facet_areas;
} Finder;

typedef struct Facet
{
	const uint32_t *faces;
	size_t count;
	double area;
	uint32_t largest;
} Facet;

/* The rectangle around a facet that has a side along `x`. Gives its area. */
static double enclose(const RiftSurface *surface, const Facet *facet, RiftVec3 x, RiftVec3 corners[4])
{
	RiftVec3 normal = surface->faces[facet->largest].normal;
	RiftMatrix frame = {.x = x, .y = rift_vec3_cross(normal, x), .z = normal};
	RiftBounds box = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < 3 * facet->count; i++)
	{
		RiftVec3 p = rift_corner_position(surface, 3 * (size_t)facet->faces[i / 3] + i % 3);
		box = rift_bounds_add(
		    box, (RiftVec3){rift_vec3_dot(p, frame.x), rift_vec3_dot(p, frame.y), rift_vec3_dot(p, normal)});
	}
	for (size_t k = 0; k < 4; k++)
		corners[k] = rift_matrix_direction(
		    &frame, (RiftVec3){k == 1 || k == 2 ? box.max.x : box.min.x, k >= 2 ? box.max.y : box.min.y, box.max.z});
	return rift_bounds_size(box).x * rift_bounds_size(box).y;
}

static double side_length(const RiftDetail *detail, size_t side)
{
	return rift_vec3_length(rift_vec3_sub(detail->corners[side + 1], detail->corners[side]));
}

/* Tries the directions of the edges of its first few faces. */
static bool fit_rectangle(const RiftSurface *surface, const Facet *facet, RiftDetail *detail)
{
	double least = HUGE_VAL;
	for (size_t i = 0; i < 3 * RIFT_MIN(facet->count, 4) && least > 1.01 * facet->area; i++)
	{
		size_t corner = 3 * (size_t)facet->faces[i / 3] + i % 3;
		RiftVec3 corners[4], edge = rift_vec3_sub(rift_corner_position(surface, rift_next_corner(corner)),
		                                          rift_corner_position(surface, corner));
		double area = enclose(surface, facet, rift_vec3_normalize(rift_vec3_cross(edge, detail->normal)), corners);
		if (area < least && area > 0)
		{
			least = area;
			memcpy(detail->corners, corners, sizeof corners);
		}
	}
	return facet->area >= LEAST_FILL * least && RIFT_MIN(side_length(detail, 0), side_length(detail, 1)) <= WIDEST;
}

static uint32_t face_at(const RiftSurface *surface, const RiftDetail *detail, double u, double v)
{
	RiftRay ray = rift_detail_probe(rift_quad_point(detail->corners, u, v), detail->normal);
	RiftRayHit hit;
	bool is_found = rift_ray_mesh_cast(surface->rays, &ray, &hit);
	return is_found ? rift_hit_face(surface, &hit) : RIFT_NO_INDEX;
}

static bool shows(const Finder *finder, const RiftDetail *detail)
{
	int seen = 0;
	for (int i = 0; i < 4; i++)
	{
		uint32_t face = face_at(finder->surface, detail, i & 1 ? 0.3 : 0.7, i & 2 ? 0.3 : 0.7);
		seen += face != RIFT_NO_INDEX && (finder->facets[face] == finder->facets[detail->face] ||
		                                  rift_look_contrast(finder->look, face, detail->face) <= RIFT_LIKE_COLOURS);
	}
	return seen >= 2;
}

/* Looks beside its two long sides, near and then farther, for the largest parallel facet. */
static bool find_wall(const Finder *finder, RiftDetail *detail)
{
	const RiftSurface *surface = finder->surface;
	bool is_wide = side_length(detail, 0) > side_length(detail, 1);
	double largest = RIFT_MAX(SMALLEST_WALL, 2 * finder->facet_areas[finder->facets[detail->face]]);
	int misses = 0;
	detail->wall = RIFT_NO_INDEX;
	for (int i = 0; i < 8 && misses < 2 && (i < 4 || detail->wall == RIFT_NO_INDEX); i++)
	{
		double beyond = (i < 4 ? NEAR_SURROUND : FAR_SURROUND) / side_length(detail, is_wide);
		double along = i & 1 ? 0.25 : 0.75, across = i & 2 ? -beyond : 1 + beyond;
		uint32_t face = face_at(surface, detail, is_wide ? along : across, is_wide ? across : along);
		if (face == RIFT_NO_INDEX || rift_vec3_dot(surface->faces[face].normal, detail->normal) < PARALLEL)
			misses += i < 4 && face == RIFT_NO_INDEX;
		else if (finder->facet_areas[finder->facets[face]] > largest && !surface->faces[face].is_cap)
		{
			largest = finder->facet_areas[finder->facets[face]];
			detail->wall = face;
		}
	}
	return misses < 2 && detail->wall != RIFT_NO_INDEX;
}

static void choose_sources(const Finder *finder, const Facet *facet, RiftDetail *detail)
{
	const uint32_t *charts = finder->look->charts;
	for (size_t k = 0; k < 4; k++)
	{
		double least = HUGE_VAL;
		for (size_t i = 0; i < 3 * facet->count; i++)
		{
			uint32_t corner = 3 * facet->faces[i / 3] + (uint32_t)(i % 3);
			double distance =
			    rift_vec3_length(rift_vec3_sub(rift_corner_position(finder->surface, corner), detail->corners[k]));
			if (distance < least && charts[corner / 3] == charts[detail->face])
			{
				least = distance;
				detail->sources[k] = corner;
			}
		}
	}
}

static bool describe(const Finder *finder, Facet facet, RiftDetail *detail)
{
	const RiftFace *faces = finder->surface->faces;

	for (const uint32_t *face = facet.faces; face < facet.faces + facet.count; face++)
		facet.largest = faces[*face].area > faces[facet.largest].area ? *face : facet.largest;
	*detail = (RiftDetail){.normal = faces[facet.largest].normal, .face = facet.largest};
	if (!fit_rectangle(finder->surface, &facet, detail) || !shows(finder, detail) || !find_wall(finder, detail))
		return false;
	double contrast = rift_look_contrast(finder->look, detail->face, detail->wall);
	if (contrast <= RIFT_LIKE_COLOURS)
		return false;
	detail->worth = facet.area * sqrt(contrast);
	choose_sources(finder, &facet, detail);
	return true;
}

/* Gives the vertices in and around a detail its wall, unless a worthier detail has given them one. */
static void claim_vertices(const RiftSurface *surface, const RiftDetail *detail, uint32_t *walls)
{
	RiftVec3 middle = rift_quad_point(detail->corners, 0.5, 0.5), axes[2];
	double reach[2];
	for (size_t side = 0; side < 2; side++)
	{
		axes[side] = rift_vec3_normalize(rift_vec3_sub(detail->corners[side + 1], detail->corners[side]));
		reach[side] = side_length(detail, side) / 2 + FRAME_WIDTH;
	}
	for (size_t i = 0; i < surface->vertex_count; i++)
	{
		RiftVec3 offset = rift_vec3_sub(surface->positions[i], middle);
		if (walls[i] == RIFT_NO_INDEX && fabs(rift_vec3_dot(offset, axes[0])) <= reach[0] &&
		    fabs(rift_vec3_dot(offset, axes[1])) <= reach[1] &&
		    fabs(rift_vec3_dot(offset, detail->normal)) <= RIFT_DETAIL_DEPTH)
			walls[i] = detail->wall;
	}
}

static void mark_relief(const Finder *finder, RiftDetails *details, RiftArena *arena)
{
	const RiftSurface *surface = finder->surface;
	uint32_t *walls = details->walls;
	bool *is_facet_of_detail = RIFT_NEW(arena, bool, surface->face_count);
	for (size_t i = 0; i < details->list.count; i++)
	{
		claim_vertices(surface, &details->list.items[i], walls);
		is_facet_of_detail[finder->facets[details->list.items[i].face]] = true;
	}

	for (size_t face = 0; face < surface->face_count; face++)
	{
		const uint32_t *corners = surface->corners + 3 * face, facet = finder->facets[face];
		if (walls[corners[0]] == RIFT_NO_INDEX || walls[corners[1]] == RIFT_NO_INDEX ||
		    walls[corners[2]] == RIFT_NO_INDEX)
			continue;
		uint32_t shell = surface->faces[face].shell;
		bool is_wall =
		    finder->facet_areas[facet] >= SMALLEST_WALL && !is_facet_of_detail[facet] && !surface->faces[face].is_cap;
		bool can_go =
		    shell == surface->faces[walls[corners[0]]].shell || surface->shells[shell].area < RIFT_LARGEST_TRIM;
		details->is_relief[face] = can_go && !is_wall;
	}
	for (size_t corner = 0; corner < 3 * surface->face_count; corner++)
		if (!details->is_relief[corner / 3])
			walls[surface->corners[corner]] = RIFT_NO_INDEX;
}

static int compare_details(const void *first, const void *second)
{
	const RiftDetail *a = first, *b = second;
	return a->worth != b->worth ? RIFT_COMPARE(b->worth, a->worth) : RIFT_COMPARE(a->face, b->face);
}

static Finder join_facets(const RiftSurface *surface, const RiftLook *look, RiftArena *arena)
{
	Finder finder = {surface, look, rift_sets_make(surface->face_count, arena),
	                 RIFT_NEW(arena, double, surface->face_count)};
	for (size_t edge = 0; edge < 3 * surface->face_count; edge++)
	{
		size_t face = edge / 3, other = surface->twins[edge] / 3;
		if (surface->twins[edge] < edge && surface->faces[face].part == surface->faces[other].part &&
		    rift_vec3_dot(surface->faces[face].normal, surface->faces[other].normal) > FLAT &&
		    (look->charts[face] == look->charts[other] || rift_look_contrast(look, face, other) <= RIFT_LIKE_COLOURS))
			rift_set_join(finder.facets, face, other);
	}
	for (size_t face = 0; face < surface->face_count; face++)
	{
		finder.facets[face] = rift_set_find(finder.facets, face);
		finder.facet_areas[finder.facets[face]] += surface->faces[face].area;
	}
	return finder;
}

RiftDetails rift_no_details(const RiftSurface *surface, RiftArena *arena)
{
	size_t size = surface->vertex_count * sizeof(uint32_t);
	return (RiftDetails){.is_relief = RIFT_NEW(arena, bool, surface->face_count),
	                     .walls = memset(rift_alloc_raw(arena, size, 1), 0xff, size)};
}

RiftDetails rift_find_details(const RiftSurface *surface, const RiftLook *look, RiftArena *arena)
{
	Finder finder = join_facets(surface, look, arena);
	RiftGroups facets = rift_groups_make(finder.facets, surface->face_count, surface->face_count, arena);
	RiftDetails details = rift_no_details(surface, arena);
	for (size_t i = 0; i < surface->face_count; i++)
	{
		Facet facet = {facets.members + facets.starts[i], facets.starts[i + 1] - facets.starts[i],
		               finder.facet_areas[i], (uint32_t)i};
		RiftDetail detail;
		if (facet.area >= SMALLEST_AREA && facet.area <= LARGEST_AREA && describe(&finder, facet, &detail))
			RIFT_PUSH(arena, &details.list, detail);
	}
	rift_sort(details.list.items, details.list.count, sizeof(RiftDetail), compare_details);
	details.list.count = RIFT_MIN(details.list.count, MOST_CLAIMS / (surface->vertex_count + 1));
	mark_relief(&finder, &details, arena);
	return details;
}
