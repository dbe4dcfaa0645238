/* The low version of one mesh. */
#ifndef RIFT_BAKE_LOW_SIMPLIFY_H
#define RIFT_BAKE_LOW_SIMPLIFY_H

#include "bake/low/pattern.h"

/*
 * Gives the mesh itself where no simpler one covers as well. Sets `pattern`, if one is asked for, where it does not.
 * A `thrift` above 1 pays that many times the fair price for fewer triangles.
 * The results are in `arena`, and nothing of them in `scratch`.
 */
const RiftMesh *rift_simplify(const RiftMesh *mesh, RiftStance stance, double thrift, const RiftColours *colours,
                              const RiftPattern **pattern, RiftArena *arena, RiftArena *scratch);

#endif
