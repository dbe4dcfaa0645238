#include "runtime/mods.h"

#include <string.h>

RiftSearch rift_mods_find(const RiftMods *mods, RiftCatalogKind kind, RiftKey key, RiftWinner *winner, RiftError *error)
{
	const RiftModsIndex *index = &mods->indexes[kind];
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES && probe < index->slot_count; probe++)
	{
		const RiftIndexSlot *slot = &index->slots[(key.hash + probe) & (index->slot_count - 1)];
		if (!slot->key_at)
			break;
		if (slot->hash != key.hash)
			continue;
		winner->bundle = slot->bundle;
		winner->patched = slot->patched;
		RiftSearch search =
		    rift_catalog_match(&mods->bundles[slot->bundle]->catalogs[kind], slot->key_at, key, &winner->record, error);
		if (search != RIFT_SEARCH_ABSENT)
			return search;
	}
	if (mods->count == 0)
		return RIFT_SEARCH_ABSENT;
	winner->bundle = index->largest;
	winner->patched = 0;
	return rift_catalog_find(&mods->bundles[index->largest]->catalogs[kind], key, &winner->record, error);
}

static void report_crowding(const RiftBundle *bundle, RiftError *error)
{
	rift_set_error(error, RIFT_ERROR_OVER_LIMIT, "%s has too many names with the same hash", rift_bundle_label(bundle));
}

RiftIndexSlot *rift_definition_slot(RiftMods *mods, RiftKey key, const RiftWinner *winner, RiftError *error)
{
	RiftModsIndex *index = &mods->indexes[RIFT_CATALOG_DEFINITIONS];
	uint32_t key_at = winner->record.at + (uint32_t)sizeof(RiftRecordHeader);
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES && probe < index->slot_count; probe++)
	{
		RiftIndexSlot *slot = &index->slots[(key.hash + probe) & (index->slot_count - 1)];
		if (!slot->key_at)
			*slot = (RiftIndexSlot){key.hash, key_at, winner->bundle, 0};
		if (slot->hash == key.hash && slot->key_at == key_at && slot->bundle == winner->bundle)
			return slot;
	}
	report_crowding(mods->bundles[winner->bundle], error);
	return NULL;
}

/* ---- Building. It goes by the catalogs' slots, and reads a record only where two hashes are equal. */

typedef struct Indexing
{
	RiftMods *mods;
	RiftCatalogKind kind;
	RiftModsIndex *index;
	RiftEffort *effort;
	/* The largest catalog's. */
	const RiftCatalogSlot *largest_slots;
} Indexing;

static const RiftCatalog *catalog_of(const Indexing *work, uint32_t bundle)
{
	return &work->mods->bundles[bundle]->catalogs[work->kind];
}

static const RiftCatalogSlot *slots_of(const RiftCatalog *catalog, RiftError *error)
{
	return RIFT_SECTION_ARRAY(catalog->section, RiftCatalogSlot, catalog->records_size, catalog->slot_count, error);
}

static RiftSearch compare_keys(const Indexing *work, RiftIndexSlot added, uint32_t bundle, uint32_t key_at)
{
	RiftRecord record = {0}, other = {0};
	RiftError *error = work->effort->error;
	if (!rift_catalog_record(catalog_of(work, added.bundle), added.key_at - (uint32_t)sizeof(RiftRecordHeader), &record,
	                         error))
		return RIFT_SEARCH_FAILED;
	RiftKey key = {record.key, strlen(record.key), added.hash};
	RiftSearch search = rift_catalog_match(catalog_of(work, bundle), key_at, key, &other, error);
	uint64_t steps = 1 + key.size / 16 + ((uint64_t)record.end - record.at + other.end - other.at) / RIFT_CHECKED_BLOCK;
	bool can_go_on = search != RIFT_SEARCH_FAILED && rift_spend(work->effort, steps, work->mods->bundles[added.bundle]);
	return can_go_on ? search : RIFT_SEARCH_FAILED;
}

static RiftSearch find_in_largest(const Indexing *work, RiftIndexSlot added)
{
	uint32_t slot_count = catalog_of(work, work->index->largest)->slot_count;
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES && probe < slot_count; probe++)
	{
		const RiftCatalogSlot *slot = &work->largest_slots[(added.hash + probe) & (slot_count - 1)];
		if (!slot->key_at)
			break;
		if (slot->hash != added.hash)
			continue;
		RiftSearch search = compare_keys(work, added, work->index->largest, slot->key_at);
		if (search != RIFT_SEARCH_ABSENT)
			return search;
	}
	return RIFT_SEARCH_ABSENT;
}

/* Bundles are added in load order, so a key that is there already has been overridden. */
static bool add_key(const Indexing *work, RiftIndexSlot added)
{
	RiftModsIndex *index = work->index;
	RiftSearch in_largest = find_in_largest(work, added);
	if (in_largest == RIFT_SEARCH_FAILED || (in_largest == RIFT_SEARCH_FOUND && added.bundle < index->largest))
		return in_largest == RIFT_SEARCH_FOUND;
	for (uint32_t probe = 0; probe < RIFT_MAX_PROBES && probe < index->slot_count; probe++)
	{
		RiftIndexSlot *slot = &index->slots[(added.hash + probe) & (index->slot_count - 1)];
		RiftSearch search = slot->key_at ? RIFT_SEARCH_ABSENT : RIFT_SEARCH_FOUND;
		if (slot->key_at && slot->hash == added.hash)
			search = compare_keys(work, added, slot->bundle, slot->key_at);
		if (search == RIFT_SEARCH_ABSENT)
			continue;
		index->key_count += !slot->key_at && in_largest == RIFT_SEARCH_ABSENT;
		*slot = added;
		return search == RIFT_SEARCH_FOUND;
	}
	report_crowding(work->mods->bundles[added.bundle], work->effort->error);
	return false;
}

static bool add_catalog(Indexing *work, uint32_t bundle)
{
	const RiftCatalog *catalog = rift_mods_catalog(work->mods, bundle, work->kind);
	if (catalog->record_count == 0 || bundle == work->index->largest)
		return true;
	if (!work->largest_slots)
		work->largest_slots = slots_of(catalog_of(work, work->index->largest), work->effort->error);
	const RiftCatalogSlot *slots = work->largest_slots ? slots_of(catalog, work->effort->error) : NULL;
	for (uint32_t i = 0; slots && i < catalog->slot_count; i++)
		if (slots[i].key_at && !add_key(work, (RiftIndexSlot){slots[i].hash, slots[i].key_at, bundle, 0}))
			return false;
	return slots != NULL;
}

/* Returns how many keys the slots must have room for. */
static uint64_t choose_largest(const RiftMods *mods, RiftCatalogKind kind, RiftModsIndex *index)
{
	uint64_t total = 0;
	for (uint32_t i = 0; i < mods->count; i++)
	{
		uint32_t count = rift_mods_catalog(mods, i, kind)->record_count;
		total += count;
		if (kind == RIFT_CATALOG_DEFINITIONS)
			total += rift_mods_catalog(mods, i, RIFT_CATALOG_PATCHES)->record_count;
		if (count > index->key_count)
			*index = (RiftModsIndex){.largest = i, .key_count = count};
	}
	return total - index->key_count;
}

bool rift_index_mods(RiftMods *mods, RiftCatalogKind kind, RiftEffort *effort)
{
	RiftModsIndex *index = &mods->indexes[kind];
	uint64_t key_count = choose_largest(mods, kind, index), slot_count = rift_slot_count_for(key_count);
	if (key_count == 0)
		return true;
	if (slot_count > UINT32_MAX)
		return RIFT_FAIL(effort->error, RIFT_ERROR_OVER_LIMIT, "the mods define more than a billion names");
	index->slots = RIFT_TAKE(&mods->options.allocator, RiftIndexSlot, (size_t)slot_count, effort->error);
	if (!index->slots)
		return false;
	index->slot_count = (uint32_t)slot_count;
	Indexing work = {mods, kind, index, effort, NULL};
	for (uint32_t i = 0; i < mods->count; i++)
		if (!add_catalog(&work, i))
			return false;
	return true;
}
