#include "runtime/mods.h"

#define MAX_PICTURE_SIDE 65536

/* What a graphics driver will read, or 0 for a picture that cannot be. */
static uint64_t picture_size(const RiftAssetRecord *asset)
{
	uint64_t width = asset->width, height = asset->height, size = 0;
	if (width == 0 || height == 0 || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE)
		return 0;
	for (uint32_t level = 0; level < asset->level_count; level++, width /= 2, height /= 2)
	{
		if (width == 0 && height == 0)
			return 0;
		uint64_t blocks = (width ? (width + 3) / 4 : 1) * (height ? (height + 3) / 4 : 1);
		size += blocks * (asset->format == RIFT_ASSET_DXT1 ? 8 : 16);
	}
	return size;
}

bool rift_asset_read(const RiftBundle *bundle, const RiftRecord *record, RiftAsset *asset, RiftError *error)
{
	const RiftAssetRecord *stored =
	    rift_record_body(&bundle->catalogs[RIFT_CATALOG_ASSETS], record, sizeof *stored, error);
	if (!stored)
		return false;
	if (stored->format > RIFT_ASSET_DXT5)
		return RIFT_FAIL(error, RIFT_ERROR_TOO_NEW, "the asset `%s` is in a format that this game does not know",
		                 record->key);
	bool is_picture = stored->format != RIFT_ASSET_SOURCE;
	const RiftSection *section = rift_section_find(bundle, RIFT_SECTION_ASSET_BYTES, 0);
	if (!section || (is_picture && (stored->size == 0 || stored->size != picture_size(stored))))
		return rift_damaged(bundle, "an asset does not have the size that it should", error);
	const void *bytes = rift_section_range(section, stored->offset, stored->size, 1, RIFT_SECTION_ALIGNMENT, error);
	if (!bytes)
		return false;
	*asset = (RiftAsset){.name = record->key,
	                     .bundle = bundle,
	                     .bytes = bytes,
	                     .size = (size_t)stored->size,
	                     .kind = stored->kind <= RIFT_ASSET_SOUND ? (RiftAssetKind)stored->kind : RIFT_ASSET_FILE,
	                     .format = (RiftAssetFormat)stored->format,
	                     .width = is_picture ? stored->width : 0,
	                     .height = is_picture ? stored->height : 0,
	                     .level_count = is_picture ? stored->level_count : 0};
	return true;
}

bool rift_asset_find(const RiftMods *mods, const char *name, RiftAsset *asset, RiftError *error)
{
	RiftKey key = rift_key(name ? name : "");
	RiftWinner winner;
	RiftSearch search = rift_mods_find(mods, RIFT_CATALOG_ASSETS, key, &winner, error);
	if (search == RIFT_SEARCH_ABSENT)
		rift_set_error(error, RIFT_ERROR_NOT_FOUND, "no mod has the asset `%s`", key.text);
	return search == RIFT_SEARCH_FOUND && rift_asset_read(mods->bundles[winner.bundle], &winner.record, asset, error);
}
