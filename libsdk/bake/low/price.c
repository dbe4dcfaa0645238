#include "bake/low/price.h"

/* For a square metre of face, and for a metre of line between black and white, each moved by a metre. */
#define SHAPE_PRICE 0.02
#define LINE_PRICE 0.03
/* For a square metre of face that sinks by a metre. Being in proportion, it keeps walls flat where a square would dent
 * them. */
#define DENT_PRICE 0.001
/* A floor that sinks lets the terrain under it show. It lies within this many metres of the surface's foot. */
#define FLOOR_DENT_PRICE 0.01
#define FLOOR_HEIGHT 1.0

/* Guards are joined within the angle of this cosine, and this many metres. */
#define SAME_FACING 0.98
#define SAME_DEPTH 0.02

void rift_price_add_guard(RiftPrice *price, RiftGuard guard, RiftVec3 point, RiftArena *arena)
{
	double side = rift_guard_side(&guard, point);
	for (RiftGuard *old = price->guards.items; old && old < price->guards.items + price->guards.count; old++)
	{
		double both = old->weight * guard.weight;
		if (rift_vec3_dot(old->normal, guard.normal) > SAME_FACING * both &&
		    fabs(rift_guard_side(old, point) * guard.weight - side * old->weight) < SAME_DEPTH * both)
		{
			*old = (RiftGuard){rift_vec3_add(old->normal, guard.normal), old->offset + guard.offset,
			                   old->weight + guard.weight};
			return;
		}
	}
	RIFT_PUSH(arena, &price->guards, guard);
}

RiftPrice rift_price_copy(const RiftPrice *price, RiftArena *arena)
{
	RiftPrice copy = *price;
	copy.guards.items = rift_alloc_copy(arena, price->guards.items, price->guards.count, sizeof(RiftGuard));
	copy.guards.capacity = copy.guards.count;
	return copy;
}

void rift_price_guard_plane(RiftPrice *price, RiftVec3 point, RiftVec3 normal, double weight, RiftArena *arena)
{
	RiftGuard guard = {rift_vec3_scale(normal, weight), -weight * rift_vec3_dot(normal, point), weight};
	if (weight > 0)
		rift_price_add_guard(price, guard, point, arena);
}

static void add_plane(const RiftSurface *surface, RiftPrice *prices, size_t corner, RiftVec3 normal, double weight)
{
	rift_quadric_add_plane(&prices[surface->corners[corner]].quadric, normal,
	                       -rift_vec3_dot(normal, rift_corner_position(surface, corner)), weight);
}

static void price_line(const RiftSurface *surface, RiftPrice *prices, size_t edge, double contrast)
{
	size_t next = rift_next_corner(edge);
	RiftVec3 along = rift_vec3_sub(rift_corner_position(surface, next), rift_corner_position(surface, edge));
	const RiftFace *face = &surface->faces[edge / 3];
	if (surface->twins[edge] != RIFT_NO_INDEX && surface->faces[surface->twins[edge] / 3].area > face->area)
		face = &surface->faces[surface->twins[edge] / 3];
	RiftVec3 across = rift_vec3_normalize(rift_vec3_cross(along, face->normal));
	double weight = LINE_PRICE * contrast * rift_vec3_length(along) / 2;
	add_plane(surface, prices, edge, across, weight);
	add_plane(surface, prices, next, across, weight);
}

static bool is_floor(const RiftSurface *surface, size_t corner)
{
	RiftVec3 up = surface->stance.up;
	return rift_vec3_dot(surface->faces[corner / 3].normal, up) > 0.9 &&
	       rift_vec3_dot(rift_corner_position(surface, corner), up) < surface->foot + FLOOR_HEIGHT;
}

static void iron(const RiftSurface *surface, const RiftDetails *details, RiftPrice *prices)
{
	for (size_t corner = 0; corner < 3 * surface->face_count; corner++)
	{
		uint32_t vertex = surface->corners[corner], wall = details->walls[vertex];
		RiftVec3 point = prices[vertex].start = surface->positions[vertex];
		if (wall == RIFT_NO_INDEX || surface->faces[wall].shell != surface->faces[corner / 3].shell)
			continue;
		RiftVec3 normal = surface->faces[wall].normal;
		double offset = -rift_vec3_dot(normal, rift_corner_position(surface, 3 * (size_t)wall));
		double height = rift_vec3_dot(normal, point) + offset;
		if (height > 0 && prices[vertex].outline >= RIFT_FAINT_OUTLINE)
			continue;
		prices[vertex] = (RiftPrice){.start = rift_vec3_sub(point, rift_vec3_scale(normal, height))};
		rift_quadric_add_plane(&prices[vertex].quadric, normal, offset, SHAPE_PRICE);
	}
}

void rift_price_look(const RiftSurface *surface, const RiftLook *look, const RiftDetails *details, RiftPrice *prices,
                     RiftArena *arena)
{
	const bool *is_relief = details->is_relief;
	iron(surface, details, prices);
	for (size_t corner = 0; corner < 3 * surface->face_count; corner++)
	{
		const RiftFace *face = &surface->faces[corner / 3];
		size_t twin = surface->twins[corner];
		if (is_relief[corner / 3] && prices[surface->corners[corner]].outline < RIFT_FAINT_OUTLINE)
			continue;
		add_plane(surface, prices, corner, face->normal, SHAPE_PRICE * face->area / 3);
		rift_price_guard_plane(&prices[surface->corners[corner]], rift_corner_position(surface, corner), face->normal,
		                       (is_floor(surface, corner) ? FLOOR_DENT_PRICE : DENT_PRICE) * face->area / 3, arena);
		if (look->lines[corner] > 0 && (twin == RIFT_NO_INDEX || !is_relief[twin / 3]))
			price_line(surface, prices, corner, look->lines[corner]);
	}
}
