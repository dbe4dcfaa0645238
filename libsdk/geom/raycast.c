#include "geom/raycast.h"

#include "geom/bvh.h"

#include <string.h>

#define TWO_SIDED 0x80000000u

struct RiftRayMesh
{
	RiftBvh tree;
};

struct RiftRayScene
{
	RiftBvh tree;
	/* The tree's boxes are measured from here, which keeps them tight in a scene far from the origin. */
	double anchor[3];
};

typedef struct Vectors
{
	RiftLanes x, y, z;
} Vectors;

/* A mesh's leaf. Unused lanes hold triangles of no area. */
typedef struct Triangles
{
	Vectors corners[3];
	/* With TWO_SIDED, which is the sign bit. */
	RiftLaneMask parts;
	uint32_t indices[4];
} Triangles;

/* A scene's leaf. */
typedef struct Placement
{
	_Alignas(16) double inverse[3][3];
	double position[3];
	const RiftRayMesh *mesh;
	uint32_t index;
} Placement;

static bool is_in_range(const float point[3])
{
	return fabsf(point[0]) <= RIFT_RAY_MAX_COORDINATE && fabsf(point[1]) <= RIFT_RAY_MAX_COORDINATE &&
	       fabsf(point[2]) <= RIFT_RAY_MAX_COORDINATE;
}

static bool narrow(const double wide[3], float point[3])
{
	for (int axis = 0; axis < 3; axis++)
	{
		if (!(fabs(wide[axis]) <= RIFT_RAY_MAX_COORDINATE))
			return false;
		point[axis] = (float)wide[axis];
	}
	return true;
}

size_t rift_ray_scratch_bound(size_t count)
{
	return count > RIFT_RAY_MAX_COUNT ? 0 : (count + 1) * sizeof(RiftBvhItem);
}

/* Meshes */

static size_t vertex_at(const RiftRayPart *part, size_t corner)
{
	if (!part->indices)
		return corner;
	return part->index_size == 2 ? ((const uint16_t *)part->indices)[corner]
	                             : ((const uint32_t *)part->indices)[corner];
}

static bool read_triangle(const RiftRayPart *part, size_t triangle, float corners[3][3])
{
	size_t stride = part->stride ? part->stride : sizeof corners[0];
	for (size_t k = 0; k < 3; k++)
	{
		size_t vertex = vertex_at(part, 3 * triangle + k);
		if (vertex >= part->vertex_count)
			return false;
		memcpy(corners[k], (const char *)part->positions + vertex * stride, sizeof corners[k]);
		if (!is_in_range(corners[k]))
			return false;
	}
	return true;
}

static void write_triangles(void *leaf, const RiftBvhItem *items, size_t count, const void *context)
{
	Triangles *triangles = memset(leaf, 0, sizeof(Triangles));
	for (size_t lane = 0; lane < count; lane++)
	{
		const RiftRayPart *part = (const RiftRayPart *)context + items[lane].part;
		float corners[3][3] = {{0}};
		read_triangle(part, items[lane].index, corners);
		for (size_t k = 0; k < 3; k++)
		{
			triangles->corners[k].x[lane] = corners[k][0];
			triangles->corners[k].y[lane] = corners[k][1];
			triangles->corners[k].z[lane] = corners[k][2];
		}
		triangles->parts[lane] = (int32_t)(items[lane].part | (part->is_two_sided ? TWO_SIDED : 0));
		triangles->indices[lane] = items[lane].index;
	}
}

static RiftBvhLeaves triangle_leaves(const RiftRayPart *parts)
{
	return (RiftBvhLeaves){4, sizeof(Triangles), write_triangles, parts};
}

size_t rift_ray_mesh_bound(size_t triangle_count)
{
	RiftBvhLeaves leaves = triangle_leaves(NULL);
	return triangle_count > RIFT_RAY_MAX_COUNT ? 0 : sizeof(RiftRayMesh) + rift_bvh_bound(triangle_count, &leaves);
}

static RiftBvhItem triangle_item(float corners[3][3], size_t part, size_t index)
{
	RiftBvhItem item = {.part = (uint32_t)part, .index = (uint32_t)index};
	for (size_t axis = 0; axis < 3; axis++)
	{
		float a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
		float low = a < b ? a : b, high = a > b ? a : b;
		item.min[axis] = low < c ? low : c;
		item.max[axis] = high > c ? high : c;
	}
	return item;
}

RiftRayMesh *rift_ray_mesh_build(void *memory, void *scratch, const RiftRayPart *parts, size_t part_count)
{
	RiftBvhItem *items = scratch;
	size_t count = 0;
	for (size_t part = 0; part < part_count; part++)
		for (size_t triangle = 0; triangle < parts[part].triangle_count; triangle++)
		{
			float corners[3][3];
			if (read_triangle(&parts[part], triangle, corners))
				items[count++] = triangle_item(corners, part, triangle);
		}
	RiftRayMesh *mesh = memset(memory, 0, sizeof(RiftRayMesh));
	RiftBvhLeaves leaves = triangle_leaves(parts);
	mesh->tree.size = sizeof *mesh;
	rift_bvh_build(&mesh->tree, items, count, &leaves);
	return mesh;
}

size_t rift_ray_mesh_size(const RiftRayMesh *mesh)
{
	return mesh->tree.size;
}

static inline Vectors splat(const float v[3])
{
	return (Vectors){rift_lanes(v[0]), rift_lanes(v[1]), rift_lanes(v[2])};
}

static inline Vectors minus(Vectors a, Vectors b)
{
	return (Vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vectors cross(Vectors a, Vectors b)
{
	return (Vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline RiftLanes dot(Vectors a, Vectors b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The side of an edge that the ray passes. Swapping the ends negates it exactly, so neighbours leave no gap. */
static inline RiftLanes side(Vectors from, Vectors to, Vectors direction)
{
	return dot(cross(minus(to, from), (Vectors){to.x + from.x, to.y + from.y, to.z + from.z}), direction);
}

typedef struct LocalRay
{
	float origin[3], direction[3];
	float reach;
	bool hits_backs;
	int32_t first_part, last_part;
} LocalRay;

/* Shortens the ray to the nearest hit among four triangles. */
__attribute__((always_inline)) static inline bool hit_triangles(const Triangles *triangles, LocalRay *ray,
                                                                RiftRayHit *hit)
{
	const Vectors *corners = triangles->corners;
	Vectors origin = splat(ray->origin), direction = splat(ray->direction);
	Vectors a = minus(corners[0], origin), b = minus(corners[1], origin), c = minus(corners[2], origin);
	RiftLanes wa = side(b, c, direction), wb = side(c, a, direction), wc = side(a, b, direction);
	RiftLaneMask is_front = rift_lanes_min(rift_lanes_min(wa, wb), wc) >= 0;
	RiftLaneMask is_back = rift_lanes_max(rift_lanes_max(wa, wb), wc) <= 0;
	RiftLaneMask is_inside = is_front | (is_back & ((triangles->parts < 0) | -(int32_t)ray->hits_backs));
	RiftLanes sum = wa + wb + wc;
	is_inside &= sum != 0;
	if (!rift_lanes_bits(is_inside))
		return false;

	RiftLaneMask parts = triangles->parts & INT32_MAX;
	is_inside &= (parts >= ray->first_part) & (parts <= ray->last_part);
	Vectors normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
	RiftLanes t = dot(normal, a) / dot(normal, direction);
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

static bool find_any(const RiftRayMesh *mesh, LocalRay *ray)
{
	RiftBvhWalk walk;
	rift_bvh_start(&walk, &mesh->tree, ray->origin, ray->direction);
	for (const Triangles *leaf; (leaf = rift_bvh_next(&walk, &mesh->tree, ray->reach, false));)
		if (hit_triangles(leaf, ray, NULL))
			return true;
	return false;
}

static bool find_nearest(const RiftRayMesh *mesh, LocalRay *ray, RiftRayHit *hit)
{
	RiftBvhWalk walk;
	rift_bvh_start(&walk, &mesh->tree, ray->origin, ray->direction);
	bool has_hit = false;
	for (const Triangles *leaf; (leaf = rift_bvh_next(&walk, &mesh->tree, ray->reach, true));)
		has_hit |= hit_triangles(leaf, ray, hit);
	return has_hit;
}

static bool cast_local(const RiftRayMesh *mesh, LocalRay *ray, RiftRayHit *hit)
{
	return hit ? find_nearest(mesh, ray, hit) : find_any(mesh, ray);
}

static bool localise(const RiftRay *ray, const double anchor[3], LocalRay *local)
{
	double origin[3] = {ray->origin[0] - anchor[0], ray->origin[1] - anchor[1], ray->origin[2] - anchor[2]};
	memcpy(local->direction, ray->direction, sizeof local->direction);
	local->reach = ray->reach;
	local->hits_backs = ray->hits_backs;
	local->first_part = 0;
	local->last_part = INT32_MAX;
	return narrow(origin, local->origin) && is_in_range(ray->direction) && ray->reach >= 0;
}

bool rift_ray_mesh_cast(const RiftRayMesh *mesh, const RiftRay *ray, RiftRayHit *hit)
{
	LocalRay local;
	return localise(ray, (const double[3]){0}, &local) && cast_local(mesh, &local, hit);
}

bool rift_ray_mesh_cast_parts(const RiftRayMesh *mesh, uint32_t first, uint32_t count, const RiftRay *ray,
                              RiftRayHit *hit)
{
	LocalRay local;
	if (count == 0 || !localise(ray, (const double[3]){0}, &local))
		return false;
	local.first_part = (int32_t)first;
	local.last_part = (int32_t)(first + count - 1);
	return cast_local(mesh, &local, hit);
}

/* Scenes */

/* False for a matrix that flattens its mesh. */
static bool invert(const double m[3][4], double inverse[3][3])
{
	for (int row = 0; row < 3; row++)
		for (int column = 0; column < 3; column++)
		{
			const double *p = m[(column + 1) % 3], *q = m[(column + 2) % 3];
			inverse[row][column] = p[(row + 1) % 3] * q[(row + 2) % 3] - p[(row + 2) % 3] * q[(row + 1) % 3];
		}
	double determinant = m[0][0] * inverse[0][0] + m[0][1] * inverse[1][0] + m[0][2] * inverse[2][0];
	if (!(fabs(determinant) > 1e-60))
		return false;
	for (int i = 0; i < 9; i++)
		inverse[i / 3][i % 3] /= determinant;
	return true;
}

static bool bound_instance(const RiftRayInstance *instance, const double anchor[3], RiftBvhItem *item)
{
	double inverse[3][3], min[3], max[3];
	if (!instance->mesh || instance->mesh->tree.root == RIFT_BVH_EMPTY || !invert(instance->matrix, inverse))
		return false;
	RiftBvhBox box = instance->mesh->tree.box;
	for (int row = 0; row < 3; row++)
	{
		min[row] = max[row] = instance->matrix[row][3] - anchor[row];
		for (int column = 0; column < 3; column++)
		{
			double a = instance->matrix[row][column] * box.min[column];
			double b = instance->matrix[row][column] * box.max[column];
			min[row] += a < b ? a : b;
			max[row] += a < b ? b : a;
		}
	}
	return narrow(min, item->min) && narrow(max, item->max);
}

static void write_placement(void *leaf, const RiftBvhItem *items, size_t count, const void *context)
{
	(void)count;
	const RiftRayInstance *instance = (const RiftRayInstance *)context + items->index;
	Placement *placement = leaf;
	*placement = (Placement){.mesh = instance->mesh, .index = items->index};
	invert(instance->matrix, placement->inverse);
	for (int row = 0; row < 3; row++)
		placement->position[row] = instance->matrix[row][3];
}

static RiftBvhLeaves placement_leaves(const RiftRayInstance *instances)
{
	return (RiftBvhLeaves){1, sizeof(Placement), write_placement, instances};
}

size_t rift_ray_scene_bound(size_t instance_count)
{
	RiftBvhLeaves leaves = placement_leaves(NULL);
	return instance_count > RIFT_RAY_MAX_COUNT ? 0 : sizeof(RiftRayScene) + rift_bvh_bound(instance_count, &leaves);
}

RiftRayScene *rift_ray_scene_build(void *memory, void *scratch, const RiftRayInstance *instances, size_t count)
{
	RiftRayScene *scene = memset(memory, 0, sizeof(RiftRayScene));
	RiftBvhItem *items = scratch;
	size_t kept = 0;
	for (size_t i = 0; i < count; i++)
	{
		items[kept] = (RiftBvhItem){.index = (uint32_t)i};
		if (kept == 0 && bound_instance(&instances[i], (const double[3]){0}, &items[0]))
			for (int axis = 0; axis < 3; axis++)
				scene->anchor[axis] = items[0].min[axis];
		kept += bound_instance(&instances[i], scene->anchor, &items[kept]);
	}
	RiftBvhLeaves leaves = placement_leaves(instances);
	scene->tree.size = sizeof *scene;
	rift_bvh_build(&scene->tree, items, kept, &leaves);
	return scene;
}

static bool enter_placement(const Placement *placement, const RiftRay *ray, LocalRay *local)
{
	const double *at = placement->position, *from = ray->origin;
	double offset[3] = {from[0] - at[0], from[1] - at[1], from[2] - at[2]}, origin[3], direction[3];
	for (int row = 0; row < 3; row++)
	{
		const double *m = placement->inverse[row];
		origin[row] = m[0] * offset[0] + m[1] * offset[1] + m[2] * offset[2];
		direction[row] = m[0] * ray->direction[0] + m[1] * ray->direction[1] + m[2] * ray->direction[2];
	}
	return narrow(origin, local->origin) && narrow(direction, local->direction);
}

static void leave_placement(const Placement *placement, RiftRayHit *hit)
{
	const double(*m)[3] = placement->inverse;
	double x = hit->normal[0], y = hit->normal[1], z = hit->normal[2], normal[3], size = 1e-300;
	for (int axis = 0; axis < 3; axis++)
	{
		normal[axis] = m[0][axis] * x + m[1][axis] * y + m[2][axis] * z;
		size += fabs(normal[axis]);
	}
	for (int axis = 0; axis < 3; axis++)
		hit->normal[axis] = (float)(normal[axis] / size);
	hit->instance = placement->index;
}

bool rift_ray_scene_cast(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit)
{
	LocalRay local;
	if (!localise(ray, scene->anchor, &local))
		return false;
	RiftBvhWalk walk;
	rift_bvh_start(&walk, &scene->tree, local.origin, local.direction);
	const Placement *nearest = NULL;
	for (const Placement *leaf; (hit || !nearest) && (leaf = rift_bvh_next(&walk, &scene->tree, local.reach, true));)
		if (enter_placement(leaf, ray, &local) && cast_local(leaf->mesh, &local, hit))
			nearest = leaf;
	if (nearest && hit)
		leave_placement(nearest, hit);
	return nearest != NULL;
}
