/*
 * Rays that share their origin, a fan, or their direction, a comb. They go down the tree together. What depends on the
 * shared half is worked out once for each box and triangle, and the loops over the rays have no branch to mispredict.
 */
#include "geom/ray_records.h"

#include <string.h>

#define NEAREST_ENTRY 1e-30f
#define EACH_RAY(ray, set) \
	for (uint64_t left = (set), ray; left && ((ray) = (uint64_t)__builtin_ctzll(left), true); left &= left - 1)

/* The rays in the space of the scene, or of one of its meshes. */
typedef struct Level
{
	const RiftBvh *tree;
	/* A fan's origin and directions, or a comb's direction and origins. */
	RiftVectors shared;
	RiftLanes own[RIFT_RAY_BATCH_SIZE];
	/* Of the directions. A comb has one. */
	RiftLanes inverses[RIFT_RAY_BATCH_SIZE];
} Level;

typedef struct Nearest
{
	const RiftRayPlacement *placement;
	const RiftRayTriangles *triangles;
	unsigned lanes;
} Nearest;

typedef struct Cast
{
	const RiftRayBatch *batch;
	RiftLanes vectors[RIFT_RAY_BATCH_SIZE];
	Level scene, mesh;
	const RiftRayPlacement *placement;
	/* The same in each lane. */
	RiftLanes reaches[RIFT_RAY_BATCH_SIZE];
	/* The last takes what is no hit. */
	Nearest nearest[RIFT_RAY_BATCH_SIZE + 1];
	uint64_t hits;
	int64_t budget;
} Cast;

static inline RiftLanes least(RiftLanes v)
{
	v = rift_lanes_min(v, (RiftLanes){v[1], v[0], v[3], v[2]});
	return rift_lanes_min(v, (RiftLanes){v[2], v[3], v[0], v[1]});
}

/* ---- Triangles */

/* `a`, `b` and `c` are the sides of the edges that the ray passes. */
static inline void keep_nearest(Cast *cast, const RiftRayTriangles *triangles, uint64_t ray, RiftLanes a, RiftLanes b,
                                RiftLanes c, RiftLanes t)
{
	RiftLaneMask is_inside =
	    (rift_lanes_min(rift_lanes_min(a, b), c) >= 0) ^ (rift_lanes_max(rift_lanes_max(a, b), c) <= 0);
	t = rift_lanes_select(is_inside & (t >= 0), t, rift_lanes(INFINITY));
	cast->reaches[ray] = rift_lanes_min(least(t), cast->reaches[ray]);
	unsigned lanes = rift_lanes_bits(t == cast->reaches[ray]);
	cast->nearest[lanes ? ray : RIFT_RAY_BATCH_SIZE] = (Nearest){cast->placement, triangles, lanes};
	cast->hits |= (uint64_t)(lanes != 0) << ray;
}

static void hit_with_fan(Cast *cast, const RiftRayTriangles *triangles, uint64_t rays)
{
	RiftRayEdges edges = rift_ray_edges(triangles, cast->mesh.shared);
	RiftVectors normal = rift_ray_normals(triangles);
	RiftLanes depth = rift_vectors_dot(normal, rift_vectors_minus(triangles->corners[0], cast->mesh.shared));
	EACH_RAY (ray, rays)
	{
		RiftVectors direction = rift_vectors(cast->mesh.own[ray]);
		keep_nearest(cast, triangles, ray, rift_vectors_dot(edges.facing[0], direction),
		             rift_vectors_dot(edges.facing[1], direction), rift_vectors_dot(edges.facing[2], direction),
		             depth / rift_vectors_dot(normal, direction));
	}
}

/* The plane through an edge and along a comb. Swapping the ends negates it exactly, so neighbours leave no gap. */
typedef struct EdgePlane
{
	RiftVectors normal;
	RiftLanes offset;
} EdgePlane;

static inline EdgePlane edge_plane(RiftVectors from, RiftVectors to, RiftVectors direction)
{
	RiftVectors normal = rift_vectors_cross(rift_vectors_minus(to, from), direction);
	return (EdgePlane){normal, (rift_vectors_dot(normal, from) + rift_vectors_dot(normal, to)) / 2};
}

static void hit_with_comb(Cast *cast, const RiftRayTriangles *triangles, uint64_t rays)
{
	const RiftVectors *corners = triangles->corners;
	RiftVectors direction = cast->mesh.shared, normal = rift_ray_normals(triangles);
	EdgePlane a = edge_plane(corners[1], corners[2], direction), b = edge_plane(corners[2], corners[0], direction);
	EdgePlane c = edge_plane(corners[0], corners[1], direction);
	RiftLanes approach = rift_vectors_dot(normal, direction);
	EACH_RAY (ray, rays)
	{
		RiftVectors origin = rift_vectors(cast->mesh.own[ray]);
		keep_nearest(cast, triangles, ray, rift_vectors_dot(a.normal, origin) - a.offset,
		             rift_vectors_dot(b.normal, origin) - b.offset, rift_vectors_dot(c.normal, origin) - c.offset,
		             rift_vectors_dot(normal, rift_vectors_minus(corners[0], origin)) / approach);
	}
}

/* ---- Boxes */

typedef uint64_t TwoSets __attribute__((vector_size(16)));

/* For each child of a node: the rays that enter it, and how soon the first does, or else infinity. */
typedef struct Split
{
	TwoSets rays[2];
	RiftLanes entry;
} Split;

/* `in` and `out` are where the ray crosses the near and far planes of each axis. */
static inline void add_ray(Split *split, uint64_t ray, RiftVectors in, RiftVectors out, RiftLanes reach)
{
	RiftLanes entry = rift_lanes_max(rift_lanes_max(in.x, in.y), rift_lanes_max(in.z, rift_lanes(NEAREST_ENTRY)));
	RiftLanes exit = rift_lanes_min(rift_lanes_min(out.x, out.y), rift_lanes_min(out.z, reach));
	RiftLaneMask misses = entry * RIFT_BVH_LEEWAY > exit;
	uint64_t bit = (uint64_t)1 << ray;
	split->rays[0] |= ~(TwoSets)(RiftLaneMask){misses[0], misses[0], misses[1], misses[1]} & bit;
	split->rays[1] |= ~(TwoSets)(RiftLaneMask){misses[2], misses[2], misses[3], misses[3]} & bit;
	split->entry = rift_lanes_min((RiftLanes)((RiftLaneMask)entry | misses), split->entry);
}

static inline RiftVectors times(RiftVectors a, RiftVectors b)
{
	return (RiftVectors){a.x * b.x, a.y * b.y, a.z * b.z};
}

__attribute__((always_inline)) static inline Split split_fan(const Cast *cast, const Level *level,
                                                             const RiftBvhNode *node, uint64_t rays)
{
	const RiftLanes *planes = node->planes;
	RiftVectors low = rift_vectors_minus((RiftVectors){planes[0], planes[1], planes[2]}, level->shared);
	RiftVectors high = rift_vectors_minus((RiftVectors){planes[3], planes[4], planes[5]}, level->shared);
	Split split = {.entry = rift_lanes(INFINITY)};
	EACH_RAY (ray, rays)
	{
		RiftVectors inverse = rift_vectors(level->inverses[ray]), a = times(low, inverse), b = times(high, inverse);
		add_ray(&split, ray,
		        (RiftVectors){rift_lanes_min(a.x, b.x), rift_lanes_min(a.y, b.y), rift_lanes_min(a.z, b.z)},
		        (RiftVectors){rift_lanes_max(a.x, b.x), rift_lanes_max(a.y, b.y), rift_lanes_max(a.z, b.z)},
		        cast->reaches[ray]);
	}
	/* Sorted like this, the planes of a child that is not there enclose everything. */
	RiftLaneMask is_missing = planes[0] > planes[3];
	split.entry = rift_lanes_select(is_missing, rift_lanes(INFINITY), split.entry);
	return split;
}

__attribute__((always_inline)) static inline Split split_comb(const Cast *cast, const Level *level,
                                                              const RiftBvhNode *node, uint64_t rays)
{
	const RiftLanes *planes = node->planes;
	RiftVectors inverse = rift_vectors(level->inverses[0]);
	size_t is_falling = rift_lanes_bits(level->inverses[0] < 0);
	size_t x = 3 * (is_falling & 1), y = 3 * (is_falling >> 1 & 1), z = 3 * (is_falling >> 2 & 1);
	RiftVectors in = {planes[x], planes[1 + y], planes[2 + z]}, out = {planes[3 - x], planes[4 - y], planes[5 - z]};
	Split split = {.entry = rift_lanes(INFINITY)};
	EACH_RAY (ray, rays)
	{
		RiftVectors origin = rift_vectors(level->own[ray]);
		add_ray(&split, ray, times(rift_vectors_minus(in, origin), inverse),
		        times(rift_vectors_minus(out, origin), inverse), cast->reaches[ray]);
	}
	return split;
}

/* ---- The trees */

/* Fills in the level's rays, in the space where the batch's origin is at `origin`. False if they are out of range. */
__attribute__((always_inline)) static inline bool place_rays(const Cast *cast, Level *level,
                                                             const RiftRayPlacement *placement, RiftLanes origin,
                                                             uint64_t rays)
{
	RiftLanes direction = rift_into_mesh(placement, rift_lanes_of(cast->batch->direction));
	RiftLanes sizes = rift_lanes_abs(origin) + rift_lanes_abs(direction);
	bool is_comb = cast->batch->is_comb;
	level->shared = rift_vectors(is_comb ? direction : origin);
	level->inverses[0] = rift_bvh_inverse(direction);
	EACH_RAY (ray, rays)
	{
		RiftLanes vector = rift_into_mesh(placement, cast->vectors[ray]);
		sizes += rift_lanes_abs(vector);
		level->own[ray] = is_comb ? origin + vector : vector;
		if (!is_comb)
			level->inverses[ray] = rift_bvh_inverse(vector);
	}
	return rift_ray_is_in_range(sizes / 2);
}

static void visit_node(Cast *cast, const Level *level, const RiftBvhNode *node, uint64_t rays);
static void enter_mesh(Cast *cast, const RiftRayPlacement *placement, uint64_t rays);

static inline void visit(Cast *cast, const Level *level, uint32_t link, uint64_t rays)
{
	const void *record = rift_bvh_record(level->tree, link);
	if (!(link & RIFT_BVH_LEAF))
		visit_node(cast, level, record, rays);
	else if (level == &cast->scene)
		enter_mesh(cast, record, rays);
	else if (cast->batch->is_comb)
		hit_with_comb(cast, record, rays);
	else
		hit_with_fan(cast, record, rays);
}

static void enter_mesh(Cast *cast, const RiftRayPlacement *placement, uint64_t rays)
{
	RiftLanes origin =
	    rift_into_mesh(placement, rift_lanes_of(rift_vec3_sub(cast->batch->origin, placement->position)));
	cast->placement = placement;
	cast->mesh.tree = &placement->mesh->tree;
	if (--cast->budget >= 0 && place_rays(cast, &cast->mesh, placement, origin, rays))
		visit(cast, &cast->mesh, cast->mesh.tree->root, rays);
}

/* Near children first. Each one's number rides in the lowest bits of its entry. */
static void visit_node(Cast *cast, const Level *level, const RiftBvhNode *node, uint64_t rays)
{
	if (--cast->budget < 0)
		return;
	Split split = cast->batch->is_comb ? split_comb(cast, level, node, rays) : split_fan(cast, level, node, rays);
	uint64_t entering[4];
	memcpy(entering, split.rays, sizeof entering);
	RiftLanes keys = rift_lanes_min((RiftLanes)(((RiftLaneMask)split.entry & ~3) | (RiftLaneMask){0, 1, 2, 3}),
	                                rift_lanes(INFINITY));
	for (RiftLanes key; (key = least(keys))[0] < INFINITY;)
	{
		int child = ((RiftLaneMask)key)[0] & 3;
		keys = rift_lanes_select(keys == key, rift_lanes(INFINITY), keys);
		visit(cast, level, node->links[child], entering[child]);
	}
}

static RiftVec3 normal_at(const Nearest *nearest)
{
	const RiftVectors *corners = nearest->triangles->corners;
	int lane = __builtin_ctz(nearest->lanes);
	RiftVec3 points[3];
	for (size_t k = 0; k < 3; k++)
		points[k] = (RiftVec3){corners[k].x[lane], corners[k].y[lane], corners[k].z[lane]};
	return rift_normal_from_mesh(
	    nearest->placement, rift_vec3_cross(rift_vec3_sub(points[1], points[0]), rift_vec3_sub(points[2], points[0])));
}

uint64_t rift_ray_scene_cast_batch(const RiftRayScene *scene, const RiftRayBatch *batch, float *distances,
                                   RiftVec3 *normals, int64_t *budget)
{
	static const RiftRayPlacement unmoved = {.inverse = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
	if (scene->tree.root == RIFT_BVH_EMPTY || batch->count == 0)
		return 0;
	Cast cast;
	cast.batch = batch;
	cast.scene.tree = &scene->tree;
	cast.hits = 0;
	cast.budget = *budget;
	for (size_t ray = 0; ray < batch->count; ray++)
	{
		cast.vectors[ray] = rift_lanes_of(batch->vectors[ray]);
		cast.reaches[ray] = rift_lanes(batch->reach);
	}
	uint64_t all = UINT64_MAX >> (RIFT_RAY_BATCH_SIZE - batch->count);
	if (place_rays(&cast, &cast.scene, &unmoved, rift_lanes_of(rift_vec3_sub(batch->origin, scene->anchor)), all))
		visit(&cast, &cast.scene, scene->tree.root, all);
	EACH_RAY (ray, cast.hits)
	{
		distances[ray] = cast.reaches[ray][0];
		if (normals)
			normals[ray] = normal_at(&cast.nearest[ray]);
	}
	*budget = cast.budget;
	return cast.hits;
}
