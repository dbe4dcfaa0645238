/* Reading the sections of format/catalog.h. */
#ifndef RIFT_RUNTIME_CATALOG_H
#define RIFT_RUNTIME_CATALOG_H

#include "format/catalog.h"
#include "runtime/section.h"

typedef enum RiftCatalogKind
{
	RIFT_CATALOG_DEFINITIONS,
	RIFT_CATALOG_TEXTS,
	RIFT_CATALOG_ASSETS,
	/* Those above are looked up across a mounted set. Patches are applied when it is mounted. */
	RIFT_INDEXED_CATALOGS,
	RIFT_CATALOG_PATCHES = RIFT_INDEXED_CATALOGS,
	RIFT_CATALOG_KINDS
} RiftCatalogKind;

/* Zeroed is empty. */
typedef struct RiftCatalog
{
	const RiftSection *section;
	uint32_t records_size, record_count, slot_count;
} RiftCatalog;

typedef struct RiftKey
{
	const char *text;
	size_t size;
	uint32_t hash;
} RiftKey;

/* Offsets are in the section. All from `at` to `end` is verified, and the key ends in a NUL. */
typedef struct RiftRecord
{
	const char *key;
	uint32_t at, body_at, end;
} RiftRecord;

typedef enum RiftSearch
{
	RIFT_SEARCH_FOUND,
	RIFT_SEARCH_ABSENT,
	/* The error is set. */
	RIFT_SEARCH_FAILED
} RiftSearch;

RiftKey rift_key(const char *text);

bool rift_catalog_open(const RiftBundle *bundle, RiftCatalogKind kind, RiftCatalog *catalog, RiftError *error);
/* The first record is at 0, and each next one at the `end` of the last, up to `records_size`. */
bool rift_catalog_record(const RiftCatalog *catalog, uint32_t at, RiftRecord *record, RiftError *error);
/* The record that a slot's `key_at` names, if it has this key. */
RiftSearch rift_catalog_match(const RiftCatalog *catalog, uint32_t key_at, RiftKey key, RiftRecord *record,
                              RiftError *error);
RiftSearch rift_catalog_find(const RiftCatalog *catalog, RiftKey key, RiftRecord *record, RiftError *error);
/* NULL, with the error set, if the body is shorter than `size`. */
const void *rift_record_body(const RiftCatalog *catalog, const RiftRecord *record, size_t size, RiftError *error);

#endif
