/* A client that reads all that a mounted set gives it, and trusts it, so that a sanitizer sees any bad pointer. */
#ifndef RIFT_TESTS_READ_ALL_H
#define RIFT_TESTS_READ_ALL_H

#include "runtime/content.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader
{
	const RiftMods *mods;
	const RiftSwaps *swaps;
	/* Of all that was read. */
	uint64_t hash;
	/* The first failure. */
	RiftError error;
} Reader;

static inline void read_bytes(Reader *reader, const void *bytes, size_t size)
{
	reader->hash = rift_checksum_chain(reader->hash, rift_checksum(bytes, size));
}

static inline void read_text(Reader *reader, const char *text)
{
	read_bytes(reader, text, strlen(text));
}

static inline void note_failure(Reader *reader, const RiftError *error)
{
	if (reader->error.kind == RIFT_OK && error->kind != RIFT_ERROR_NOT_FOUND)
		reader->error = *error;
}

static inline void read_named_things(Reader *reader, const char *name)
{
	RiftAsset asset;
	RiftError error;
	read_text(reader, rift_text_find(reader->mods, name, "de-AT"));
	if (rift_asset_find(reader->mods, rift_swaps_apply(reader->swaps, name), &asset, &error))
		read_bytes(reader, asset.bytes, asset.size);
	else
		note_failure(reader, &error);
}

static inline void read_data(Reader *reader, RiftData data)
{
	double numbers[6] = {rift_data_number(data, 0), (double)rift_data_integer(data, 0)};
	rift_data_vector(data, numbers + 2);
	for (size_t i = 0; i < 6; i++)
		if (!isfinite(numbers[i]))
			abort();
	read_bytes(reader, numbers, sizeof numbers);
	read_text(reader, rift_data_name(data));
	read_text(reader, rift_definition_id(data));
	read_text(reader, data.source ? rift_bundle_info(rift_data_bundle(data))->id : "");
	if (rift_data_type(data) == RIFT_DATA_TEXT)
		read_named_things(reader, rift_data_text(data, ""));
	read_text(reader, rift_data_text(rift_data_get(data, "rarity"), ""));
	reader->hash += rift_data_has(rift_data_get(data, "tag"), "rare");
	for (size_t i = 0, count = rift_data_count(data); i < count; i++)
		read_data(reader, rift_data_at(data, i));
}

static inline void read_definition(Reader *reader, RiftData definition)
{
	RiftAuthor authors[2];
	const void *machine;
	size_t size;
	RiftError error;
	reader->hash += rift_definition_authors(reader->mods, rift_definition_id(definition), authors, 2);
	if (rift_definition_machine(definition, &machine, &size, &error))
		read_bytes(reader, machine, size);
	else
		note_failure(reader, &error);
	read_data(reader, definition);
}

static inline Reader read_all(const RiftMods *mods)
{
	Reader reader = {.mods = mods, .hash = rift_mods_hash(mods) + rift_definition_count(mods)};
	RiftConditions halloween = {.year = 2024, .month = 10, .day = 31, .biome = "swamp"};
	RiftSwaps *swaps = rift_swaps_create(mods, &halloween, &reader.error);
	reader.swaps = swaps;
	RiftError error;
	for (RiftData definition = {0}; rift_definition_next(mods, &definition, &error);)
		read_definition(&reader, definition);
	note_failure(&reader, &error);
	rift_swaps_destroy(swaps);
	reader.swaps = NULL;
	return reader;
}

#endif
