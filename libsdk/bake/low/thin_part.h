/* Thins one part of a mesh, whose borders stay as they are. */
#ifndef RIFT_BAKE_LOW_THIN_PART_H
#define RIFT_BAKE_LOW_THIN_PART_H

#include "bake/mesh.h"

/* Fills `indices`, which has room for all the part's, with those of the faces that are left. Gives how many faces. */
size_t rift_thin_part(const RiftPart *part, RiftVec3 scale, uint32_t *indices);

#endif
