/* Removes the faces of a shape that add nothing to it. */
#ifndef RIFT_BAKE_LOW_PRUNE_H
#define RIFT_BAKE_LOW_PRUNE_H

#include "bake/low/price.h"
#include "bake/low/shape.h"

/* Those are faces inside a solid, such as the back of a sill, second copies of a face, and the shards of details. */
void rift_prune(RiftShape *shape, const RiftSurface *surface, const RiftPrice *prices, const bool *is_relief,
                RiftArena *arena);

#endif
