/* Building the ray caster's meshes and scenes. */
#include "geom/ray_records.h"

#include <string.h>

#define ANCHOR_SAMPLES 15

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
		if (!rift_ray_is_in_range((RiftLanes){corners[k][0], corners[k][1], corners[k][2], 0}))
			return false;
	}
	return true;
}

static void write_triangles(void *leaf, const RiftBvhItem *items, size_t count, const void *context)
{
	RiftRayTriangles *triangles = memset(leaf, 0, sizeof *triangles);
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
		triangles->parts[lane] = (int32_t)(items[lane].part | (part->is_two_sided ? RIFT_RAY_TWO_SIDED : 0));
		triangles->indices[lane] = items[lane].index;
	}
}

static RiftBvhLeaves triangle_leaves(const RiftRayPart *parts)
{
	return (RiftBvhLeaves){4, sizeof(RiftRayTriangles), write_triangles, parts};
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

/* Scenes */

static bool bound_instance(const RiftRayInstance *instance, RiftVec3 anchor, RiftBvhItem *item)
{
	RiftMatrix matrix = instance->matrix;
	if (!instance->mesh || instance->mesh->tree.root == RIFT_BVH_EMPTY ||
	    !(fabs(rift_matrix_determinant(&matrix)) > 1e-60))
		return false;
	matrix.origin = rift_vec3_sub(matrix.origin, anchor);
	RiftBounds box = rift_bounds_transform(rift_bvh_bounds(instance->mesh->tree.box), &matrix);
	rift_vec3_store(item->min, box.min);
	rift_vec3_store(item->max, box.max);
	/* Twice the range, since the anchor may be at one end of it and this at the other. */
	return rift_ray_is_in_range(rift_lanes_of(box.min) / 2) && rift_ray_is_in_range(rift_lanes_of(box.max) / 2);
}

static float median(float *values, size_t count)
{
	for (size_t i = 1; i < count; i++)
		for (size_t k = i; k > 0 && values[k] < values[k - 1]; k--)
		{
			float swapped = values[k];
			values[k] = values[k - 1];
			values[k - 1] = swapped;
		}
	return count ? values[count / 2] : 0;
}

/* A median, so that an instance that has strayed does not cost the others their precision. */
static RiftVec3 choose_anchor(const RiftRayInstance *instances, size_t count)
{
	float corners[3][ANCHOR_SAMPLES];
	size_t found = 0;
	for (size_t i = 0; i < count; i += count / ANCHOR_SAMPLES + 1)
	{
		RiftBvhItem item;
		if (!bound_instance(&instances[i], (RiftVec3){0}, &item))
			continue;
		for (size_t axis = 0; axis < 3; axis++)
			corners[axis][found] = item.min[axis];
		found++;
	}
	return (RiftVec3){median(corners[0], found), median(corners[1], found), median(corners[2], found)};
}

static void write_placement(void *leaf, const RiftBvhItem *items, size_t count, const void *context)
{
	(void)count;
	const RiftRayInstance *instance = (const RiftRayInstance *)context + items->index;
	RiftMatrix inverse = rift_matrix_inverse(&instance->matrix);
	RiftRayPlacement *placement = leaf;
	*placement =
	    (RiftRayPlacement){.inverse = {rift_lanes_of(inverse.x), rift_lanes_of(inverse.y), rift_lanes_of(inverse.z)},
	                       .position = instance->matrix.origin,
	                       .mesh = instance->mesh,
	                       .index = items->index};
	rift_vec3_store(placement->columns[0], instance->matrix.x);
	rift_vec3_store(placement->columns[1], instance->matrix.y);
	rift_vec3_store(placement->columns[2], instance->matrix.z);
}

static RiftBvhLeaves placement_leaves(const RiftRayInstance *instances)
{
	return (RiftBvhLeaves){1, sizeof(RiftRayPlacement), write_placement, instances};
}

size_t rift_ray_scene_bound(size_t instance_count)
{
	RiftBvhLeaves leaves = placement_leaves(NULL);
	return instance_count > RIFT_RAY_MAX_COUNT ? 0 : sizeof(RiftRayScene) + rift_bvh_bound(instance_count, &leaves);
}

RiftRayScene *rift_ray_scene_build(void *memory, void *scratch, const RiftRayInstance *instances, size_t count)
{
	RiftRayScene *scene = memset(memory, 0, sizeof(RiftRayScene));
	scene->anchor = choose_anchor(instances, count);
	RiftBvhItem *items = scratch;
	size_t kept = 0;
	for (size_t i = 0; i < count; i++)
	{
		items[kept] = (RiftBvhItem){.index = (uint32_t)i};
		kept += bound_instance(&instances[i], scene->anchor, &items[kept]);
	}
	RiftBvhLeaves leaves = placement_leaves(instances);
	scene->tree.size = sizeof *scene;
	rift_bvh_build(&scene->tree, items, kept, &leaves);
	return scene;
}
