/* Colliders for the detail objects that have none of their own. */
#include "bake/stages.h"

static const RiftMesh *box_around(const RiftMesh *mesh, RiftArena *arena)
{
	uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
	                      2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
	float corners[8 * 3];
	RiftVec3 low = mesh->bounds.min, high = mesh->bounds.max;
	for (size_t i = 0; i < 8; i++)
		rift_vec3_store(corners + 3 * i,
		                (RiftVec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z});
	RiftPrimitive primitive = {RIFT_NO_INDEX, 8, RIFT_COUNT(indices), .attributes = {corners}, .indices = indices};
	RiftMesh *box = RIFT_NEW(arena, RiftMesh, 1);
	*box = rift_prepare_mesh(mesh->name, &primitive, 1, arena, arena);
	box->centre = mesh->centre;
	return box;
}

void rift_derive_colliders(RiftBake *bake, const RiftMesh *shapes)
{
	RiftColliderMode mode = bake->options.colliders;
	if (mode == RIFT_COLLIDERS_AUTHORED)
		return;
	const RiftMesh **boxes = RIFT_NEW(&bake->arena, const RiftMesh *, bake->scene->meshes.count);
	for (uint32_t i = 0, count = (uint32_t)bake->objects.count; i < count; i++)
	{
		RiftObject object = bake->objects.items[i];
		if (object.layer != RIFT_BAKE_HIGH || object.has_authored_collider)
			continue;
		if (mode == RIFT_COLLIDERS_BOX && !boxes[object.kind])
			boxes[object.kind] = box_around(object.mesh, &bake->arena);
		object.mesh = mode == RIFT_COLLIDERS_BOX ? boxes[object.kind] : &shapes[object.kind];
		object.layer = RIFT_BAKE_COLLIDER;
		object.owner = i;
		object.has_authored_lod = false;
		if (object.mesh->part_count)
			RIFT_PUSH(&bake->arena, &bake->objects, object);
	}
}
