/*
 * A map's section, whose key is the rift_checksum of the map's name. docs/map-format.md describes it in full.
 *
 *   models | cells | nodes | images, textures and materials | texts | header
 *
 * A merged mesh is stored as its pieces, each a compressed model and a transform, and is put together when it is
 * loaded. So a prop that is placed a thousand times is compressed, downloaded and verified once.
 */
#ifndef RIFT_FORMAT_MAP_H
#define RIFT_FORMAT_MAP_H

#include "format/container.h"
#include "riftmod/runtime.h"

#define RIFT_SECTION_MAP RIFT_SECTION_KIND('M', 'A', 'P', '1')

/* Of a model, and of a merged mesh. */
#define RIFT_MAP_MAX_VERTICES 65535u
#define RIFT_MAP_MAX_INDICES (3u << 22)
/* No coordinate, factor or attribute is larger, so that the product of two fits a float. */
#define RIFT_MAP_MAX_VALUE 1e18

/* Cells' origins and merged positions are multiples of this. It is a power of two, so that they add up exactly. */
#define RIFT_MAP_LATTICE (1.0 / 1024)

/* The nearest multiple of RIFT_MAP_LATTICE: a sum of this size has no bits for less. */
static inline double rift_map_snap(double metres)
{
	double shifted = metres + 0x1.8p52 * RIFT_MAP_LATTICE;
	return shifted - 0x1.8p52 * RIFT_MAP_LATTICE;
}

static inline size_t rift_map_attribute_width(size_t attribute)
{
	return attribute <= RIFT_MAP_NORMAL ? 3 : attribute >= RIFT_MAP_UV && attribute < RIFT_MAP_COLOUR ? 2 : 4;
}

/* `count` things at the offset `at` of the section. */
typedef struct RiftMapArray
{
	uint64_t at, count;
} RiftMapArray;

/* It ends the section. Here and in the tables, a field `_at` of 32 bits is an offset into `texts`. */
typedef struct RiftMapHeader
{
	/* Equal in the shards of one bake. */
	uint64_t identity;
	double cell_size, origin[2];
	/* Both 0 for a map with no grid. */
	uint32_t columns, rows;
	uint32_t name_at;
	/* Of the whole map. */
	uint32_t material_count;
	/* Bytes, of which the last is a NUL. */
	RiftMapArray texts;
	RiftMapArray cells, models;
	/* Empty in every shard but the first. */
	RiftMapArray materials, textures, images, nodes, node_file;
} RiftMapHeader;

/*
 * Sorted by row and then column, with rising data. That is these arrays end to end: objects, transforms, the meshes of
 * each layer, the pieces of those meshes, the pieces that are each layer's instances, and names.
 */
typedef struct RiftMapCellRecord
{
	uint32_t column, row;
	double origin[3];
	float min[3], max[3];
	uint64_t at;
	uint32_t object_count, transform_count;
	uint32_t mesh_count[RIFT_MAP_LAYER_COUNT];
	uint32_t piece_count;
	uint32_t instance_count[RIFT_MAP_LAYER_COUNT];
	/* Bytes, of which the last is a NUL. */
	uint32_t names_size;
} RiftMapCellRecord;

typedef struct RiftMapObjectRecord
{
	float min[3], max[3];
	/* Into the cell's names. */
	uint32_t name_at;
	uint32_t kind;
} RiftMapObjectRecord;

/* Where the three axes and the origin go. */
typedef struct RiftMapTransform
{
	float columns[4][3];
} RiftMapTransform;

typedef struct RiftMapMeshRecord
{
	uint32_t material;
	/* Bit n is set if it has RiftMapAttribute n. */
	uint32_t attributes;
	/* Its pieces start where those of the mesh before it end. */
	uint32_t piece_end;
} RiftMapMeshRecord;

typedef struct RiftMapPiece
{
	uint32_t model, object;
	/* RIFT_MAP_NONE for a model that is in the cell's space already. */
	uint32_t transform;
} RiftMapPiece;

/* With rising data. That is a RiftMapCoding for each attribute, then meshoptimizer's vertex and index streams. */
typedef struct RiftMapModelRecord
{
	uint64_t at;
	uint32_t material, attributes;
	uint32_t vertex_count, index_count;
	uint32_t vertex_bytes, index_bytes;
} RiftMapModelRecord;

/* A stored vertex is each attribute's unsigned integers in turn, padded to 4 bytes. Each means (base + it) * step. */
typedef struct RiftMapCoding
{
	double base[4], step;
	/* Of one integer: 1, 2 or 4. */
	uint64_t size;
} RiftMapCoding;

#define RIFT_MAP_DOUBLE_SIDED 1u
#define RIFT_MAP_UNLIT 2u

typedef struct RiftMapMaterialRecord
{
	uint32_t name_at, json_at;
	uint32_t alpha_mode, flags;
	float base_colour[4], emissive[3];
	float metallic, roughness, alpha_cutoff;
	RiftMapTextureUse textures[RIFT_MAP_TEXTURE_SLOT_COUNT];
} RiftMapMaterialRecord;

/* With rising data. */
typedef struct RiftMapImageRecord
{
	RiftMapArray bytes;
	uint32_t name_at, mime_type_at;
} RiftMapImageRecord;

typedef struct RiftMapNodeRecord
{
	double columns[4][3];
	uint32_t name_at, extras_at;
	uint32_t parent;
	uint32_t first_model, model_count;
	RiftMapLight light;
	RiftMapCamera camera;
} RiftMapNodeRecord;

_Static_assert(sizeof(RiftMapHeader) == 176 && sizeof(RiftMapCellRecord) == 104 && sizeof(RiftMapModelRecord) == 32,
               "records have no gaps");
/* The public structs that are stored as they are, and the records that hold them. */
_Static_assert(sizeof(RiftMapTexture) == 20, "a texture's layout is part of the format");
_Static_assert(sizeof(RiftMapMaterialRecord) == 216, "a material's layout is part of the format");
_Static_assert(sizeof(RiftMapNodeRecord) == 176, "a node's layout is part of the format");

#endif
