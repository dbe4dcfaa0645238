/* Gives a simplified shape the materials, texture coordinates, colours and normals of the surface under it. */
#ifndef RIFT_BAKE_LOW_DRESS_H
#define RIFT_BAKE_LOW_DRESS_H

#include "bake/low/decals.h"

/* The result is in `arena`, and nothing of it in `scratch`. */
RiftMesh rift_dress(const RiftShape *shape, const RiftSurface *surface, const RiftLook *look, const uint32_t *models,
                    const RiftDecals *decals, RiftArena *arena, RiftArena *scratch);

#endif
