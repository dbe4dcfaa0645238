/* A map's section while it is being written. */
#ifndef RIFT_BUNDLE_MAP_DRAFT_H
#define RIFT_BUNDLE_MAP_DRAFT_H

#include "base/buffer.h"
#include "bundle/map/models.h"
#include "bundle/writer.h"

typedef struct RiftMapDraft
{
	RiftBundleWriter *writer;
	const RiftBake *bake;
	RiftArena arena;
	RiftMapModels models;
	RiftMapHeader header;
	RiftBuffer texts;
} RiftMapDraft;

/* Appends `count` things of `size` bytes, aligned for any record. */
static inline RiftMapArray rift_draft_array(RiftMapDraft *draft, const void *items, size_t count, size_t size)
{
	rift_section_align(draft->writer, sizeof(uint64_t));
	return (RiftMapArray){rift_section_append(draft->writer, items, count * size), count};
}

/* Clamped well within RIFT_MAP_MAX_VALUE, which leaves room for a model's coding. */
static inline double rift_stored_value(double value)
{
	return RIFT_MAX(RIFT_MIN(value, RIFT_MAP_MAX_VALUE / 1000), -RIFT_MAP_MAX_VALUE / 1000);
}

static inline float rift_stored_float(double value)
{
	return (float)rift_stored_value(value);
}

/* The stages. Each appends its part, and fills in its fields of the header. */
void rift_write_models(RiftMapDraft *draft, size_t jobs);
void rift_write_cells(RiftMapDraft *draft, bool is_instanced);
/* With their textures and images. */
void rift_write_materials(RiftMapDraft *draft);
void rift_write_nodes(RiftMapDraft *draft, RiftTask *task);

/* These follow the map's section, each with one of its own. */
void rift_write_rock(RiftMapDraft *draft, uint64_t key);
void rift_write_tiles(RiftMapDraft *draft, uint64_t key);

#endif
