/* Where in a region a scene has anything. */
#include "geom/ray_records.h"

/* Of a coordinate's size: well above what floats lose on the way between the scene and a mesh. */
#define ROUNDING 1e-6

typedef struct Search
{
	RiftBounds region, found;
	double grain;
} Search;

/* A tree, with the way from its space to the scene's, and the region in its space. */
typedef struct Level
{
	const RiftBvh *tree;
	RiftMatrix matrix;
	RiftBvhBox region;
	bool is_mesh;
} Level;

static double largest(RiftVec3 v)
{
	v = rift_vec3_abs(v);
	double wider = v.x > v.z ? v.x : v.z;
	return wider > v.y ? wider : v.y;
}

static RiftBounds padded(RiftBounds box, RiftVec3 origin)
{
	return rift_bounds_grow(
	    box, ROUNDING * (largest(rift_vec3_sub(box.min, origin)) + largest(rift_vec3_sub(box.max, origin))));
}

static RiftBvhBox narrowed(RiftBounds box)
{
	box = padded(box, (RiftVec3){0});
	return (RiftBvhBox){rift_lanes_of(box.min), rift_lanes_of(box.max)};
}

static unsigned children_within(const RiftBvhNode *node, RiftBvhBox box)
{
	RiftLaneMask touches = {-1, -1, -1, -1};
	for (int axis = 0; axis < 3; axis++)
		touches &= (node->planes[axis] <= box.max[axis]) & (node->planes[axis + 3] >= box.min[axis]);
	return rift_lanes_bits(touches);
}

static RiftBounds child_bounds(const RiftBvhNode *node, int child)
{
	const RiftLanes *planes = node->planes;
	return (RiftBounds){{planes[0][child], planes[1][child], planes[2][child]},
	                    {planes[3][child], planes[4][child], planes[5][child]}};
}

static void add_triangle(Search *search, const Level *level, const RiftRayTriangles *triangles, int lane)
{
	RiftVec3 corners[3];
	RiftBounds box = RIFT_EMPTY_BOUNDS;
	for (int k = 0; k < 3; k++)
	{
		const RiftVectors *at = &triangles->corners[k];
		corners[k] = rift_matrix_point(&level->matrix, (RiftVec3){at->x[lane], at->y[lane], at->z[lane]});
		box = rift_bounds_add(box, corners[k]);
	}
	box = rift_bounds_intersection(padded(box, level->matrix.origin), search->region);
	if (rift_bounds_is_empty(box))
		return;
	RiftVec3 normal = rift_vec3_cross(rift_vec3_sub(corners[1], corners[0]), rift_vec3_sub(corners[2], corners[0]));
	double off_plane = fabs(rift_vec3_dot(normal, rift_vec3_sub(rift_bounds_centre(box), corners[0])));
	if (largest(normal) > 0 && off_plane <= rift_vec3_dot(rift_vec3_abs(normal), rift_bounds_size(box)) / 2)
		search->found = rift_bounds_union(search->found, box);
}

static Level enter(const Search *search, const RiftRayPlacement *placement)
{
	const RiftLanes *from = placement->inverse;
	const float(*to)[3] = placement->columns;
	RiftMatrix inverse = {
	    .x = rift_lanes_vector(from[0]), .y = rift_lanes_vector(from[1]), .z = rift_lanes_vector(from[2])};
	RiftBounds offsets = {rift_vec3_sub(search->region.min, placement->position),
	                      rift_vec3_sub(search->region.max, placement->position)};
	return (Level){&placement->mesh->tree,
	               {rift_vec3_load(to[0]), rift_vec3_load(to[1]), rift_vec3_load(to[2]), placement->position},
	               narrowed(rift_bounds_transform(offsets, &inverse)),
	               true};
}

/* Whether what is in a box can widen what has been found, and is too large to be taken whole. */
static bool needs_opening(Search *search, const Level *level, RiftBounds local)
{
	RiftBounds box = padded(rift_bounds_transform(local, &level->matrix), level->matrix.origin);
	RiftBounds part = rift_bounds_intersection(box, search->region);
	if (rift_bounds_is_empty(part) ||
	    (rift_bounds_contain(search->found, part.min) && rift_bounds_contain(search->found, part.max)))
		return false;
	if (largest(rift_bounds_size(box)) > search->grain)
		return true;
	search->found = rift_bounds_union(search->found, part);
	return false;
}

static void visit(Search *search, const Level *level, uint32_t link)
{
	const void *record = rift_bvh_record(level->tree, link);
	if (!(link & RIFT_BVH_LEAF))
	{
		const RiftBvhNode *node = record;
		for (unsigned children = children_within(node, level->region); children; children &= children - 1)
		{
			int child = __builtin_ctz(children);
			if (node->links[child] != RIFT_BVH_EMPTY && needs_opening(search, level, child_bounds(node, child)))
				visit(search, level, node->links[child]);
		}
	}
	else if (level->is_mesh)
		for (int lane = 0; lane < 4; lane++)
			add_triangle(search, level, record, lane);
	else
	{
		Level mesh = enter(search, record);
		visit(search, &mesh, mesh.tree->root);
	}
}

RiftBounds rift_ray_scene_extent(const RiftRayScene *scene, RiftBounds region, double grain)
{
	Search search = {region, RIFT_EMPTY_BOUNDS, grain};
	RiftBounds offsets = {rift_vec3_sub(region.min, scene->anchor), rift_vec3_sub(region.max, scene->anchor)};
	Level level = {&scene->tree, RIFT_IDENTITY, narrowed(offsets), false};
	level.matrix.origin = scene->anchor;
	if (scene->tree.root != RIFT_BVH_EMPTY)
		visit(&search, &level, scene->tree.root);
	return search.found;
}
