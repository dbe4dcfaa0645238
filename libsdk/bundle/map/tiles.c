/* The section of a tile map's layout. */
#include "format/tiles.h"
#include "bundle/map/draft.h"
#include "tiles/tile_map.h"

void rift_write_tiles(RiftMapDraft *draft, uint64_t key)
{
	const RiftTileMap *map = draft->bake->scene->tiles;
	RiftBundleWriter *writer = draft->writer;
	size_t name_count = map->tiles.count + map->biomes.count;
	uint32_t *name_offsets = RIFT_NEW_RAW(&draft->arena, uint32_t, name_count);
	RiftBuffer names = {.arena = &draft->arena};
	for (size_t i = 0; i < map->tiles.count; i++)
		name_offsets[i] = rift_add_text(&names, map->tiles.items[i].name);
	for (size_t i = 0; i < map->biomes.count; i++)
		name_offsets[map->tiles.count + i] = rift_add_text(&names, map->biomes.items[i].name);
	RiftTilesHeader header = {map->tile_size,      {map->origin.x, map->origin.y, map->origin.z},
	                          map->seed,           map->columns,
	                          map->rows,           (uint32_t)name_count,
	                          (uint32_t)names.size};
	rift_section_begin(writer, RIFT_SECTION_TILES, key);
	rift_section_append(writer, &header, sizeof header);
	for (uint32_t cell = 0; cell < rift_tile_cell_count(map); cell++)
	{
		const RiftLaidTile *laid = &map->laid[cell];
		uint32_t biome = map->cells[cell].biome == RIFT_TILE_NONE ? RIFT_BIOME_OF_ALL : map->cells[cell].biome;
		RiftTileRecord record = {(uint16_t)laid->tile, (uint16_t)(map->tiles.count + biome), laid->turn, laid->exits,
		                         laid->regions[RIFT_NORTH]};
		rift_section_append(writer, &record, sizeof record);
	}
	rift_section_append(writer, name_offsets, name_count * sizeof *name_offsets);
	rift_section_append(writer, names.data, names.size);
	rift_section_end(writer, rift_section_hash(writer));
}
