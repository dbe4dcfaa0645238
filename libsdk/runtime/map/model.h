/* Decompressing a model. */
#ifndef RIFT_RUNTIME_MAP_MODEL_H
#define RIFT_RUNTIME_MAP_MODEL_H

#include "runtime/map/shard.h"

/* How interleaved floats are laid out, counted in floats. An attribute that is left out is at RIFT_MAP_NONE. */
typedef struct RiftVertexLayout
{
	uint32_t stride, offsets[RIFT_MAP_ATTRIBUTE_COUNT];
} RiftVertexLayout;

RiftVertexLayout rift_vertex_layout(uint32_t attributes);

/* Start with `{.allocator = allocator}`. It keeps its scratch memory from one model to the next. */
typedef struct RiftModelDecoder
{
	const RiftAllocator *allocator;
	unsigned char *packed;
	size_t capacity;
} RiftModelDecoder;

void rift_model_decoder_free(RiftModelDecoder *decoder);

/* Attributes that the model lacks are zero, and colours white. */
bool rift_model_decode(RiftModelDecoder *decoder, const RiftMapShard *shard, uint32_t model,
                       const RiftVertexLayout *layout, float *vertices, uint16_t *indices, RiftError *error);

/* A model with those of its attributes that are wanted, in one allocation. */
RiftMapMesh *rift_model_load(const RiftAllocator *allocator, const RiftMapShard *shard, uint32_t model,
                             uint32_t wanted_attributes, RiftError *error);

/* A mesh in one allocation, and its arrays for the caller to fill. */
typedef struct RiftMeshDraft
{
	RiftMapMesh *mesh;
	float *vertices;
	uint16_t *indices;
	RiftMapRange *ranges;
} RiftMeshDraft;

/* `counts` gives the material and the three counts. */
bool rift_mesh_draft(const RiftAllocator *allocator, const RiftMapMesh *counts, const RiftVertexLayout *layout,
                     RiftMeshDraft *draft, RiftError *error);

#endif
