#include "bake/low/prune.h"

#include "bake/low/views.h"
#include "base/table.h"

/* How far off the inside of a solid may be. A two-sided skin may be a room's, so there is less trust in that. */
#define ONE_SIDED_REACH 16.0
#define TWO_SIDED_REACH 1.0
#define LIFT 0.002
#define SHARD_SHARE 0.7

static const double POINTS[][2] = {{0.33, 0.33}, {0.04, 0.04}, {0.92, 0.04}, {0.04, 0.92},
                                   {0.48, 0.04}, {0.04, 0.48}, {0.48, 0.48}};
/* Across the face, for each step along its normal. */
static const double LEANS[][2] = {{0, 0}, {2, 0.3}, {-1.3, 1.6}, {-0.7, -1.9}};

static bool meets_a_back(const RiftRayMesh *rays, RiftVec3 point, RiftVec3 direction)
{
	RiftRay ray = rift_segment(point, rift_vec3_normalize(direction));
	RiftRayHit hit;
	ray.reach = ONE_SIDED_REACH;
	ray.hits_backs = true;
	return rift_ray_mesh_cast(rays, &ray, &hit) && rift_vec3_dot(rift_vec3_load(hit.normal), direction) > 0 &&
	       (hit.part == 0 || hit.t < TWO_SIDED_REACH);
}

static bool is_buried(const RiftShape *shape, const RiftRayMesh *rays, size_t face, RiftVec3 normal)
{
	RiftVec3 x = rift_perpendicular(normal), y = rift_vec3_cross(normal, x);
	for (size_t lean = 0; lean < RIFT_COUNT(LEANS); lean++)
		for (size_t i = 0; i < (lean ? 4 : RIFT_COUNT(POINTS)); i++)
		{
			RiftVec3 point =
			    rift_triangle_point(shape->positions, shape->corners + 3 * face, POINTS[i][0], POINTS[i][1]);
			RiftVec3 across = rift_vec3_add(rift_vec3_scale(x, LEANS[lean][0]), rift_vec3_scale(y, LEANS[lean][1]));
			if (!meets_a_back(rays, rift_vec3_add(point, rift_vec3_scale(normal, LIFT)), rift_vec3_add(normal, across)))
				return false;
		}
	return true;
}

/* The same for faces that show alike: it starts at the least corner, and a two-sided face's runs either way. */
static RiftStr face_key(const uint32_t corners[3], bool is_two_sided, uint32_t key[4])
{
	size_t first = corners[1] < corners[0];
	first = corners[2] < corners[first] ? 2 : first;
	uint32_t second = corners[(first + 1) % 3], third = corners[(first + 2) % 3];
	bool is_swapped = is_two_sided && third < second;
	memcpy(key, (uint32_t[4]){corners[first], is_swapped ? third : second, is_swapped ? second : third, is_two_sided},
	       4 * sizeof *key);
	return (RiftStr){(const char *)key, 4 * sizeof *key};
}

/* For each shell: whether it lies flat on a wall or carries next to none of the outline, and is mostly lost or left to
 * decals. */
static bool *find_shards(const RiftShape *shape, const RiftSurface *surface, const RiftPrice *prices,
                         const bool *is_relief, RiftArena *arena)
{
	double *areas = RIFT_NEW(arena, double, surface->shell_count),
	       *outlines = RIFT_NEW(arena, double, surface->shell_count);
	for (size_t face = 0; face < shape->face_count; face++)
		if (!is_relief[shape->origins[face]])
			areas[surface->faces[shape->origins[face]].shell] +=
			    rift_vec3_length(rift_triangle_normal(shape->positions, shape->corners + 3 * face)) / 2;
	for (size_t corner = 0; corner < 3 * surface->face_count; corner++)
	{
		double *outline = &outlines[surface->faces[corner / 3].shell];
		*outline = RIFT_MAX(*outline, prices[surface->corners[corner]].outline);
	}
	bool *is_shard = RIFT_NEW_RAW(arena, bool, surface->shell_count);
	for (size_t i = 0; i < surface->shell_count; i++)
	{
		const RiftShell *shell = &surface->shells[i];
		bool is_panel = shell->face_count <= 2 && is_relief[shell->first_face];
		is_shard[i] = shell->larger_count > 0 && shell->area < RIFT_LARGEST_TRIM &&
		              (is_panel || outlines[i] < RIFT_FAINT_OUTLINE) && areas[i] < SHARD_SHARE * shell->area;
	}
	return is_shard;
}

static void keep_face(RiftShape *shape, size_t face, size_t *kept)
{
	memmove(shape->corners + 3 * *kept, shape->corners + 3 * face, 3 * sizeof(uint32_t));
	shape->origins[(*kept)++] = shape->origins[face];
}

static void drop_shards(RiftShape *shape, const RiftSurface *surface, const RiftPrice *prices, const bool *is_relief,
                        RiftArena *arena)
{
	const bool *is_shard = find_shards(shape, surface, prices, is_relief, arena);
	size_t kept = 0;
	for (size_t face = 0; face < shape->face_count; face++)
		if (!is_shard[surface->faces[shape->origins[face]].shell])
			keep_face(shape, face, &kept);
	shape->face_count = kept;
}

void rift_prune(RiftShape *shape, const RiftSurface *surface, const RiftPrice *prices, const bool *is_relief,
                RiftArena *arena)
{
	drop_shards(shape, surface, prices, is_relief, arena);
	const RiftRayMesh *rays = rift_shape_rays(shape, surface, arena);
	uint32_t *keys = RIFT_NEW_RAW(arena, uint32_t, 4 * shape->face_count);
	RiftTable seen = {0};
	size_t kept = 0;
	rift_table_reserve(arena, &seen, shape->face_count);
	for (size_t face = 0; face < shape->face_count; face++)
	{
		bool is_two_sided = surface->faces[shape->origins[face]].is_two_sided;
		RiftVec3 normal = rift_shape_normal(shape, face);
		if (is_buried(shape, rays, face, normal) &&
		    (!is_two_sided || is_buried(shape, rays, face, rift_vec3_scale(normal, -1))))
			continue;
		if (rift_table_add(arena, &seen, face_key(shape->corners + 3 * face, is_two_sided, keys + 4 * face), face) ==
		    face)
			keep_face(shape, face, &kept);
	}
	shape->face_count = kept;
}
