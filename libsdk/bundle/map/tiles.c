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
	for (size_t i = 0; i < name_count; i++)
	{
		name_offsets[i] = (uint32_t)names.size;
		rift_append_str(&names,
		                i < map->tiles.count ? map->tiles.items[i].name : map->biomes.items[i - map->tiles.count].name);
		rift_append_char(&names, '\0');
	}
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
