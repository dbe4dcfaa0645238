/* Which colour and material each face of a simplified shape shows. */
#ifndef RIFT_BAKE_LOW_MODELS_H
#define RIFT_BAKE_LOW_MODELS_H

#include "bake/low/look.h"
#include "bake/low/shape.h"

/* For each of the shape's faces, the surface's face that it is to look like. A wall never looks like its details. */
uint32_t *rift_shape_models(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look,
                            const bool *is_relief, RiftArena *arena);

#endif
