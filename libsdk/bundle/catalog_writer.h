/* Writing the sections of format/catalog.h. */
#ifndef RIFT_BUNDLE_CATALOG_WRITER_H
#define RIFT_BUNDLE_CATALOG_WRITER_H

#include "base/buffer.h"
#include "bundle/writer.h"
#include "format/catalog.h"

/* Starts a record at the end of `out`, and returns where. Its body follows, and then rift_record_end. */
size_t rift_record_begin(RiftBuffer *out, RiftStr key);
void rift_record_end(RiftBuffer *out, size_t start);

typedef struct RiftCatalogWriter
{
	RiftBundleWriter *writer;
	/* What the records are, for messages: `definitions`. */
	const char *contents;
	RiftArena arena;
	RIFT_ARRAY(RiftCatalogSlot) keys;
	uint64_t records_size;
	uint32_t record_count;
	RiftBuffer last_key;
	bool has_long_key;
} RiftCatalogWriter;

void rift_catalog_begin(RiftCatalogWriter *catalog, RiftBundleWriter *writer, uint32_t kind, const char *contents);
/* Takes whole records, and empties the buffer. Of neighbours with the same key, a search finds the first. */
void rift_catalog_add(RiftCatalogWriter *catalog, RiftBuffer *records);
/* Ends the section. False after reporting a limit. */
bool rift_catalog_end(RiftCatalogWriter *catalog, uint64_t content_hash, RiftTask *task);

#endif
