/* Finds the edges that sight lines graze, by casting rays past them, and prices their vertices. */
#include "bake/low/price.h"
#include "bake/low/views.h"
#include "base/jobs.h"

/* What a square metre of growth costs beside a metre of shrinking. */
#define GROWTH_PRICE 0.25
#define EYE_LEVEL_PROMINENCE 8
/* Growth at eye level past this many metres is guarded against too, at this share of the price of shrinking. */
#define FREE_GROWTH 0.06
#define BULGE_PRICE 0.14
/* A crest between two slopes that can be walked hides players at any height. A slope is given by its cosine. */
#define WALKABLE 0.75
#define CREST_TRAFFIC 0.5
/* At eye level a merged vertex is pushed this far out, since lines also come from between the views. */
#define MARGIN 0.025
#define MARGIN_SHARE 0.016
#define SEAM_WIDTH 0.002
#define SEAM_PRICE 4.0

/* A line is open if it runs free this far to both sides. At eye level that is less, as people stand between things. */
#define REACH 6.0
#define EYE_LEVEL_REACH 1.0
#define PROBE_OFFSET 0.004
#define STRETCH_LENGTH 1.5
#define MOST_STRETCHES 8
/* Where there are more stretches than this, the lighter ones are sampled, each standing for several. */
#define FEWEST_PROBES 600
#define PROBES_PER_FACE 2
#define PROBES_PER_JOB 1024
/* A crease, past the angle of this cosine, is on the outline from many views. It keeps the probes of faces thinned
 * away. */
#define CREASE 0.3
#define SHORTEST_CREASE 0.1
#define FACES_PER_CREASE 6

typedef struct Edge
{
	const RiftFace *face;
	uint32_t vertices[2];
	RiftVec3 start, along;
	/* From its start to the third corner of its face. */
	RiftVec3 inward;
	double length;
} Edge;

/* A piece of an edge at which the surface turns away from one view. */
typedef struct Stretch
{
	uint32_t edge;
	/* How far along the edge it lies. */
	float t;
	float weight;
	uint8_t view;
	bool is_at_eye_level;
} Stretch;

typedef struct Outline
{
	const RiftSurface *surface;
	RiftView views[RIFT_VIEW_COUNT];
	RIFT_ARRAY(Stretch) stretches;
	double total_weight;
	size_t crease_count;
	/* For each stretch that is sampled. */
	double *slacks;
	RiftPrice *prices;
	RiftArena *arena;
} Outline;

static Edge edge_at(const RiftSurface *surface, size_t corner)
{
	size_t next = rift_next_corner(corner);
	Edge edge = {.face = &surface->faces[corner / 3],
	             .vertices = {surface->corners[corner], surface->corners[next]},
	             .start = rift_corner_position(surface, corner)};
	edge.along = rift_vec3_sub(rift_corner_position(surface, next), edge.start);
	edge.inward = rift_vec3_sub(rift_corner_position(surface, rift_next_corner(next)), edge.start);
	edge.length = rift_vec3_length(edge.along);
	return edge;
}

static void list_stretches(Outline *outline, uint32_t corner, const Edge *edge, bool is_ground, uint8_t view_index)
{
	const RiftView *view = &outline->views[view_index];
	double seen_length = rift_vec3_length(rift_vec3_cross(edge->along, view->direction));
	int count = seen_length > 0.1 * edge->length ? (int)RIFT_MIN(1 + seen_length / STRETCH_LENGTH, MOST_STRETCHES) : 0;
	for (int i = 0; i < count; i++)
	{
		double t = (i + 0.2 + 0.15 * (view_index % 5)) / count;
		RiftVec3 point = rift_vec3_add(edge->start, rift_vec3_scale(edge->along, t));
		double traffic = rift_surface_traffic(outline->surface, point, view->is_level);
		traffic = is_ground ? RIFT_MAX(traffic, CREST_TRAFFIC) : traffic;
		Stretch stretch = {corner, (float)t, (float)(view->weight * traffic * seen_length / count), view_index,
		                   view->is_level && traffic == 1};
		RIFT_PUSH(outline->arena, &outline->stretches, stretch);
		outline->total_weight += stretch.weight;
	}
}

/* A border that lies in a side of the surface's box is where a tile meets the next, and any move there opens a crack.
 */
static void price_seam(const Outline *outline, const Edge *edge)
{
	const RiftSurface *surface = outline->surface;
	RiftVec3 outward = rift_vec3_normalize(rift_vec3_cross(edge->along, edge->face->normal));
	for (int axis = 0; axis < 3; axis++)
	{
		double lean = rift_vec3_axis(outward, axis);
		double side = rift_vec3_axis(lean > 0 ? surface->bounds.max : surface->bounds.min, axis);
		RiftVec3 normal = {axis == 0, axis == 1, axis == 2};
		bool is_level = fabs(rift_vec3_dot(normal, surface->stance.up)) > 0.5;
		if (is_level || fabs(lean) < 0.5 || fabs(rift_vec3_axis(edge->along, axis)) > SEAM_WIDTH ||
		    fabs(rift_vec3_axis(edge->start, axis) - side) > SEAM_WIDTH)
			continue;
		for (size_t k = 0; k < 2; k++)
		{
			RiftPrice *price = &outline->prices[edge->vertices[k]];
			RiftVec3 point = surface->positions[edge->vertices[k]];
			rift_price_guard_plane(price, point, rift_vec3_scale(normal, lean > 0 ? 1 : -1), SEAM_PRICE * edge->length,
			                       outline->arena);
			rift_quadric_add_plane(&price->quadric, edge->face->normal, -rift_vec3_dot(edge->face->normal, point),
			                       SEAM_PRICE * edge->length);
		}
	}
}

static void list_edge(Outline *outline, uint32_t corner)
{
	const RiftSurface *surface = outline->surface;
	Edge edge = edge_at(surface, corner);
	bool is_border = surface->twins[corner] == RIFT_NO_INDEX;
	const RiftFace *twin = is_border ? edge.face : &surface->faces[surface->twins[corner] / 3];
	/* A hollow edge is an outline only from behind. */
	if (!is_border && !twin->is_two_sided && rift_vec3_dot(twin->normal, edge.inward) > PROBE_OFFSET)
		return;
	outline->crease_count +=
	    edge.length > SHORTEST_CREASE && (is_border || rift_vec3_dot(edge.face->normal, twin->normal) < CREASE);
	if (is_border)
		price_seam(outline, &edge);
	RiftVec3 up = surface->stance.up;
	bool is_ground =
	    !is_border && rift_vec3_dot(edge.face->normal, up) > WALKABLE && rift_vec3_dot(twin->normal, up) > WALKABLE;
	for (uint8_t i = 0; i < RIFT_VIEW_COUNT; i++)
	{
		RiftVec3 view = outline->views[i].direction;
		if (is_border || (rift_vec3_dot(edge.face->normal, view) > 0) != (rift_vec3_dot(twin->normal, view) > 0))
			list_stretches(outline, corner, &edge, is_ground, i);
	}
}

/* Whether some shells close the line through a point: one of them faces the point, or the point is inside them. */
static bool is_closed(const RiftSurface *surface, uint32_t first, uint32_t count, RiftVec3 point, RiftVec3 reach)
{
	int backs = 0;
	for (int way = 0; way < 2 && count > 0; way++)
	{
		RiftVec3 step = rift_vec3_scale(reach, way ? -1 : 1);
		RiftRay ray = rift_segment(point, step);
		RiftRayHit hit;
		ray.hits_backs = true;
		if (!rift_ray_mesh_cast_parts(surface->rays, first, count, &ray, &hit))
			continue;
		if (surface->faces[rift_hit_face(surface, &hit)].is_two_sided ||
		    rift_vec3_dot(rift_vec3_load(hit.normal), step) < 0)
			return true;
		backs++;
	}
	return backs == 2;
}

static bool meets(const RiftSurface *surface, uint32_t first, uint32_t count, RiftVec3 point, RiftVec3 reach)
{
	RiftRay ray = rift_segment(rift_vec3_sub(point, reach), rift_vec3_scale(reach, 2));
	ray.hits_backs = true;
	return rift_ray_mesh_cast_parts(surface->rays, first, count, &ray, NULL);
}

/*
 * How far an edge may recede before a line gets past it, or HUGE_VAL. It is excused where its own shell lies beside it,
 * and for as deep as a much larger shell lies behind it. Shells of like size never excuse each other: bricks or leaves
 * that each relied on the next would all shrink.
 */
static double slack_at(const RiftSurface *surface, uint32_t shell, RiftVec3 point, RiftVec3 outward, RiftVec3 reach)
{
	static const double depths[] = {PROBE_OFFSET, 0.15, 0.6, 2.4};
	RiftVec3 beside = rift_vec3_add(point, rift_vec3_scale(outward, PROBE_OFFSET));
	if (shell > 0 && !meets(surface, 0, shell + 1, beside, reach))
		return 0;
	if (is_closed(surface, shell, 1, beside, reach))
		return HUGE_VAL;
	for (size_t i = 0; i < RIFT_COUNT(depths); i++)
	{
		RiftVec3 within = rift_vec3_sub(point, rift_vec3_scale(outward, depths[i]));
		if (i > 0 && !meets(surface, shell, 1, within, reach))
			break;
		if (!is_closed(surface, 0, surface->shells[shell].larger_count, within, reach))
			return i > 0 ? depths[i - 1] : 0;
	}
	return HUGE_VAL;
}

/* Across the edge as the view sees it, away from the face. */
static RiftVec3 outward_of(const Edge *edge, RiftVec3 view)
{
	RiftVec3 across = rift_vec3_normalize(rift_vec3_cross(edge->along, view));
	return rift_vec3_scale(across, rift_vec3_dot(across, edge->inward) > 0 ? -1 : 1);
}

static void probe_stretches(void *context, size_t job, size_t worker)
{
	(void)worker;
	const Outline *outline = context;
	for (size_t i = job * PROBES_PER_JOB; i < RIFT_MIN((job + 1) * PROBES_PER_JOB, outline->stretches.count); i++)
	{
		const Stretch *stretch = &outline->stretches.items[i];
		Edge edge = edge_at(outline->surface, stretch->edge);
		RiftVec3 view = outline->views[stretch->view].direction;
		RiftVec3 point = rift_vec3_add(edge.start, rift_vec3_scale(edge.along, stretch->t));
		outline->slacks[i] = slack_at(outline->surface, edge.face->shell, point, outward_of(&edge, view),
		                              rift_vec3_scale(view, stretch->is_at_eye_level ? EYE_LEVEL_REACH : REACH));
	}
}

static void price_stretch(const Outline *outline, const Stretch *stretch, double weight, double slack)
{
	Edge edge = edge_at(outline->surface, stretch->edge);
	RiftVec3 outward = outward_of(&edge, outline->views[stretch->view].direction);
	double margin = stretch->is_at_eye_level ? RIFT_MIN(MARGIN, MARGIN_SHARE * edge.length) : 0;
	for (size_t k = 0; k < 2; k++)
	{
		RiftPrice *price = &outline->prices[edge.vertices[k]];
		RiftVec3 point = rift_vec3_sub(outline->surface->positions[edge.vertices[k]], rift_vec3_scale(outward, slack));
		double share = weight * (k ? stretch->t : 1 - stretch->t);
		rift_price_guard_plane(price, rift_vec3_add(point, rift_vec3_scale(outward, margin)), outward, share,
		                       outline->arena);
		if (slack > 0)
			continue;
		rift_quadric_add_plane(&price->quadric, outward, -rift_vec3_dot(outward, point), GROWTH_PRICE * share);
		price->outline += share * (stretch->is_at_eye_level ? EYE_LEVEL_PROMINENCE : 1);
		if (stretch->is_at_eye_level)
			rift_price_guard_plane(price, rift_vec3_add(point, rift_vec3_scale(outward, FREE_GROWTH)),
			                       rift_vec3_scale(outward, -1), BULGE_PRICE * share, outline->arena);
	}
}

/* Keeps about as many stretches as there are probes, and gives the least weight that one then stands for. */
static double sample_stretches(Outline *outline, size_t full_count)
{
	size_t faces = RIFT_MIN(outline->surface->face_count + FACES_PER_CREASE * outline->crease_count, full_count);
	double probes = FEWEST_PROBES + PROBES_PER_FACE * (double)faces;
	double least_weight = (double)outline->stretches.count > probes ? outline->total_weight / probes : 0, owed = 0;
	size_t kept = 0;
	for (size_t i = 0; i < outline->stretches.count; i++)
	{
		owed += RIFT_MIN(outline->stretches.items[i].weight, least_weight);
		if (owed < least_weight)
			continue;
		owed -= least_weight;
		outline->stretches.items[kept++] = outline->stretches.items[i];
	}
	outline->stretches.count = kept;
	return least_weight;
}

void rift_price_outline(const RiftSurface *surface, size_t full_count, size_t jobs, RiftPrice *prices, RiftArena *arena)
{
	Outline outline = {.surface = surface, .prices = prices, .arena = arena};
	rift_views_make(surface->stance.up, outline.views);
	for (uint32_t corner = 0; corner < 3 * surface->face_count; corner++)
		if (corner < surface->twins[corner])
			list_edge(&outline, corner);
	double least_weight = sample_stretches(&outline, full_count);
	size_t count = outline.stretches.count;
	outline.slacks = RIFT_NEW_RAW(arena, double, count);
	rift_parallel_for(jobs, (count + PROBES_PER_JOB - 1) / PROBES_PER_JOB, probe_stretches, &outline);
	for (size_t i = 0; i < count; i++)
	{
		const Stretch *stretch = &outline.stretches.items[i];
		if (outline.slacks[i] < HUGE_VAL)
			price_stretch(&outline, stretch, RIFT_MAX(stretch->weight, least_weight), outline.slacks[i]);
	}
}
