#include "base/table.h"
#include "inspect.h"
#include "listing.h"
#include "missions.h"
#include "runtime/mods.h"
#include "runtime/texts.h"

#include <inttypes.h>

#define EACH_RECORD(record, catalog) \
	for (RiftRecord(record) = {0}; \
	     (record).end < (catalog)->records_size && rift_catalog_record(catalog, (record).end, &(record), NULL);)

static const char *hash_text(Invocation *call, uint64_t hash)
{
	return rift_format(&call->task->arena, "%016" PRIx64, hash).data;
}

static void describe_manifest(Invocation *call, const RiftBundleInfo *info)
{
	write_fact(call, "id", info->id);
	write_fact(call, "name", info->name);
	write_fact(call, "version", info->version_text);
	write_fact(call, "game", info->game);
	write_fact(call, "author", info->author);
	write_fact(call, "description", info->description);
	write_fact(call, "language", info->language);
	if (info->shard_count > 1)
		write_fact(call, "shard",
		           rift_format(&call->task->arena, "%" PRIu32 "/%" PRIu32, info->shard + 1, info->shard_count).data);
	write_count(call, "format", RIFT_BUNDLE_FORMAT);
	write_count(call, "bytes", info->size);
	write_fact(call, "content_hash", hash_text(call, info->content_hash));

	Listing listing = {call, "dependencies", .columns = "id versions"};
	for (uint32_t i = 0; i < info->dependency_count; i++)
	{
		list_text(&listing, info->dependencies[i].id);
		list_text(&listing, info->dependencies[i].range);
	}
	write_listing(&listing);
}

static const char *component_names(Invocation *call, RiftData definition)
{
	RiftBuffer names = {.arena = &call->task->arena};
	for (size_t i = 0; i < rift_data_count(definition); i++)
	{
		RiftData field = rift_data_at(definition, i);
		RiftData first = rift_data_type(field) == RIFT_DATA_LIST ? rift_data_at(field, 0) : field;
		if (rift_data_type(first) != RIFT_DATA_BLOCK)
			continue;
		rift_append(&names, names.size ? " " : "");
		rift_append(&names, rift_data_name(field));
	}
	return rift_buffer_text(&names).data;
}

static void list_definitions(Invocation *call, const RiftBundle *bundle, RiftCatalogKind kind, const char *name)
{
	Listing listing = {call, name, .columns = "id kind name components"};
	EACH_RECORD (record, &bundle->catalogs[kind])
	{
		RiftData root = rift_record_root(bundle, kind, &record, NULL);
		list_text(&listing, record.key);
		list_text(&listing, rift_data_name(root));
		list_text(&listing, rift_data_text_of(root, "name"));
		list_text(&listing, component_names(call, root));
	}
	write_listing(&listing);
}

static void list_missions(Invocation *call, const RiftBundle *bundle)
{
	MissionListings listings = mission_listings(call);
	EACH_RECORD (record, &bundle->catalogs[RIFT_CATALOG_DEFINITIONS])
		list_mission(&listings, record.key, rift_record_root(bundle, RIFT_CATALOG_DEFINITIONS, &record, NULL));
	write_mission_listings(&listings);
}

static void list_assets(Invocation *call, const RiftBundle *bundle)
{
	static const char *const kinds[] = {"file", "icon", "texture", "model", "sound"};
	static const char *const formats[] = {"source", "dxt1", "dxt5"};
	Listing listing = {call, "assets", .columns = "name kind format bytes width height levels"};
	EACH_RECORD (record, &bundle->catalogs[RIFT_CATALOG_ASSETS])
	{
		RiftAsset asset;
		if (!rift_asset_read(bundle, &record, &asset, NULL))
			continue;
		list_text(&listing, asset.name);
		list_text(&listing, kinds[asset.kind]);
		list_text(&listing, formats[asset.format]);
		list_number(&listing, asset.size);
		list_number(&listing, asset.width);
		list_number(&listing, asset.height);
		list_number(&listing, asset.level_count);
	}
	write_listing(&listing);
}

typedef struct Language
{
	const char *code;
	size_t text_count;
} Language;

static int compare_languages(const void *a, const void *b)
{
	return strcmp(((const Language *)a)->code, ((const Language *)b)->code);
}

static void list_languages(Invocation *call, const RiftBundle *bundle)
{
	RiftArena *arena = &call->task->arena;
	RIFT_ARRAY(Language) languages = {0};
	RiftTable numbers = {0};
	EACH_RECORD (record, &bundle->catalogs[RIFT_CATALOG_TEXTS])
	{
		for (RiftTranslations each = rift_translations(bundle, &record); rift_translation_next(&each);)
		{
			size_t number = rift_table_add(arena, &numbers, rift_str(each.language), languages.count);
			if (number >= languages.count)
				RIFT_PUSH(arena, &languages, (Language){each.language, 1});
			else
				languages.items[number].text_count++;
		}
	}
	rift_sort(languages.items, languages.count, sizeof(Language), compare_languages);
	Listing listing = {call, "languages", .columns = "language texts"};
	for (size_t i = 0; i < languages.count; i++)
	{
		list_text(&listing, languages.items[i].code);
		list_number(&listing, languages.items[i].text_count);
	}
	write_listing(&listing);
}

static void list_maps(Invocation *call, const RiftMapTotals *maps, size_t count)
{
	static const char *const layer_names[RIFT_MAP_LAYER_COUNT] = {"high", "low", "collider"};
	Listing listing = {call, "maps", .columns = "name cell_size columns rows cells objects materials images nodes"};
	Listing layers = {call, "layers", .columns = "map layer meshes instances triangles"};
	for (size_t i = 0; i < count; i++)
	{
		const RiftMapHeader *header = maps[i].header;
		const uint64_t numbers[] = {header->columns,        header->rows,         header->cells.count, maps[i].objects,
		                            header->material_count, header->images.count, header->nodes.count};
		list_text(&listing, maps[i].name);
		list_real(&listing, header->cell_size);
		for (size_t j = 0; j < RIFT_COUNT(numbers); j++)
			list_number(&listing, numbers[j]);
		for (size_t layer = 0; layer < RIFT_MAP_LAYER_COUNT; layer++)
		{
			list_text(&layers, maps[i].name);
			list_text(&layers, layer_names[layer]);
			list_number(&layers, maps[i].layers[layer].meshes);
			list_number(&layers, maps[i].layers[layer].instances);
			list_number(&layers, maps[i].layers[layer].triangles);
		}
	}
	write_listing(&listing);
	write_listing(&layers);
}

static void list_sections(Invocation *call, const RiftBundle *bundle)
{
	Listing listing = {call, "sections", .columns = "kind offset bytes digest"};
	for (size_t i = 0; i < bundle->section_count; i++)
	{
		const RiftSectionEntry *entry = &bundle->sections[i].entry;
		list_text(&listing, rift_format(&call->task->arena, "%.4s", (const char *)&entry->kind).data);
		list_number(&listing, entry->offset);
		list_number(&listing, entry->size);
		list_text(&listing, hash_text(call, entry->digest));
	}
	write_listing(&listing);
}

void describe_bundle(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps, size_t map_count)
{
	describe_manifest(call, &bundle->info);
	list_definitions(call, bundle, RIFT_CATALOG_DEFINITIONS, "items");
	list_definitions(call, bundle, RIFT_CATALOG_PATCHES, "patches");
	list_missions(call, bundle);
	list_assets(call, bundle);
	list_languages(call, bundle);
	list_maps(call, maps, map_count);
	list_terrain(call, bundle, maps, map_count);
	list_acoustics(call, bundle, maps);
	list_sections(call, bundle);
}

/* ---- A mounted folder */

static void list_contested(Listing *listing, const char *id, const RiftAuthor *authors, size_t count)
{
	static const RiftAuthorRole columns[] = {RIFT_AUTHOR_DEFINED, RIFT_AUTHOR_OVERRIDDEN, RIFT_AUTHOR_PATCHED};
	list_text(listing, id);
	for (size_t column = 0; column < RIFT_COUNT(columns); column++)
	{
		RiftBuffer ids = {.arena = &listing->call->task->arena};
		for (size_t i = 0; i < count; i++)
			if (authors[i].role == columns[column])
				rift_append_format(&ids, "%s%s", ids.size ? " " : "", authors[i].bundle->info.id);
		list_text(listing, rift_buffer_text(&ids).data);
	}
}

void describe_mods(Invocation *call, const RiftMods *mods)
{
	write_count(call, "item_count", rift_definition_count(mods));
	write_fact(call, "content_hash", hash_text(call, rift_mods_hash(mods)));
	Listing order = {call, "mods", .columns = "id version items patches file"};
	for (size_t i = 0; i < mods->count; i++)
	{
		list_text(&order, mods->bundles[i]->info.id);
		list_text(&order, mods->bundles[i]->info.version_text);
		list_number(&order, rift_mods_catalog(mods, i, RIFT_CATALOG_DEFINITIONS)->record_count);
		list_number(&order, rift_mods_catalog(mods, i, RIFT_CATALOG_PATCHES)->record_count);
		list_text(&order, mods->bundles[i]->info.path);
	}
	write_listing(&order);

	Listing contested = {call, "contested", .columns = "id winner overridden patched_by"};
	RiftAuthor *authors = RIFT_NEW(&call->task->arena, RiftAuthor, mods->count);
	for (RiftData definition = {0}; rift_definition_next(mods, &definition, NULL);)
	{
		size_t count = rift_definition_authors(mods, rift_definition_id(definition), authors, mods->count);
		if (count > 1)
			list_contested(&contested, rift_definition_id(definition), authors, count);
	}
	write_listing(&contested);
}
