#include "runtime/catalog.h"

#include <string.h>

#define CACHE_LINE 64
#define PREFETCHED_LINES 3
#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

RiftKey rift_key(const char *text)
{
	size_t size = strlen(text);
	return (RiftKey){text, size, rift_key_hash(text, size)};
}

static bool is_sound(const RiftCatalogTrailer *trailer, uint64_t section_size)
{
	uint64_t slots_size = (uint64_t)trailer->slot_count * sizeof(RiftCatalogSlot);
	return trailer->slot_count > 0 && (trailer->slot_count & (trailer->slot_count - 1)) == 0 &&
	       trailer->records_size % RIFT_RECORD_ALIGNMENT == 0 &&
	       trailer->record_count <= trailer->records_size / rift_record_body_offset(0) &&
	       trailer->records_size + slots_size + sizeof *trailer == section_size;
}

bool rift_catalog_open(const RiftBundle *bundle, RiftCatalogKind kind, RiftCatalog *catalog, RiftError *error)
{
	static const uint32_t section_kinds[RIFT_CATALOG_KINDS] = {[RIFT_CATALOG_DEFINITIONS] = RIFT_SECTION_DEFINITIONS,
	                                                           [RIFT_CATALOG_TEXTS] = RIFT_SECTION_TEXTS,
	                                                           [RIFT_CATALOG_ASSETS] = RIFT_SECTION_ASSETS,
	                                                           [RIFT_CATALOG_PATCHES] = RIFT_SECTION_PATCHES};
	const RiftSection *section = rift_section_find(bundle, section_kinds[kind], 0);
	*catalog = (RiftCatalog){0};
	if (!section)
		return true;
	uint64_t size = section->entry.size;
	const RiftCatalogTrailer *trailer =
	    RIFT_SECTION_ARRAY(section, RiftCatalogTrailer, size - sizeof *trailer, 1, error);
	if (!trailer)
		return false;
	if (!is_sound(trailer, size))
		return rift_damaged(bundle, "a catalog's sizes do not add up", error);
	*catalog = (RiftCatalog){section, trailer->records_size, trailer->record_count, trailer->slot_count};
	return true;
}

static bool misplaced(const RiftCatalog *catalog, RiftError *error)
{
	return rift_damaged(catalog->section->bundle, "a record does not fit its place", error);
}

static inline bool read_header(const RiftCatalog *catalog, uint32_t at, RiftRecordHeader *header, RiftError *error)
{
	if (at % RIFT_RECORD_ALIGNMENT || at >= catalog->records_size)
		return misplaced(catalog, error);
	const RiftRecordHeader *stored = rift_section_bytes(catalog->section, at, sizeof *stored, error);
	if (!stored)
		return false;
	*header = *stored;
	if (header->key_size > RIFT_MAX_KEY_SIZE || header->size % RIFT_RECORD_ALIGNMENT ||
	    header->size < rift_record_body_offset(header->key_size) || header->size > catalog->records_size - at)
		return misplaced(catalog, error);
	return true;
}

static inline bool read_rest(const RiftCatalog *catalog, uint32_t at, RiftRecordHeader header, RiftRecord *record,
                             RiftError *error)
{
	const char *bytes = rift_section_bytes(catalog->section, at, header.size, error);
	if (!bytes)
		return false;
	*record = (RiftRecord){bytes + sizeof header, at, at + rift_record_body_offset(header.key_size), at + header.size};
	return record->key[header.key_size] == '\0' || misplaced(catalog, error);
}

bool rift_catalog_record(const RiftCatalog *catalog, uint32_t at, RiftRecord *record, RiftError *error)
{
	RiftRecordHeader header = {0};
	return read_header(catalog, at, &header, error) && read_rest(catalog, at, header, record, error);
}

RiftSearch rift_catalog_match(const RiftCatalog *catalog, uint32_t key_at, RiftKey key, RiftRecord *record,
                              RiftError *error)
{
	RiftRecordHeader header = {0};
	uint32_t at = key_at - (uint32_t)sizeof header;
	/* A usual record's cache lines all at once, where reading it would wait for them one after another. */
	if (at + (uint64_t)PREFETCHED_LINES * CACHE_LINE <= catalog->records_size)
		for (size_t line = 0; line < PREFETCHED_LINES; line++)
			PREFETCH(catalog->section->bytes + at + line * CACHE_LINE);
	if (!read_header(catalog, at, &header, error))
		return RIFT_SEARCH_FAILED;
	if (header.key_size != key.size)
		return RIFT_SEARCH_ABSENT;
	const char *stored = rift_section_bytes(catalog->section, key_at, key.size + 1, error);
	if (!stored)
		return RIFT_SEARCH_FAILED;
	if (memcmp(stored, key.text, key.size) != 0)
		return RIFT_SEARCH_ABSENT;
	return read_rest(catalog, at, header, record, error) ? RIFT_SEARCH_FOUND : RIFT_SEARCH_FAILED;
}

RiftSearch rift_catalog_find(const RiftCatalog *catalog, RiftKey key, RiftRecord *record, RiftError *error)
{
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES && probe < catalog->slot_count; probe++)
	{
		uint64_t index = (key.hash + probe) & (catalog->slot_count - 1);
		const RiftCatalogSlot *slot =
		    rift_section_bytes(catalog->section, catalog->records_size + index * sizeof *slot, sizeof *slot, error);
		if (!slot)
			return RIFT_SEARCH_FAILED;
		if (!slot->key_at)
			break;
		if (slot->hash != key.hash)
			continue;
		RiftSearch search = rift_catalog_match(catalog, slot->key_at, key, record, error);
		if (search != RIFT_SEARCH_ABSENT)
			return search;
	}
	return RIFT_SEARCH_ABSENT;
}

const void *rift_record_body(const RiftCatalog *catalog, const RiftRecord *record, size_t size, RiftError *error)
{
	if (record->end - record->body_at >= size)
		return catalog->section->bytes + record->body_at;
	misplaced(catalog, error);
	return NULL;
}
