/*
 * A section of records that are found by key, as definitions, patches, texts and assets are.
 *
 *   record | record | ... | slots | trailer
 */
#ifndef RIFT_FORMAT_CATALOG_H
#define RIFT_FORMAT_CATALOG_H

#include "format/container.h"

#define RIFT_SECTION_DEFINITIONS RIFT_SECTION_KIND('D', 'E', 'F', 'S')
#define RIFT_SECTION_PATCHES RIFT_SECTION_KIND('P', 'T', 'C', 'H')
#define RIFT_SECTION_TEXTS RIFT_SECTION_KIND('T', 'E', 'X', 'T')
#define RIFT_SECTION_ASSETS RIFT_SECTION_KIND('A', 'S', 'E', 'T')
/* No catalog, but the bytes that the assets' records point into. */
#define RIFT_SECTION_ASSET_BYTES RIFT_SECTION_KIND('B', 'L', 'O', 'B')

#define RIFT_RECORD_ALIGNMENT 8
#define RIFT_MAX_KEY_SIZE 65535
/* A key lies within this many slots of its first, so that no table can make a search long. */
#define RIFT_MAX_PROBES 256

/* Followed by the key, a NUL, zeros up to RIFT_RECORD_ALIGNMENT, and the body. */
typedef struct RiftRecordHeader
{
	/* Of the whole record. */
	uint32_t size;
	uint32_t key_size;
} RiftRecordHeader;

/* A key's search starts at the slot `hash % slot_count`, and goes on to the next until one is empty. */
typedef struct RiftCatalogSlot
{
	uint32_t hash;
	/* Where the record's key starts. Zero in an empty slot. */
	uint32_t key_at;
} RiftCatalogSlot;

typedef struct RiftCatalogTrailer
{
	uint32_t records_size;
	uint32_t record_count;
	/* A power of two. */
	uint32_t slot_count;
	uint32_t reserved;
} RiftCatalogTrailer;

/* The body of an asset's record. */
typedef struct RiftAssetRecord
{
	uint64_t offset, size;
	uint32_t kind, format;
	uint32_t width, height, level_count;
	uint32_t reserved;
} RiftAssetRecord;

static inline uint32_t rift_key_hash(const char *key, size_t size)
{
	return (uint32_t)rift_checksum(key, size);
}

static inline uint32_t rift_record_body_offset(uint32_t key_size)
{
	return (uint32_t)sizeof(RiftRecordHeader) + (key_size / RIFT_RECORD_ALIGNMENT + 1) * RIFT_RECORD_ALIGNMENT;
}

/* At most half full. */
static inline uint64_t rift_slot_count_for(uint64_t key_count)
{
	uint64_t count = 2;
	while (count < 2 * key_count)
		count *= 2;
	return count;
}

#endif
