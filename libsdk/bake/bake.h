/* The bake: from a scene to a plan of merged meshes. Writers then fill one merged mesh at a time (bake/merge.h). */
#ifndef RIFT_BAKE_BAKE_H
#define RIFT_BAKE_BAKE_H

#include "bake/mesh.h"

#define RIFT_DEFAULT_CELL_SIZE 32.0

typedef enum RiftBakeLayer
{
	RIFT_BAKE_HIGH,
	RIFT_BAKE_LOW,
	RIFT_BAKE_COLLIDER,
	RIFT_BAKE_LAYERS
} RiftBakeLayer;

/* `high`, `low` or `collider`. */
const char *rift_bake_layer_name(RiftBakeLayer layer);

typedef enum RiftLodMode
{
	RIFT_LOD_AUTO,
	RIFT_LOD_AUTHORED
} RiftLodMode;

typedef enum RiftColliderMode
{
	RIFT_COLLIDERS_AUTHORED,
	/* These two also give a collider to each detail object that has none: its box, or its own triangles. */
	RIFT_COLLIDERS_BOX,
	RIFT_COLLIDERS_MESH,
	/* Authored, or MESH if the scene has none. The bake's own options say which it was. */
	RIFT_COLLIDERS_AUTHORED_OR_MESH
} RiftColliderMode;

/* Zeroed are the defaults. */
typedef struct RiftBakeOptions
{
	double cell_size;
	RiftLodMode lod;
	RiftColliderMode colliders;
	/* Share `shard` of `shard_count`, from 0. What passes through goes with share 0. */
	uint32_t shard, shard_count;
} RiftBakeOptions;

/* One placed copy of a mesh: a node, or one of its GPU instances. */
typedef struct RiftObject
{
	const RiftMatrix *world;
	const RiftMesh *mesh;
	/*
	 * For a high object with no authored LOD: what rift_derive_low_layer puts into the low layer for it, placed by
	 * `world` like the mesh itself. NULL for nothing.
	 */
	const RiftMesh *low;
	/* The mesh's box, transformed. */
	RiftBounds bounds;
	/* The scene's node, which has its name. */
	uint32_t node;
	/* What it is a copy of: an index into the bake's meshes and the scene's, which have the kind's name. */
	uint32_t kind;
	/* Into the bake's cells. */
	uint32_t cell;
	/* For a low or collider object: the high object that it belongs to, or RIFT_NO_INDEX. */
	uint32_t owner;
	/* A RiftBakeLayer. */
	uint8_t layer;
	bool has_authored_lod, has_authored_collider;
} RiftObject;

typedef RIFT_ARRAY(RiftObject) RiftObjects;

/* One part of one object, and where it lies in its merged mesh. */
typedef struct RiftPiece
{
	const RiftPart *part;
	/* In a low batch, a high object means its derived `low`. */
	uint32_t object;
	uint32_t first_vertex, first_index;
} RiftPiece;

/* A merged mesh, which is one draw call: one material in one layer of one cell, of at most RIFT_MAX_VERTICES. */
typedef struct RiftBatch
{
	uint32_t cell;
	RiftBakeLayer layer;
	/* RIFT_NO_INDEX for none, as for every collider. */
	uint32_t material;
	/* Bit n is set if it has RiftAttribute n. A collider has positions alone. */
	uint32_t attributes;
	uint32_t vertex_count, index_count;
	const RiftPiece *pieces;
	uint32_t piece_count;
} RiftBatch;

typedef struct RiftBatchRange
{
	uint32_t first, count;
} RiftBatchRange;

/* A cell that holds something. */
typedef struct RiftBakeCell
{
	uint32_t column, row;
	/* Merged vertices are relative to this: the cell's middle, at a height that is a multiple of the cell size. */
	RiftVec3 origin;
	/* Of all its objects, which may reach past its lines. */
	RiftBounds bounds;
	/* Indices of its objects of every layer, rising. */
	const uint32_t *objects;
	uint32_t object_count;
	/* Other shards' cells have objects but no batches. */
	bool is_in_shard;
	RiftBatchRange layers[RIFT_BAKE_LAYERS];
} RiftBakeCell;

/* The same in every shard. Columns run along X and rows along Z. A scene with no objects has none of either. */
typedef struct RiftBakeGrid
{
	double cell_size;
	/* The corner of column 0 and row 0. */
	double origin_x, origin_z;
	uint32_t columns, rows;
} RiftBakeGrid;

/* What becomes of a node. */
typedef enum RiftNodeFate
{
	/* Merged, or a group that held only what was merged. */
	RIFT_NODE_GONE,
	/* Stays for its descendants, its light or its lines and points, without its triangles. */
	RIFT_NODE_HOLDS,
	RIFT_NODE_PASSES
} RiftNodeFate;

typedef struct RiftBake
{
	RiftArena arena;
	const RiftScene *scene;
	RiftBakeOptions options;
	/* A RiftNodeFate for each of the scene's nodes. */
	uint8_t *fates;
	/* One for each of the scene's meshes. One that is not drawn, such as a collider's, has no parts here. */
	RiftMesh *meshes;
	/* What is merged, in the order of the nodes, and then the derived colliders. None has an empty mesh. */
	RiftObjects objects;
	/* The meshes that pass through, such as terrain, in their rest pose. They have no cell or layer. */
	RiftObjects fixtures;
	RiftBakeGrid grid;
	/* By row, then column. */
	RIFT_ARRAY(RiftBakeCell) cells;
	/* By cell, then layer, then material. */
	RIFT_ARRAY(RiftBatch) batches;
} RiftBake;

/* The scene must outlive the bake. Free the bake whatever the result. */
bool rift_bake(RiftBake *bake, const RiftScene *scene, const RiftBakeOptions *options, RiftTask *task);
void rift_bake_free(RiftBake *bake);

/* `row * columns + column`, by which the lookup tables know a cell. */
static inline uint64_t rift_bake_cell_index(const RiftBake *bake, const RiftBakeCell *cell)
{
	return (uint64_t)cell->row * bake->grid.columns + cell->column;
}

#endif
