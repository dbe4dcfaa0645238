#include "bundle/catalog_writer.h"

size_t rift_record_begin(RiftBuffer *out, RiftStr key)
{
	size_t start = out->size, size = rift_record_body_offset((uint32_t)key.size);
	char *bytes = memset(rift_append_room(out, size), 0, size);
	memcpy(bytes, &(RiftRecordHeader){.key_size = (uint32_t)key.size}, sizeof(RiftRecordHeader));
	if (key.size)
		memcpy(bytes + sizeof(RiftRecordHeader), key.data, key.size);
	return start;
}

void rift_record_end(RiftBuffer *out, size_t start)
{
	rift_append_padding(out, RIFT_RECORD_ALIGNMENT, 0);
	((RiftRecordHeader *)(out->data + start))->size = (uint32_t)(out->size - start);
}

void rift_catalog_begin(RiftCatalogWriter *catalog, RiftBundleWriter *writer, uint32_t kind, const char *contents)
{
	*catalog = (RiftCatalogWriter){.writer = writer, .contents = contents, .last_key.arena = &catalog->arena};
	rift_section_begin(writer, kind, 0);
}

static void list_keys(RiftCatalogWriter *catalog, const RiftBuffer *records)
{
	RiftStr last = {catalog->last_key.data, catalog->last_key.size};
	for (size_t at = 0; at < records->size; catalog->record_count++)
	{
		const RiftRecordHeader *header = (const RiftRecordHeader *)(records->data + at);
		RiftStr key = {(const char *)(header + 1), header->key_size};
		RiftCatalogSlot slot = {rift_key_hash(key.data, key.size),
		                        (uint32_t)(catalog->records_size + at + sizeof *header)};
		if (catalog->record_count == 0 || !rift_str_equal(key, last))
			RIFT_PUSH(&catalog->arena, &catalog->keys, slot);
		catalog->has_long_key |= key.size > RIFT_MAX_KEY_SIZE;
		last = key;
		at += header->size;
	}
	catalog->last_key.size = 0;
	rift_append_str(&catalog->last_key, last);
}

void rift_catalog_add(RiftCatalogWriter *catalog, RiftBuffer *records)
{
	if (records->size && catalog->records_size + records->size <= UINT32_MAX)
	{
		list_keys(catalog, records);
		rift_section_append(catalog->writer, records->data, records->size);
	}
	catalog->records_size += records->size;
	records->size = 0;
}

/* A key takes the slot of one that is nearer its first (Robin Hood), so searches stay short in a full table. */
static bool place_key(RiftCatalogSlot *slots, size_t slot_count, RiftCatalogSlot key)
{
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES; probe++)
	{
		RiftCatalogSlot *slot = &slots[(key.hash + probe) & (slot_count - 1)];
		if (!slot->key_at)
		{
			*slot = key;
			return true;
		}
		uint32_t held_probe = (key.hash + probe - slot->hash) & (uint32_t)(slot_count - 1);
		if (held_probe < probe)
		{
			RiftCatalogSlot held = *slot;
			*slot = key;
			key = held;
			probe = held_probe;
		}
	}
	return false;
}

/* Gives what is wrong, or NULL. */
static const char *write_slots(RiftCatalogWriter *catalog)
{
	if (catalog->records_size > UINT32_MAX)
		return "take more than 4 GiB";
	if (catalog->has_long_key)
		return "have a name or key of more than 65,535 bytes";
	/* Up to four fifths full: the smaller the table, the more of it a game has in its cache. */
	size_t slot_count = (size_t)rift_slot_count_for(catalog->keys.count * 5 / 8 + 1);
	RiftCatalogSlot *slots = RIFT_NEW(&catalog->arena, RiftCatalogSlot, slot_count);
	for (size_t i = 0; i < catalog->keys.count; i++)
		if (!place_key(slots, slot_count, catalog->keys.items[i]))
			return "have too many names with the same hash";
	RiftCatalogTrailer trailer = {(uint32_t)catalog->records_size, catalog->record_count, (uint32_t)slot_count, 0};
	rift_section_append(catalog->writer, slots, slot_count * sizeof *slots);
	rift_section_append(catalog->writer, &trailer, sizeof trailer);
	return NULL;
}

bool rift_catalog_end(RiftCatalogWriter *catalog, uint64_t content_hash, RiftTask *task)
{
	const char *fault = write_slots(catalog);
	if (fault)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)}, "the project's %s %s",
		            catalog->contents, fault);
	rift_section_end(catalog->writer, content_hash);
	rift_arena_free(&catalog->arena);
	return !fault;
}
