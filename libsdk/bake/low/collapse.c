#include "bake/low/collapse.h"

/* The price limit rises by steps, so that cheap merges come first. These are shares of the fair price. */
#define FIRST_LIMIT (1.0 / 64)
#define CHEAP (1.0 / 32)
#define LIMIT_STEP 2
/* How far a vertex may leave the surface's box. More would make tiles overlap. */
#define BOX_MARGIN 0.03
/* The depth behind a guard at which the spring that stands in for it pushes as hard as the guard does. */
#define SPRING_DEPTH 0.003
#define SPRING_ROUNDS 3
/* A face may turn by no more than the angle with this cosine. */
#define LEAST_AGREEMENT 0.2
/* Merging at a vertex with more faces than this would take time by the square. */
#define LARGEST_FAN 96
/* With fewer faces a plank is a wedge, and a fence of them has gaps. */
#define BOX_FACES 12

typedef struct Vertex
{
	RiftPrice price;
	/* What its quadric charges where it is. */
	double drift;
	/* The first of its corners, which `next_in_fan` chains. Those of dead faces are unchained late. */
	uint32_t fan;
	uint32_t last_merge_pass;
} Vertex;

typedef struct Collapse
{
	Vertex *vertices;
	RiftVec3 *positions;
	uint32_t *merged, *corners, *next_in_fan;
	/* What merging along each edge cost when last asked. It seldom falls, so a dear edge need not be asked again. */
	float *quotes;
	bool *is_dead;
	/* The faces that lived when this pass began. */
	uint32_t *faces;
	size_t listed_count, live_count;
	uint32_t pass;
	/* Past the fair price, the guards' prices rise with the limit, so that only looks give way. */
	double surcharge;
	RiftBounds box;
	RiftArena *arena;
} Collapse;

/* The faces around the two ends of an edge, by their corner at either end. */
typedef struct Fans
{
	uint32_t ends[2];
	uint32_t kept[LARGEST_FAN], lost[LARGEST_FAN];
	size_t kept_count, lost_count;
} Fans;

typedef struct Offer
{
	RiftVec3 position;
	double cost;
} Offer;

static bool gather_fans(Collapse *collapse, Fans *fans)
{
	fans->kept_count = fans->lost_count = 0;
	for (int side = 0; side < 2; side++)
		for (uint32_t *link = &collapse->vertices[fans->ends[side]].fan; *link != RIFT_NO_INDEX;)
		{
			uint32_t corner = *link, other = fans->ends[!side];
			if (collapse->is_dead[corner / 3])
			{
				*link = collapse->next_in_fan[corner];
				continue;
			}
			if (fans->kept_count + fans->lost_count == LARGEST_FAN)
				return false;
			const uint32_t *face = collapse->corners + corner - corner % 3;
			if (face[0] != other && face[1] != other && face[2] != other)
				fans->kept[fans->kept_count++] = corner;
			else if (side == 0)
				fans->lost[fans->lost_count++] = corner;
			link = &collapse->next_in_fan[corner];
		}
	return true;
}

static bool turns_a_face_over(const Collapse *collapse, const Fans *fans, RiftVec3 position)
{
	for (size_t i = 0; i < fans->kept_count; i++)
	{
		size_t corner = fans->kept[i], next = rift_next_corner(corner);
		RiftVec3 base = collapse->positions[collapse->corners[next]];
		RiftVec3 far_edge = rift_vec3_sub(collapse->positions[collapse->corners[rift_next_corner(next)]], base);
		RiftVec3 before =
		    rift_vec3_cross(far_edge, rift_vec3_sub(collapse->positions[collapse->corners[corner]], base));
		RiftVec3 after = rift_vec3_cross(far_edge, rift_vec3_sub(position, base));
		double agreement = rift_vec3_dot(before, after), before_size = rift_vec3_dot(before, before);
		double least = LEAST_AGREEMENT * LEAST_AGREEMENT * before_size * rift_vec3_dot(after, after);
		if (before_size > 1e-14 && agreement * fabs(agreement) <= least)
			return true;
	}
	return false;
}

/* What a point pays to the guards of both ends. Each guard that it is behind adds a spring to `springs`, if given. */
static double guard_cost(const Collapse *collapse, const Vertex *const ends[2], RiftVec3 point, RiftQuadric *springs)
{
	double cost = 0;
	for (int side = 0; side < 2; side++)
		for (size_t i = 0; i < ends[side]->price.guards.count; i++)
		{
			const RiftGuard *guard = &ends[side]->price.guards.items[i];
			double depth = -rift_guard_side(guard, point);
			cost += depth > 0 ? depth : 0;
			if (springs && depth > SPRING_DEPTH * guard->weight)
				rift_quadric_add_plane(springs, guard->normal, guard->offset,
				                       collapse->surcharge / (2 * SPRING_DEPTH * guard->weight));
		}
	return collapse->surcharge * cost;
}

/* Starts where the quadric is least, and lets the guards push the point out. */
static Offer free_offer(const Collapse *collapse, const Vertex *const ends[2], const RiftQuadric *quadric,
                        RiftVec3 point, double pull)
{
	Offer best = {point, HUGE_VAL};
	RiftQuadric sprung = *quadric;
	for (int round = 0;; round++)
	{
		point = rift_vec3_min(rift_vec3_max(point, collapse->box.min), collapse->box.max);
		double stiffness = sprung.diagonal.x + sprung.diagonal.y + sprung.diagonal.z;
		double cost =
		    rift_quadric_at(quadric, point) + guard_cost(collapse, ends, point, round < SPRING_ROUNDS ? &sprung : NULL);
		if (cost < best.cost)
			best = (Offer){point, cost};
		if (stiffness == sprung.diagonal.x + sprung.diagonal.y + sprung.diagonal.z)
			return best;
		point = rift_quadric_least(&sprung, point, pull);
	}
}

/* The cheapest place for the merged vertex. A cost above `limit` may be an estimate, and has no place. */
static Offer best_offer(const Collapse *collapse, const Fans *fans, double limit)
{
	const Vertex *const ends[2] = {&collapse->vertices[fans->ends[0]], &collapse->vertices[fans->ends[1]]};
	RiftVec3 a = collapse->positions[fans->ends[0]], b = collapse->positions[fans->ends[1]];
	RiftQuadric quadric = rift_quadric_sum(&ends[0]->price.quadric, &ends[1]->price.quadric);
	double pull = 1e-4 * (quadric.diagonal.x + quadric.diagonal.y + quadric.diagonal.z);
	RiftVec3 least = rift_quadric_least(&quadric, rift_vec3_scale(rift_vec3_add(a, b), 0.5), pull);
	Offer best = {least, rift_quadric_at(&quadric, least)};
	if (best.cost > limit)
		return best;

	Offer offers[3] = {{a, rift_quadric_at(&quadric, a)},
	                   {b, rift_quadric_at(&quadric, b)},
	                   free_offer(collapse, ends, &quadric, least, pull)};
	/* An end is the better of two equal places, since its attributes are known exactly. */
	offers[2].cost += 1e-9;
	for (int i = 0; i < 2; i++)
		offers[i].cost += offers[i].cost <= limit ? guard_cost(collapse, ends, offers[i].position, NULL) : 0;
	for (;;)
	{
		Offer *cheapest = &offers[offers[1].cost < offers[0].cost];
		cheapest = offers[2].cost < cheapest->cost ? &offers[2] : cheapest;
		if (!(cheapest->cost <= limit) || !turns_a_face_over(collapse, fans, cheapest->position))
			return *cheapest;
		cheapest->cost = 1.5 * limit;
	}
}

static void merge(Collapse *collapse, const Fans *fans, Offer offer)
{
	uint32_t kept = fans->ends[0], gone = fans->ends[1];
	Vertex *vertex = &collapse->vertices[kept];
	const RiftPrice *other = &collapse->vertices[gone].price;
	vertex->price.quadric = rift_quadric_sum(&vertex->price.quadric, &other->quadric);
	for (size_t i = 0; i < other->guards.count; i++)
		rift_price_add_guard(&vertex->price, other->guards.items[i], offer.position, collapse->arena);
	vertex->drift = rift_quadric_at(&vertex->price.quadric, offer.position);

	vertex->last_merge_pass = collapse->pass;
	vertex->fan = RIFT_NO_INDEX;
	collapse->positions[kept] = offer.position;
	collapse->merged[gone] = kept;

	for (size_t i = 0; i < fans->lost_count; i++)
		collapse->is_dead[fans->lost[i] / 3] = true;
	collapse->live_count -= fans->lost_count;
	for (size_t i = 0; i < fans->kept_count; i++)
	{
		uint32_t corner = fans->kept[i];
		collapse->corners[corner] = kept;
		collapse->next_in_fan[corner] = vertex->fan;
		vertex->fan = corner;
	}
}

static void try_edge(Collapse *collapse, size_t edge, double limit)
{
	Fans fans;
	fans.ends[0] = collapse->corners[edge];
	fans.ends[1] = collapse->corners[rift_next_corner(edge)];
	const Vertex *a = &collapse->vertices[fans.ends[0]], *b = &collapse->vertices[fans.ends[1]];
	if (a->last_merge_pass == collapse->pass || b->last_merge_pass == collapse->pass)
		return;
	if (!gather_fans(collapse, &fans))
	{
		collapse->quotes[edge] = (float)(1.5 * limit);
		return;
	}
	/* Drift is paid for once, but sinking at every merge, so that it cannot add up. */
	double paid = a->drift + b->drift;
	Offer offer = best_offer(collapse, &fans, limit + paid);
	if (offer.cost <= limit + paid)
	{
		merge(collapse, &fans, offer);
		return;
	}
	float quote = (float)RIFT_MIN(offer.cost - paid, 1e30);
	for (size_t i = 0; i < fans.lost_count; i++)
	{
		size_t next = rift_next_corner(fans.lost[i]);
		collapse->quotes[collapse->corners[next] == fans.ends[1] ? fans.lost[i] : rift_next_corner(next)] = quote;
	}
}

/* A vertex merges once in a pass, which keeps one from swallowing its whole neighbourhood before others have a turn. */
static void run_pass(Collapse *collapse, double limit, size_t face_goal)
{
	size_t listed = 0;
	collapse->pass++;
	for (size_t i = 0; i < collapse->listed_count; i++)
	{
		size_t face = collapse->faces[i];
		for (size_t edge = 3 * face; edge < 3 * face + 3 && !collapse->is_dead[face]; edge++)
			if (collapse->quotes[edge] <= limit && collapse->live_count > face_goal)
				try_edge(collapse, edge, limit);
		collapse->faces[listed] = (uint32_t)face;
		listed += !collapse->is_dead[face];
	}
	collapse->listed_count = listed;
}

static void run_passes(Collapse *collapse, double limit, size_t face_goal)
{
	size_t before;
	do
	{
		before = collapse->live_count;
		run_pass(collapse, limit, face_goal);
	} while (32 * (before - collapse->live_count) > before);
}

static Collapse start(const RiftSurface *surface, const RiftPrice *prices, RiftArena *arena)
{
	size_t corner_count = 3 * surface->face_count;
	Collapse collapse = {.vertices = RIFT_NEW_RAW(arena, Vertex, surface->vertex_count),
	                     .positions = RIFT_NEW_RAW(arena, RiftVec3, surface->vertex_count),
	                     .merged = rift_sets_make(surface->vertex_count, arena),
	                     .corners = rift_alloc_copy(arena, surface->corners, corner_count, sizeof(uint32_t)),
	                     .next_in_fan = RIFT_NEW_RAW(arena, uint32_t, corner_count),
	                     .quotes = RIFT_NEW(arena, float, corner_count),
	                     .is_dead = RIFT_NEW(arena, bool, surface->face_count),
	                     .faces = rift_sets_make(surface->face_count, arena),
	                     .listed_count = surface->face_count,
	                     .live_count = surface->face_count,
	                     .box = rift_bounds_grow(surface->bounds, BOX_MARGIN),
	                     .arena = arena};
	for (size_t i = 0; i < surface->vertex_count; i++)
	{
		collapse.vertices[i] = (Vertex){.price = rift_price_copy(&prices[i], arena), .fan = RIFT_NO_INDEX};
		collapse.positions[i] = prices[i].start;
	}
	for (uint32_t corner = 0; corner < corner_count; corner++)
	{
		Vertex *vertex = &collapse.vertices[collapse.corners[corner]];
		collapse.next_in_fan[corner] = vertex->fan;
		vertex->fan = corner;
	}
	return collapse;
}

static RiftShape finish(Collapse *collapse, size_t vertex_count)
{
	RiftShape shape = {0, collapse->corners, collapse->faces, collapse->positions, collapse->merged};
	for (size_t i = 0; i < collapse->listed_count; i++)
	{
		size_t face = collapse->faces[i];
		if (collapse->is_dead[face])
			continue;
		memmove(shape.corners + 3 * shape.face_count, shape.corners + 3 * face, 3 * sizeof(uint32_t));
		shape.origins[shape.face_count++] = (uint32_t)face;
	}
	for (size_t i = 0; i < vertex_count; i++)
		shape.merged[i] = rift_set_find(shape.merged, i);
	return shape;
}

static size_t face_goal_at(const RiftAllowance *allowance, double limit)
{
	if (limit > allowance->fair)
		return allowance->face_goal;
	size_t fair_goal = RIFT_MAX(allowance->face_goal / 2, RIFT_MIN(allowance->face_goal, BOX_FACES));
	return limit > CHEAP * allowance->fair ? fair_goal : 0;
}

RiftShape rift_collapse(const RiftSurface *surface, const RiftPrice *prices, RiftAllowance allowance, RiftArena *arena)
{
	Collapse collapse = start(surface, prices, arena);
	double limit = FIRST_LIMIT * allowance.fair;
	while (limit <= allowance.dear && collapse.live_count > face_goal_at(&allowance, limit))
	{
		collapse.surcharge = allowance.strictness * RIFT_MAX(limit / allowance.fair, 1);
		run_passes(&collapse, limit, face_goal_at(&allowance, limit));
		limit *= LIMIT_STEP;
	}
	return finish(&collapse, surface->vertex_count);
}
