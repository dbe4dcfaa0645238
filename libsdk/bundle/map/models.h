/* Which models a map's section holds, and which of them each piece of a merged mesh is. */
#ifndef RIFT_BUNDLE_MAP_MODELS_H
#define RIFT_BUNDLE_MAP_MODELS_H

#include "bake/bake.h"
#include "format/map.h"

typedef struct RiftMapModel
{
	const RiftPart *part;
	/* Those of the part that something draws. */
	uint32_t attributes;
	/* Only for a model that serves one piece, which is stored in its cell's space. */
	const RiftMatrix *world;
	const RiftBakeCell *cell;
	/* The pieces of the high and low layers that it serves. */
	uint32_t visible_count;
} RiftMapModel;

typedef struct RiftMapModels
{
	/* In order of first use, so that what a cell needs lies close together. */
	RIFT_ARRAY(RiftMapModel) list;
	/* For each of the bake's batches, the model of each piece. */
	uint32_t **of_pieces;
	/* For each of the bake's meshes that a fixture has, the model of its first part. The others follow it. */
	uint32_t *of_fixtures;
} RiftMapModels;

RiftMapModels rift_choose_models(const RiftBake *bake, RiftArena *arena);

/* On the lattice, in the middle of what the cell holds, which keeps floats small even in a cell of many kilometres. */
RiftVec3 rift_stored_origin(const RiftBakeCell *cell);
RiftMatrix rift_matrix_in_cell(const RiftMatrix *world, const RiftBakeCell *cell);

#endif
