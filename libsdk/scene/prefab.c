#include "scene/prefab.h"

/* By a series, since the C library's last digit differs between systems. Exact at every quarter turn. */
static void sine_and_cosine(double degrees, double *sine, double *cosine)
{
	double within_turn = fmod(degrees, 360), quarters = floor(within_turn / 90 + 0.5);
	double x = (within_turn - 90 * quarters) * (3.14159265358979323846 / 180), s = 1, c = 1;
	for (int n = 18; n > 0; n -= 2)
	{
		s = 1 - s * x * x / (n * (n + 1));
		c = 1 - c * x * x / (n * (n - 1));
	}
	const double cycle[] = {s * x, c, -s * x, -c};
	int quarter = ((int)quarters + 4) % 4;
	*sine = cycle[quarter];
	*cosine = cycle[(quarter + 1) % 4];
}

/* Turns about Z, then X, then Y, as Godot and Unity do. */
RiftQuat rift_rotation_of_degrees(double about_x, double about_y, double about_z)
{
	double sx, cx, sy, cy, sz, cz;
	sine_and_cosine(about_x / 2, &sx, &cx);
	sine_and_cosine(about_y / 2, &sy, &cy);
	sine_and_cosine(about_z / 2, &sz, &cz);
	return (RiftQuat){sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz - sx * sy * cz,
	                  cx * cy * cz + sx * sy * sz};
}

RiftFrame rift_frame(RiftVec3 position, RiftQuat rotation)
{
	return (RiftFrame){rift_matrix_compose(position, rotation, (RiftVec3){1, 1, 1}), rotation};
}

RiftFrame rift_frame_within(const RiftFrame *outer, RiftFrame inner)
{
	if (!outer)
		return inner;
	RiftQuat a = outer->rotation, b = inner.rotation;
	RiftQuat rotation = {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
	                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
	return (RiftFrame){rift_matrix_multiply(&outer->matrix, &inner.matrix), rotation};
}

static bool place(RiftSceneReader *reader, RiftPlacement placement, RiftSceneNode holder, const RiftFrame *frame)
{
	RiftMatrix own = rift_matrix_compose(placement.position, placement.rotation, placement.scale);
	RiftFrame placed = rift_frame_within(frame, (RiftFrame){own, placement.rotation});
	placement.position = placed.matrix.origin;
	placement.rotation = placed.rotation;
	holder.world = placed.matrix;
	holder.mesh = holder.source = RIFT_NO_INDEX;
	holder.has_extras = placement.point != NULL;
	return rift_scene_place(reader, placement, &holder);
}

/* A model that goes below another, as its LOD or collider. */
static bool place_helper(RiftSceneReader *reader, const RiftGltf *gltf, RiftTag tag, uint32_t parent)
{
	return !gltf ||
	       place(reader, (RiftPlacement){.gltf = gltf, .scale = {1, 1, 1}, .rotation.w = 1},
	             (RiftSceneNode){.name = rift_str(rift_tag_name(tag)), .parent = parent, .tag = (uint8_t)tag}, NULL);
}

bool rift_part_set_out(RiftSceneReader *reader, const RiftPrefabPart *part, const RiftFrame *frame)
{
	uint32_t index = (uint32_t)reader->scene->nodes.count;
	RiftSceneNode holder = {
	    .name = part->name, .prop_kind = part->prop_kind, .parent = RIFT_NO_INDEX, .tag = (uint8_t)part->tag};
	return place(reader, part->placement, holder, frame) &&
	       place_helper(reader, part->lod, RIFT_TAG_DETAIL_LOD, index) &&
	       place_helper(reader, part->collider, RIFT_TAG_COLLIDER, index);
}

bool rift_prefab_set_out(RiftSceneReader *reader, const RiftPrefab *prefab, const RiftFrame *frame)
{
	bool is_set = true;
	for (size_t i = 0; is_set && i < prefab->parts.count; i++)
		is_set = rift_part_set_out(reader, &prefab->parts.items[i], frame);
	for (size_t i = 0; is_set && i < prefab->rocks.count; i++)
		is_set = rift_rock_set_out(reader, prefab->rocks.items[i], frame);
	return is_set;
}

void rift_scene_take_back(RiftSceneReader *reader, size_t first_placement)
{
	RiftScene *scene = reader->scene;
	if (first_placement < scene->placements.count)
		scene->nodes.count = scene->placements.items[first_placement].first_node;
	scene->placements.count = first_placement;
}

bool rift_add_mesh_bounds(RiftSceneReader *reader, uint32_t mesh, const RiftMatrix *world, RiftBounds *bounds)
{
	RiftArena scratch = {0};
	RiftPrimitives primitives = {0};
	bool is_read = rift_scene_read_mesh(reader->scene, mesh, &scratch, &primitives, reader->task);
	for (size_t part = 0; is_read && part < primitives.count; part++)
	{
		const RiftPrimitive *primitive = &primitives.items[part];
		for (size_t i = 0; i < primitive->index_count; i++)
		{
			RiftVec3 corner = rift_vec3_load(primitive->attributes[RIFT_POSITION] + 3 * (size_t)primitive->indices[i]);
			*bounds = rift_bounds_add(*bounds, rift_matrix_point(world, corner));
		}
	}
	rift_arena_free(&scratch);
	return is_read;
}
