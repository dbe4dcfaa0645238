/* What to call the things in a bake when telling the user about them. */
#ifndef RIFT_BAKE_NAMES_H
#define RIFT_BAKE_NAMES_H

#include "bake/bake.h"

/* Its node's name, or else its mesh's. */
static inline RiftStr rift_object_name(const RiftBake *bake, const RiftObject *object)
{
	RiftStr name = bake->scene->nodes.items[object->node].name;
	return name.size ? name : object->mesh->name.size ? object->mesh->name : RIFT_STR("unnamed");
}

/* For all the copies of its mesh: the mesh's name, or else its own. */
static inline RiftStr rift_kind_name(const RiftBake *bake, const RiftObject *object)
{
	return object->mesh->name.size ? object->mesh->name : rift_object_name(bake, object);
}

/* To a tenth of a metre, and never with a negative zero. */
static inline RiftStr rift_position_text(RiftVec3 point, RiftArena *arena)
{
	RiftVec3 tenths = {floor(10 * point.x + 0.5), floor(10 * point.y + 0.5), floor(10 * point.z + 0.5)};
	return rift_format(arena, "%.1f, %.1f, %.1f", tenths.x / 10, tenths.y / 10, tenths.z / 10);
}

/* As the baked scene's nodes are named, with the middle of the cell. */
static inline RiftStr rift_cell_name(const RiftBakeCell *cell, RiftArena *arena)
{
	return rift_format(arena, "cell_%u_%u (x %.0f, z %.0f)", (unsigned)cell->column, (unsigned)cell->row,
	                   cell->origin.x, cell->origin.z);
}

#endif
