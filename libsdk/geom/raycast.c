#include "geom/ray_records.h"

typedef struct LocalRay
{
	RiftLanes origin, direction;
	float reach;
	bool hits_backs;
	int32_t first_part, last_part;
	int64_t steps;
} LocalRay;

/* Shortens the ray to the nearest hit among four triangles. */
__attribute__((always_inline)) static inline bool hit_triangles(const RiftRayTriangles *triangles, LocalRay *ray,
                                                                RiftRayHit *hit)
{
	RiftVectors origin = rift_vectors(ray->origin), direction = rift_vectors(ray->direction);
	RiftRayEdges edges = rift_ray_edges(triangles, origin);
	RiftLanes wa = rift_vectors_dot(edges.facing[0], direction), wb = rift_vectors_dot(edges.facing[1], direction);
	RiftLanes wc = rift_vectors_dot(edges.facing[2], direction);
	RiftLaneMask is_front = rift_lanes_min(rift_lanes_min(wa, wb), wc) >= 0;
	RiftLaneMask is_back = rift_lanes_max(rift_lanes_max(wa, wb), wc) <= 0;
	RiftLaneMask is_inside = is_front | (is_back & ((triangles->parts < 0) | -(int32_t)ray->hits_backs));
	RiftLanes sum = wa + wb + wc;
	is_inside &= sum != 0;
	if (!rift_lanes_bits(is_inside))
		return false;

	RiftLaneMask parts = triangles->parts & INT32_MAX;
	is_inside &= (parts >= ray->first_part) & (parts <= ray->last_part);
	RiftVectors normal = rift_ray_normals(triangles);
	RiftLanes t = rift_vectors_dot(normal, rift_vectors_minus(triangles->corners[0], origin)) /
	              rift_vectors_dot(normal, direction);
	unsigned lanes = rift_lanes_bits(is_inside & (t >= 0) & (t <= ray->reach) & (t < INFINITY));
	if (!lanes || !hit)
		return lanes != 0;
	int best = __builtin_ctz(lanes);
	while ((lanes &= lanes - 1))
		best = t[__builtin_ctz(lanes)] < t[best] ? __builtin_ctz(lanes) : best;
	ray->reach = t[best];
	*hit = (RiftRayHit){.t = t[best],
	                    .u = wb[best] / sum[best],
	                    .v = wc[best] / sum[best],
	                    .normal = {normal.x[best], normal.y[best], normal.z[best]},
	                    .part = (uint32_t)parts[best],
	                    .triangle = triangles->indices[best]};
	return true;
}

__attribute__((always_inline)) static inline bool cast_local(const RiftRayMesh *mesh, LocalRay *ray, RiftRayHit *hit)
{
	RiftBvhWalk walk;
	rift_bvh_start(&walk, &mesh->tree, ray->origin, ray->direction);
	bool has_hit = false;
	for (const RiftRayTriangles *leaf;
	     (hit || !has_hit) && (leaf = rift_bvh_next(&walk, &mesh->tree, ray->reach, hit != NULL));)
		has_hit |= hit_triangles(leaf, ray, hit);
	ray->steps += walk.steps;
	return has_hit;
}

static inline RiftLanes origin_from(const RiftRay *ray, RiftVec3 anchor)
{
	return rift_lanes_of(rift_vec3_sub(rift_vec3_of(ray->origin), anchor));
}

static inline bool localise(const RiftRay *ray, RiftVec3 anchor, LocalRay *local)
{
	*local = (LocalRay){.origin = origin_from(ray, anchor),
	                    .direction = {ray->direction[0], ray->direction[1], ray->direction[2], 0},
	                    .reach = ray->reach,
	                    .hits_backs = ray->hits_backs,
	                    .last_part = INT32_MAX};
	return rift_ray_is_in_range(local->origin / 2) && rift_ray_is_in_range(local->direction) && ray->reach >= 0;
}

bool rift_ray_mesh_cast_parts(const RiftRayMesh *mesh, uint32_t first, uint32_t count, const RiftRay *ray,
                              RiftRayHit *hit)
{
	LocalRay local;
	if (count == 0 || !localise(ray, (RiftVec3){0}, &local))
		return false;
	local.first_part = (int32_t)first;
	local.last_part = (int32_t)(first + count - 1);
	return hit ? cast_local(mesh, &local, hit) : cast_local(mesh, &local, NULL);
}

bool rift_ray_mesh_cast(const RiftRayMesh *mesh, const RiftRay *ray, RiftRayHit *hit)
{
	return rift_ray_mesh_cast_parts(mesh, 0, INT32_MAX, ray, hit);
}

/* Scenes */

static inline void leave_placement(const RiftRayPlacement *placement, RiftRayHit *hit)
{
	RiftVec3 normal = rift_normal_from_mesh(placement, rift_vec3_load(hit->normal));
	rift_vec3_store(hit->normal,
	                rift_vec3_scale(normal, 1 / (fabs(normal.x) + fabs(normal.y) + fabs(normal.z) + 1e-300)));
	hit->instance = placement->index;
}

__attribute__((always_inline)) static inline bool cast_scene(const RiftRayScene *scene, const RiftRay *ray,
                                                             RiftRayHit *hit, int64_t *budget)
{
	LocalRay local;
	if (!localise(ray, scene->anchor, &local))
		return false;
	RiftLanes direction = local.direction;
	RiftBvhWalk walk;
	rift_bvh_start(&walk, &scene->tree, local.origin, direction);
	const RiftRayPlacement *nearest = NULL, *leaf;
	while ((hit || !nearest) && local.steps < *budget && (leaf = rift_bvh_next(&walk, &scene->tree, local.reach, true)))
	{
		local.origin = rift_into_mesh(leaf, origin_from(ray, leaf->position));
		local.direction = rift_into_mesh(leaf, direction);
		if (rift_ray_is_in_range(rift_lanes_abs(local.origin) + rift_lanes_abs(local.direction)) &&
		    cast_local(leaf->mesh, &local, hit))
			nearest = leaf;
	}
	*budget -= local.steps + walk.steps;
	if (nearest && hit)
		leave_placement(nearest, hit);
	return nearest != NULL;
}

bool rift_ray_scene_cast_within(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit, int64_t *budget)
{
	return hit ? cast_scene(scene, ray, hit, budget) : cast_scene(scene, ray, NULL, budget);
}

bool rift_ray_scene_cast(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit)
{
	return rift_ray_scene_cast_within(scene, ray, hit, &(int64_t){INT64_MAX});
}
