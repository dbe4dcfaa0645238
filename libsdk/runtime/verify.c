#include "runtime/verify.h"

#include "runtime/acoustics/shard.h"
#include "runtime/bundle.h"
#include "runtime/content.h"
#include "runtime/map/shard.h"
#include "runtime/map/tiles.h"
#include "runtime/rock/rock.h"

#include <math.h>
#include <string.h>

/* `room` is what is left for cells, at 1 each, and texts. Any that overlap would cost a reader dearly. */
static bool is_sound(RiftData data, int64_t *room)
{
	double parts[4];
	size_t size = 0;
	const char *text = rift_data_text(data, NULL);
	*room -= 1 + (int64_t)(text ? strlen(text) : 0);
	if (*room < 0)
		return false;
	switch (rift_data_type(data))
	{
	case RIFT_DATA_BOOLEAN:
	case RIFT_DATA_INTEGER:
	case RIFT_DATA_NUMBER:
		return !isnan(rift_data_number(data, NAN));
	case RIFT_DATA_TEXT:
		return text != NULL;
	case RIFT_DATA_VECTOR:
		return rift_data_vector(data, parts) > 0;
	case RIFT_DATA_LIST:
	case RIFT_DATA_BLOCK:
		size = rift_data_count(data);
		for (size_t i = 0; i < size; i++)
			if (!is_sound(rift_data_at(data, i), room))
				return false;
		return size == rift_data_claimed_count(data);
	default:
		return data.source != NULL;
	}
}

static bool verify_defaults(const RiftBundle *bundle, RiftError *error)
{
	const RiftLayout *layout = &bundle->defaults.layout;
	int64_t room = layout->size;
	for (uint32_t i = 0; i < layout->field_count; i++)
		if (layout->fields[i].default_at && !is_sound(rift_field_default(bundle, i), &room))
			return rift_damaged(bundle, "a default value makes no sense", error);
	return true;
}

static bool verify_definition(const RiftBundle *bundle, RiftCatalogKind kind, const RiftRecord *record,
                              RiftError *error)
{
	RiftData root = rift_record_root(bundle, kind, record, error);
	const void *machine;
	size_t machine_size;
	if (!root.source || !rift_definition_machine(root, &machine, &machine_size, error))
		return false;
	int64_t room = 2 * (int64_t)(record->end - record->at);
	if (is_sound(root, &room) && (kind != RIFT_CATALOG_PATCHES || is_sound(rift_patch_removals(root), &room)))
		return true;
	return RIFT_FAIL(error, RIFT_ERROR_DAMAGED, "%s is damaged: the values of `%s` make no sense",
	                 rift_bundle_label(bundle), record->key);
}

static bool verify_record(const RiftBundle *bundle, RiftCatalogKind kind, const RiftRecord *record, RiftError *error)
{
	RiftRecord found;
	RiftSearch search = rift_catalog_find(&bundle->catalogs[kind], rift_key(record->key), &found, error);
	if (search == RIFT_SEARCH_FAILED)
		return false;
	if (search == RIFT_SEARCH_ABSENT || (found.at != record->at && kind != RIFT_CATALOG_PATCHES))
		return rift_damaged(bundle, "a record cannot be found by its key", error);
	RiftAsset asset;
	if (kind == RIFT_CATALOG_ASSETS)
		return rift_asset_read(bundle, record, &asset, error);
	return kind == RIFT_CATALOG_TEXTS || verify_definition(bundle, kind, record, error);
}

static bool verify_catalog(const RiftBundle *bundle, RiftCatalogKind kind, RiftError *error)
{
	const RiftCatalog *catalog = &bundle->catalogs[kind];
	uint32_t count = 0;
	for (RiftRecord record = {0}; record.end < catalog->records_size; count++)
		if (!rift_catalog_record(catalog, record.end, &record, error) || !verify_record(bundle, kind, &record, error))
			return false;
	return count == catalog->record_count || rift_damaged(bundle, "a catalog miscounts its records", error);
}

bool rift_verify_content(const RiftBundle *bundle, RiftError *error)
{
	for (size_t i = 0; i < bundle->section_count; i++)
		if (!rift_section_verify(&bundle->sections[i], error))
			return false;
	for (RiftCatalogKind kind = 0; kind < RIFT_CATALOG_KINDS; kind++)
		if (!verify_catalog(bundle, kind, error))
			return false;
	return verify_defaults(bundle, error);
}

static bool verify_terrain(const RiftSection *map, RiftError *error)
{
	const RiftSection *tiles = rift_section_find(map->bundle, RIFT_SECTION_TILES, map->entry.key);
	const RiftSection *rock = rift_section_find(map->bundle, RIFT_SECTION_ROCK, map->entry.key);
	RiftMapShard shard;
	if (tiles && !rift_tiles_read(&(RiftTiles){0}, tiles, error))
		return false;
	return !rock || (rift_shard_read_header(&shard, map, error) &&
	                 rift_rock_tables_read(&(RiftRockTables){0}, rock, shard.header->models.count, error));
}

bool rift_verify_maps(const RiftBundle *bundle, const RiftBundle *previous, RiftMapTotals *totals, RiftError *error)
{
	size_t count;
	const RiftSection *maps = rift_sections_of(bundle, RIFT_SECTION_MAP, &count);
	for (size_t i = 0; i < count; i++)
	{
		const RiftSection *old = previous ? rift_section_find(previous, RIFT_SECTION_MAP, maps[i].entry.key) : NULL;
		RiftMapTotals unwanted;
		if (!verify_terrain(&maps[i], error))
			return false;
		if (old && old->entry.digest == maps[i].entry.digest)
			continue;
		if (!rift_map_verify(&maps[i], &bundle->allocator, totals ? &totals[i] : &unwanted, error))
			return false;
	}
	return rift_verify_acoustics(bundle, error);
}

bool rift_bundle_verify(const RiftBundle *bundle, RiftError *error)
{
	return rift_verify_content(bundle, error) && rift_verify_maps(bundle, NULL, NULL, error);
}
