/* The derived low layer. docs/low-layer.md gives the method. */
#ifndef RIFT_BAKE_LOW_LOW_H
#define RIFT_BAKE_LOW_LOW_H

#include "bake/bake.h"

/* Sets `low` on each high object of this shard that has no authored LOD, unless it is too small to matter. */
void rift_derive_low_layer(RiftBake *bake, RiftTask *task);

#endif
