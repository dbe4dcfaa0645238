#include "runtime/mods.h"

#include <string.h>

static RiftData definition_of(const RiftMods *mods, const RiftWinner *winner, RiftError *error)
{
	if (winner->patched)
		return mods->patched_roots[winner->patched - 1];
	return rift_record_root(mods->bundles[winner->bundle], RIFT_CATALOG_DEFINITIONS, &winner->record, error);
}

static bool find_winner(const RiftMods *mods, const char *id, RiftWinner *winner, RiftError *error)
{
	RiftSearch search = rift_mods_find(mods, RIFT_CATALOG_DEFINITIONS, rift_key(id), winner, error);
	if (search == RIFT_SEARCH_ABSENT)
		rift_set_error(error, RIFT_ERROR_NOT_FOUND, "no mod defines `%s`", id);
	return search == RIFT_SEARCH_FOUND;
}

RiftData rift_definition_find(const RiftMods *mods, const char *id, RiftError *error)
{
	RiftWinner winner;
	return find_winner(mods, id ? id : "", &winner, error) ? definition_of(mods, &winner, error) : (RiftData){0};
}

size_t rift_definition_count(const RiftMods *mods)
{
	return mods->indexes[RIFT_CATALOG_DEFINITIONS].key_count;
}

/* The first winner in a bundle from the record at `at` on. */
static RiftSearch next_in_bundle(const RiftMods *mods, uint32_t bundle, uint32_t at, bool only_seasons,
                                 RiftData *definition, RiftError *error)
{
	const RiftCatalog *catalog = rift_mods_catalog(mods, bundle, RIFT_CATALOG_DEFINITIONS);
	for (RiftRecord record = {.end = at}; record.end < catalog->records_size;)
	{
		if (!rift_catalog_record(catalog, record.end, &record, error))
			return RIFT_SEARCH_FAILED;
		RiftData own = rift_record_root(mods->bundles[bundle], RIFT_CATALOG_DEFINITIONS, &record, error);
		if (own.source && only_seasons && strcmp(rift_data_name(own), RIFT_SEASON_KIND) != 0)
			break;
		RiftWinner winner;
		if (!own.source || !find_winner(mods, record.key, &winner, error))
			return RIFT_SEARCH_FAILED;
		if (winner.bundle == bundle && winner.record.at == record.at)
		{
			*definition = definition_of(mods, &winner, error);
			return RIFT_SEARCH_FOUND;
		}
	}
	return RIFT_SEARCH_ABSENT;
}

static bool next_definition(const RiftMods *mods, bool only_seasons, RiftData *definition, RiftError *error)
{
	RiftWinner last = {0};
	if (definition->source && !find_winner(mods, rift_definition_id(*definition), &last, error))
		return false;
	*definition = (RiftData){0};
	for (uint32_t bundle = last.bundle, at = last.record.end; bundle < mods->count; bundle++, at = 0)
	{
		RiftSearch search = next_in_bundle(mods, bundle, at, only_seasons, definition, error);
		if (search != RIFT_SEARCH_ABSENT)
			return search == RIFT_SEARCH_FOUND;
	}
	rift_clear_error(error);
	return false;
}

bool rift_definition_next(const RiftMods *mods, RiftData *definition, RiftError *error)
{
	return next_definition(mods, false, definition, error);
}

bool rift_season_next(const RiftMods *mods, RiftData *season, RiftError *error)
{
	return next_definition(mods, true, season, error);
}

static bool has_record(const RiftMods *mods, size_t bundle, RiftCatalogKind kind, RiftKey key)
{
	RiftRecord record;
	return rift_catalog_find(rift_mods_catalog(mods, bundle, kind), key, &record, NULL) == RIFT_SEARCH_FOUND;
}

size_t rift_definition_authors(const RiftMods *mods, const char *id, RiftAuthor *authors, size_t capacity)
{
	RiftWinner winner;
	if (!id || !find_winner(mods, id, &winner, NULL))
		return 0;
	RiftKey key = rift_key(id);
	size_t count = 0;
	for (size_t i = 0; i < mods->count; i++)
	{
		bool patches = has_record(mods, i, RIFT_CATALOG_PATCHES, key);
		if (!patches && !has_record(mods, i, RIFT_CATALOG_DEFINITIONS, key))
			continue;
		RiftAuthorRole role = patches && i > winner.bundle ? RIFT_AUTHOR_PATCHED : RIFT_AUTHOR_OVERRIDDEN;
		if (count < capacity)
			authors[count] = (RiftAuthor){mods->bundles[i], i == winner.bundle ? RIFT_AUTHOR_DEFINED : role};
		count++;
	}
	return count;
}
