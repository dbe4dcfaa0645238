/* Carries the low mesh of an elder over to its kin. */
#ifndef RIFT_BAKE_LOW_PATTERN_H
#define RIFT_BAKE_LOW_PATTERN_H

#include "bake/low/decals.h"
#include "bake/low/price.h"

/* How an elder's low mesh hangs on its vertices. */
typedef struct RiftPattern RiftPattern;

const RiftPattern *rift_pattern_make(const RiftMesh *low, const RiftShape *shape, const RiftDecals *decals,
                                     const RiftSurface *surface, const RiftPrice *prices, RiftArena *arena,
                                     RiftArena *scratch);

/* NULL if the result would stray from this mesh further than the elder's does from the elder. */
const RiftMesh *rift_pattern_fit(const RiftPattern *pattern, const RiftMesh *mesh, const RiftMatrix *from_elder,
                                 RiftArena *arena, RiftArena *scratch);

#endif
