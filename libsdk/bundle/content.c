#include "bundle/content.h"

#include "bundle/catalog_writer.h"
#include "bundle/definitions.h"
#include "riftmod/runtime.h"

#define BYTES_PER_WRITE (1 << 16)

_Static_assert((int)RIFT_ITEM_ASSET_SOUND == RIFT_ASSET_SOUND && (int)RIFT_ITEM_FORMAT_DXT5 == RIFT_ASSET_DXT5,
               "an asset's kind and format are stored as they are");

/* ---- Texts. The languages are walked side by side, since a record holds one key in all of them. */

/* NULL once every language is done. */
static const RiftText *least_text(const RiftItems *items, const size_t *done)
{
	const RiftText *least = NULL;
	for (size_t i = 0; i < items->languages.count; i++)
	{
		const RiftLanguage *language = &items->languages.items[i];
		const RiftText *text = done[i] < language->texts.count ? &language->texts.items[done[i]] : NULL;
		if (text && (!least || rift_str_compare(text->key, least->key) < 0))
			least = text;
	}
	return least;
}

static void append_up_to_nul(RiftBuffer *out, RiftStr text)
{
	rift_add_text(out, rift_str_slice(text, 0, rift_str_find(text, (RiftStr){"", 1})));
}

static void write_text(RiftBuffer *out, const RiftItems *items, RiftStr key, size_t *done)
{
	size_t start = rift_record_begin(out, key);
	for (size_t i = 0; i < items->languages.count; i++)
	{
		const RiftLanguage *language = &items->languages.items[i];
		if (done[i] == language->texts.count || !rift_str_equal(language->texts.items[done[i]].key, key))
			continue;
		append_up_to_nul(out, language->code);
		append_up_to_nul(out, language->texts.items[done[i]++].text);
	}
	rift_record_end(out, start);
}

static bool write_texts(RiftBundleWriter *writer, const RiftItems *items, RiftArena *arena, RiftTask *task)
{
	size_t *done = RIFT_NEW(arena, size_t, items->languages.count);
	if (!least_text(items, done))
		return true;
	RiftCatalogWriter catalog;
	RiftBuffer records = {.arena = arena};
	rift_catalog_begin(&catalog, writer, RIFT_SECTION_TEXTS, "texts");
	for (const RiftText *text; (text = least_text(items, done)) != NULL;)
	{
		write_text(&records, items, text->key, done);
		if (records.size > BYTES_PER_WRITE)
			rift_catalog_add(&catalog, &records);
	}
	rift_catalog_add(&catalog, &records);
	return rift_catalog_end(&catalog, 0, task);
}

/* ---- Assets */

static bool write_assets(RiftBundleWriter *writer, const RiftItems *items, RiftArena *arena, RiftTask *task)
{
	if (items->assets.count == 0)
		return true;
	RiftBuffer records = {.arena = arena};
	uint64_t hash = 0;
	rift_section_begin(writer, RIFT_SECTION_ASSET_BYTES, 0);
	for (const RiftItemAsset *asset = items->assets.items; asset && asset < items->assets.items + items->assets.count;
	     asset++)
	{
		RiftAssetRecord record = {rift_section_align(writer, RIFT_SECTION_ALIGNMENT),
		                          asset->bytes.size,
		                          asset->kind,
		                          asset->format,
		                          asset->width,
		                          asset->height,
		                          asset->level_count,
		                          0};
		rift_section_append(writer, asset->bytes.data, asset->bytes.size);
		size_t start = rift_record_begin(&records, asset->name);
		rift_append_bytes(&records, &record, sizeof record);
		rift_record_end(&records, start);
		/* Pictures, models and sounds are cosmetic. What a game does with another file is not known. */
		if (asset->kind == RIFT_ITEM_ASSET_FILE)
			hash += rift_checksum_chain(rift_checksum(asset->name.data, asset->name.size),
			                            rift_checksum(asset->bytes.data, asset->bytes.size));
	}
	rift_section_end(writer, 0);

	RiftCatalogWriter catalog;
	rift_catalog_begin(&catalog, writer, RIFT_SECTION_ASSETS, "assets");
	rift_catalog_add(&catalog, &records);
	return rift_catalog_end(&catalog, hash, task);
}

/* Definitions come last, so that what opening a bundle reads lies together at its end. */
bool rift_write_content(RiftBundleWriter *writer, const RiftItems *items, RiftTask *task)
{
	RiftArena arena = {0};
	bool is_written = write_assets(writer, items, &arena, task) && write_texts(writer, items, &arena, task) &&
	                  rift_write_definitions(writer, items, task);
	rift_arena_free(&arena);
	return is_written;
}
