/* A distinct mesh, welded and ordered once however often it is placed. */
#ifndef RIFT_BAKE_MESH_H
#define RIFT_BAKE_MESH_H

#include "scene/scene.h"

/* Index 65,535 is reserved, since it restarts a strip. */
#define RIFT_MAX_VERTICES 65535

/* Triangles of one material, few enough for 16-bit indices. Never empty. */
typedef struct RiftPart
{
	uint32_t material;
	uint32_t vertex_count, index_count;
	/* Packed, with RIFT_STREAM_SLACK after each. NULL for what it lacks. Normals and tangents have length 1. */
	const float *attributes[RIFT_ATTRIBUTE_COUNT];
	const uint16_t *indices;
} RiftPart;

/* Bit n is set if it has RiftAttribute n. */
static inline uint32_t rift_part_attributes(const RiftPart *part)
{
	uint32_t attributes = 0;
	for (size_t attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		attributes |= part->attributes[attribute] ? 1u << attribute : 0;
	return attributes;
}

/* Bytes past the end of an array of vertices or indices, which a vector instruction may read or write. */
#define RIFT_STREAM_SLACK 64

typedef struct RiftMesh
{
	RiftStr name;
	const RiftPart *parts;
	uint32_t part_count;
	uint64_t vertex_count, triangle_count;
	/* In its own space. */
	RiftBounds bounds;
	/* Of all the positions that were stored, drawn or not, which is the box that an engine takes from the file. */
	RiftVec3 centre;
} RiftMesh;

/* An empty primitive with a part's material and attributes, and room for so many vertices and indices. */
RiftPrimitive rift_primitive_like(const RiftPart *part, size_t vertex_count, size_t index_count, RiftArena *arena);

/*
 * Welds equal vertices, drops unused ones and collapsed triangles, orders the rest for the vertex cache, and splits
 * what has too many vertices. The indices are overwritten. The result is in `arena`, and nothing of it in `scratch`.
 */
RiftMesh rift_prepare_mesh(RiftStr name, RiftPrimitive *primitives, size_t count, RiftArena *arena, RiftArena *scratch);

#endif
