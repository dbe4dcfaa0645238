/* What a node's name says: riftmod's tags, and the habits of Blender, Unreal, Godot and Unity. */
#ifndef RIFT_BAKE_CONVENTIONS_H
#define RIFT_BAKE_CONVENTIONS_H

#include "bake/bake.h"

#define RIFT_GRID_NODE "DetailGrid"

/* The last tag word anywhere in the name. */
RiftTag rift_name_tag(RiftStr name);
/* Without the `.001` that Blender gives a copy. The functions below take names in this form. */
RiftStr rift_name_plain(RiftStr name);

/* Unreal's `UCX_Wall_01`, or Godot's `Wall-colonly`. `stem` is then `Wall`. */
bool rift_name_is_collider(RiftStr name, RiftStr *stem);
/* Godot's `Wall-col`, which is drawn and is its own collider. */
bool rift_name_wants_collider(RiftStr name);
/* `Rock_LOD2` gives `Rock` and 2. */
bool rift_name_is_lod(RiftStr name, RiftStr *stem, uint8_t *level);
/* A merged node of an earlier bake: `cell_3_1_low` gives `cell_3_1` and its layer. */
bool rift_name_is_cell(RiftStr name, RiftStr *stem, RiftBakeLayer *layer);

#endif
