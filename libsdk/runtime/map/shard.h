/* One bundle's section of a map. Whatever these calls give out has been checked. */
#ifndef RIFT_RUNTIME_MAP_SHARD_H
#define RIFT_RUNTIME_MAP_SHARD_H

#include "format/map.h"
#include "geom/bounds.h"
#include "runtime/section.h"

typedef struct RiftMapShard
{
	const RiftSection *section;
	const RiftMapHeader *header;
	const char *texts, *name;
	const RiftMapCellRecord *cells;
	const RiftMapModelRecord *models;
	/* The number that its first model has in the whole map. */
	uint32_t first_model;
} RiftMapShard;

/* Fills in the header, the texts and the name. */
bool rift_shard_read_header(RiftMapShard *shard, const RiftSection *section, RiftError *error);
/* The same, and the tables of cells and models. */
bool rift_shard_open(RiftMapShard *shard, const RiftSection *section, RiftError *error);

bool rift_shard_damaged(const RiftMapShard *shard, const char *what, RiftError *error);
/* Whether each is within RIFT_MAP_MAX_VALUE, which NaN is not. */
bool rift_map_floats_are_sound(const float *values, size_t count);
bool rift_map_doubles_are_sound(const double *values, size_t count);
/* Whether a mesh or model can have this material and these attributes. */
bool rift_shard_allows(const RiftMapShard *shard, uint32_t material, uint32_t attributes);

/* The bytes of their data. */
uint64_t rift_cell_data_size(const RiftMapCellRecord *cell);
uint64_t rift_model_data_size(const RiftMapModelRecord *model);

/* Rising in the order of the cells. */
static inline uint64_t rift_cell_key(uint32_t column, uint32_t row)
{
	return (uint64_t)row << 32 | column;
}

/* A cell's or an object's box, in the map's space. */
static inline RiftBounds rift_map_box(const RiftMapCellRecord *cell, const float min[3], const float max[3])
{
	RiftVec3 origin = rift_vec3_of(cell->origin);
	return (RiftBounds){rift_vec3_add(origin, rift_vec3_load(min)), rift_vec3_add(origin, rift_vec3_load(max))};
}

#endif
