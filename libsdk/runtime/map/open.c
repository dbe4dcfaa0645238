/* Finding a map among the mounted bundles, and joining its shards. */
#include "format/acoustics.h"
#include "format/rock.h"
#include "format/tiles.h"
#include "runtime/content.h"
#include "runtime/map/search.h"

#include <string.h>

const char *rift_map_name(const RiftMods *mods, uint32_t number, RiftError *error)
{
	const RiftSection *section = rift_mods_map(mods, number);
	RiftMapShard shard;
	if (!section)
		rift_clear_error(error);
	return section && rift_shard_read_header(&shard, section, error) ? shard.name : NULL;
}

/* The shards of a mod are mounted next to each other, in order. */
static const RiftSection *find_shard(const RiftMods *mods, size_t winner, uint32_t shard, uint64_t key)
{
	const RiftBundleInfo *mod = rift_bundle_info(rift_mods_bundle(mods, winner));
	const RiftBundle *bundle = rift_mods_bundle(mods, winner - mod->shard + shard);
	if (!bundle || rift_bundle_info(bundle)->shard != shard || strcmp(rift_bundle_info(bundle)->id, mod->id) != 0)
		return NULL;
	return rift_section_find(bundle, RIFT_SECTION_MAP, key);
}

static bool are_of_one_bake(const RiftMapHeader *a, const RiftMapHeader *b)
{
	return a->identity == b->identity && a->columns == b->columns && a->rows == b->rows &&
	       a->material_count == b->material_count;
}

static bool open_shards(RiftMap *map, const RiftMods *mods, const char *name, RiftError *error)
{
	uint64_t key = rift_checksum(name, strlen(name));
	size_t winner = rift_mods_map_winner(mods, key);
	if (winner == SIZE_MAX)
		return RIFT_FAIL(error, RIFT_ERROR_NOT_FOUND, "no mounted mod has the map `%s`", name);
	uint32_t count = rift_bundle_info(rift_mods_bundle(mods, winner))->shard_count;
	for (uint32_t i = 0; i < count; i++)
		if (!find_shard(mods, winner, i, key))
			return RIFT_FAIL(error, RIFT_ERROR_MISSING_DEPENDENCY, "the map `%s` needs all of its %u shards", name,
			                 (unsigned)count);
	map->shards = RIFT_TAKE(map->allocator, RiftMapShard, count, error);
	for (; map->shards && map->shard_count < count; map->shard_count++)
	{
		RiftMapShard *shard = &map->shards[map->shard_count];
		if (!rift_shard_open(shard, find_shard(mods, winner, map->shard_count, key), error))
			return false;
		if (!are_of_one_bake(shard->header, map->shards[0].header))
			return RIFT_FAIL(error, RIFT_ERROR_WRONG_VERSION, "%s and %s hold different bakes of the map `%s`",
			                 rift_bundle_label(map->shards[0].section->bundle),
			                 rift_bundle_label(shard->section->bundle), name);
	}
	return map->shards != NULL;
}

static uint64_t digest_of(const RiftMap *map)
{
	static const uint32_t companions[] = {RIFT_SECTION_TILES, RIFT_SECTION_ROCK, RIFT_SECTION_ACOUSTICS};
	uint64_t digest = 0;
	for (uint32_t shard = 0; shard < map->shard_count; shard++)
	{
		digest = rift_checksum_chain(digest, map->shards[shard].section->entry.digest);
		for (size_t i = 0; i < sizeof companions / sizeof *companions; i++)
		{
			const RiftSection *section = rift_map_companion(map, shard, companions[i]);
			digest = section ? rift_checksum_chain(digest, section->entry.digest) : digest;
		}
	}
	return digest;
}

static bool describe(RiftMap *map, RiftError *error)
{
	const RiftMapHeader *first = map->shards[0].header;
	uint64_t cells = 0, models = 0;
	for (RiftMapShard *shard = map->shards; shard < map->shards + map->shard_count; shard++)
	{
		shard->first_model = (uint32_t)models;
		cells += shard->header->cells.count;
		models += shard->header->models.count;
	}
	if (cells > INT32_MAX || models > INT32_MAX || first->materials.count != first->material_count)
		return rift_shard_damaged(map->shards, "a map's counts are wrong", error);
	map->info = (RiftMapInfo){.name = map->shards[0].name,
	                          .digest = digest_of(map),
	                          .has_grid = first->columns > 0 && first->rows > 0,
	                          .cell_size = first->cell_size,
	                          .origin = {first->origin[0], first->origin[1]},
	                          .columns = first->columns,
	                          .rows = first->rows,
	                          .cell_count = (uint32_t)cells,
	                          .material_count = first->material_count,
	                          .texture_count = (uint32_t)first->textures.count,
	                          .image_count = (uint32_t)first->images.count,
	                          .node_count = (uint32_t)first->nodes.count,
	                          .model_count = (uint32_t)models};
	return true;
}

/* Merges a shard's cells into the `count` that are listed, from the back, so that no second list is needed. */
static bool merge_cells(RiftCellEntry *cells, size_t count, const RiftMapShard *shard, RiftError *error)
{
	for (size_t left = (size_t)shard->header->cells.count; left > 0; left--)
	{
		const RiftMapCellRecord *record = &shard->cells[left - 1];
		uint64_t key = rift_cell_key(record->column, record->row);
		for (; count > 0 && cells[count - 1].key > key; count--)
			cells[count + left - 1] = cells[count - 1];
		if (count > 0 && cells[count - 1].key == key)
			return rift_shard_damaged(shard, "two shards hold the same cell", error);
		cells[count + left - 1] = (RiftCellEntry){key, record, shard};
	}
	return true;
}

static bool list_cells(RiftMap *map, RiftError *error)
{
	map->cells = rift_take_raw(map->allocator, map->info.cell_count, sizeof(RiftCellEntry), error);
	if (!map->cells)
		return false;
	size_t count = 0;
	for (const RiftMapShard *shard = map->shards; shard < map->shards + map->shard_count; shard++)
	{
		if (!merge_cells(map->cells, count, shard, error))
			return false;
		count += (size_t)shard->header->cells.count;
	}
	return true;
}

RiftMap *rift_map_open(const RiftMods *mods, const char *name, RiftError *error)
{
	RiftMap *map = RIFT_TAKE(rift_mods_allocator(mods), RiftMap, 1, error);
	if (!map)
		return NULL;
	map->allocator = rift_mods_allocator(mods);
	if (open_shards(map, mods, name ? name : "", error) && describe(map, error) && list_cells(map, error) &&
	    rift_map_prepare_search(map, error))
		return map;
	rift_map_close(map);
	return NULL;
}

void rift_map_close(RiftMap *map)
{
	if (!map)
		return;
	rift_give_back(map->allocator, map->boxes);
	rift_give_back(map->allocator, map->cells);
	rift_give_back(map->allocator, map->shards);
	rift_give_back(map->allocator, map);
}
