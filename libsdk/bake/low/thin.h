/* A first cut of a dense mesh, such as a scan, which spares the stages that cast rays most of its triangles. */
#ifndef RIFT_BAKE_LOW_THIN_H
#define RIFT_BAKE_LOW_THIN_H

#include "bake/mesh.h"

/*
 * Drops the vertices that lie within a centimetre or so of their neighbours' surface, at `scale` metres to a unit.
 * Those on borders, creases and blends of colour stay, and seams keep their course. Gives the mesh itself if it is not
 * dense. `jobs` changes no result.
 */
const RiftMesh *rift_thin(const RiftMesh *mesh, RiftVec3 scale, size_t jobs, RiftArena *arena);

#endif
