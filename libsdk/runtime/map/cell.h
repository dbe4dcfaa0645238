/* What one cell holds. */
#ifndef RIFT_RUNTIME_MAP_CELL_H
#define RIFT_RUNTIME_MAP_CELL_H

#include "runtime/map/shard.h"

/* Its arrays lie within the section, but what they hold is checked only by the calls below. */
typedef struct RiftCellData
{
	const RiftMapShard *shard;
	const RiftMapCellRecord *record;
	const RiftMapObjectRecord *objects;
	const RiftMapTransform *transforms;
	const RiftMapMeshRecord *meshes[RIFT_MAP_LAYER_COUNT];
	const RiftMapPiece *pieces, *instances[RIFT_MAP_LAYER_COUNT];
	const char *names;
} RiftCellData;

/* A merged mesh whose pieces are sound, and together within the limits. */
typedef struct RiftCellMesh
{
	const RiftMapMeshRecord *record;
	const RiftMapPiece *pieces;
	uint32_t piece_count, vertex_count, index_count;
} RiftCellMesh;

bool rift_cell_read(const RiftMapShard *shard, const RiftMapCellRecord *record, RiftCellData *cell, RiftError *error);

/* The caller has seen to it that the cell has such a mesh or object. */
bool rift_cell_mesh(const RiftCellData *cell, RiftMapLayer layer, uint32_t number, RiftCellMesh *mesh,
                    RiftError *error);
bool rift_cell_object(const RiftCellData *cell, uint32_t number, RiftMapObject *object, RiftError *error);

bool rift_cell_check_piece(const RiftCellData *cell, const RiftMapPiece *piece, RiftError *error);
/* From the model of a sound piece to the cell's space. */
RiftMatrix rift_piece_matrix(const RiftCellData *cell, const RiftMapPiece *piece);

#endif
