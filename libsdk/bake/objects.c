/* From nodes to objects: one for each placed copy of a mesh. */
#include "bake/stages.h"

/* Metres from the origin. Up to here a double steps by less than a thousandth of a millimetre. */
#define MAX_REACH 1e9
#define MAX_SCALE 1e20

static bool is_within(RiftVec3 v, double limit)
{
	return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

static bool is_in_reach(const RiftObject *object)
{
	const RiftMatrix *world = object->world;
	return is_within(object->bounds.min, MAX_REACH) && is_within(object->bounds.max, MAX_REACH) &&
	       is_within(rift_matrix_point(world, object->mesh->centre), MAX_REACH) && is_within(world->x, MAX_SCALE) &&
	       is_within(world->y, MAX_SCALE) && is_within(world->z, MAX_SCALE);
}

static bool add_copies(RiftBake *bake, uint32_t index, const RiftMesh *mesh, uint8_t use, RiftTask *task)
{
	const RiftSceneNode *node = &bake->scene->nodes.items[index];
	RiftObjects *list = use == RIFT_USE_FIXTURE ? &bake->fixtures : &bake->objects;
	size_t count = !mesh->part_count ? 0 : node->instances ? node->instance_count : 1;
	for (size_t i = 0; i < count; i++)
	{
		const RiftMatrix *world = node->instances ? &node->instances[i] : &node->world;
		RiftObject object = {.world = world,
		                     .mesh = mesh,
		                     .bounds = rift_bounds_transform(mesh->bounds, world),
		                     .node = index,
		                     .kind = node->mesh,
		                     .cell = RIFT_NO_INDEX,
		                     .owner = RIFT_NO_INDEX,
		                     .layer = use == RIFT_USE_FIXTURE ? RIFT_BAKE_HIGH : use};
		if (!is_in_reach(&object))
		{
			RiftStr name = rift_node_title(bake->scene, index, &task->arena);
			rift_report(task, RIFT_DIAG_OVER_LIMIT, rift_scene_node_place(bake->scene, index),
			            "`%.*s` reaches more than a million kilometres from the origin", RIFT_STR_ARG(name));
			return false;
		}
		RIFT_PUSH(&bake->arena, list, object);
	}
	return true;
}

bool rift_find_objects(RiftBake *bake, const RiftRole *roles, const RiftMesh *shapes, RiftTask *task)
{
	RIFT_RESERVE(&bake->arena, &bake->objects, bake->scene->nodes.count);
	for (uint32_t i = 0; i < bake->scene->nodes.count; i++)
	{
		const RiftRole *role = &roles[i];
		uint32_t mesh = bake->scene->nodes.items[i].mesh;
		if (role->use == RIFT_USE_NONE)
			continue;
		if (role->use != RIFT_BAKE_COLLIDER && !add_copies(bake, i, &bake->meshes[mesh], role->use, task))
			return false;
		bool is_collider = role->use == RIFT_BAKE_COLLIDER || (role->is_own_collider && !role->moves);
		if (is_collider && !add_copies(bake, i, &shapes[mesh], RIFT_BAKE_COLLIDER, task))
			return false;
	}
	return true;
}
