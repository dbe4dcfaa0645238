#include "runtime/map/tiles.h"

#include "runtime/cursor.h"
#include "runtime/map/map.h"

static bool makes_sense(const RiftTiles *tiles, const RiftTilesHeader *header)
{
	bool is_sound = header->tile_size > 0 && rift_map_doubles_are_sound(&header->tile_size, 1) &&
	                rift_map_doubles_are_sound(header->origin, 3) && header->names_size > 0 &&
	                !tiles->names[header->names_size - 1] && header->columns > 0 && header->rows > 0;
	for (uint32_t i = 0; i < header->name_count; i++)
		is_sound &= tiles->name_offsets[i] < header->names_size;
	for (size_t i = 0; i < (size_t)header->columns * header->rows; i++)
	{
		const RiftTileRecord *cell = &tiles->cells[i];
		is_sound &=
		    cell->tile < header->name_count && cell->biome < header->name_count && cell->turn < 4 && cell->exits < 16;
	}
	return is_sound;
}

bool rift_tiles_read(RiftTiles *tiles, const RiftSection *section, RiftError *error)
{
	RiftSectionCursor cursor = {section, error, 0, false};
	const RiftTilesHeader *header = RIFT_SECTION_NEXT(&cursor, RiftTilesHeader, 1);
	if (!header)
		return false;
	tiles->info = (RiftTilesInfo){header->columns,
	                              header->rows,
	                              header->tile_size,
	                              {header->origin[0], header->origin[1], header->origin[2]},
	                              header->seed};
	tiles->cells = RIFT_SECTION_NEXT(&cursor, RiftTileRecord, (uint64_t)header->columns * header->rows);
	tiles->name_count = header->name_count;
	tiles->name_offsets = RIFT_SECTION_NEXT(&cursor, uint32_t, header->name_count);
	tiles->names = RIFT_SECTION_NEXT(&cursor, char, header->names_size);
	return !cursor.has_failed &&
	       (makes_sense(tiles, header) || rift_damaged(section->bundle, "a map's tiles make no sense", error));
}

RiftTiles *rift_tiles_open(const RiftMap *map, RiftError *error)
{
	RiftTiles *tiles = RIFT_TAKE(map->allocator, RiftTiles, 1, error);
	if (!tiles)
		return NULL;
	tiles->allocator = map->allocator;
	const RiftSection *section = rift_map_companion(map, 0, RIFT_SECTION_TILES);
	if (!section || rift_tiles_read(tiles, section, error))
		return tiles;
	rift_tiles_close(tiles);
	return NULL;
}

void rift_tiles_close(RiftTiles *tiles)
{
	if (tiles)
		rift_give_back(tiles->allocator, tiles);
}

const RiftTilesInfo *rift_tiles_info(const RiftTiles *tiles)
{
	return &tiles->info;
}

bool rift_tiles_get(const RiftTiles *tiles, uint32_t column, uint32_t row, RiftPlacedTile *result)
{
	const RiftTilesInfo *info = &tiles->info;
	if (column >= info->columns || row >= info->rows)
		return false;
	const RiftTileRecord *cell = &tiles->cells[(size_t)row * info->columns + column];
	*result = (RiftPlacedTile){.column = column,
	                           .row = row,
	                           .name = tiles->names + tiles->name_offsets[cell->tile],
	                           .biome = tiles->names + tiles->name_offsets[cell->biome],
	                           .rotation = 90u * cell->turn,
	                           .centre = {info->origin[0] + (column + 0.5) * info->tile_size, info->origin[1],
	                                      info->origin[2] + (row + 0.5) * info->tile_size},
	                           .exits = cell->exits,
	                           .region = cell->region};
	return true;
}

bool rift_tiles_at(const RiftTiles *tiles, const double position[3], RiftPlacedTile *result)
{
	const RiftTilesInfo *info = &tiles->info;
	if (!info->columns)
		return false;
	double column = (position[0] - info->origin[0]) / info->tile_size,
	       row = (position[2] - info->origin[2]) / info->tile_size;
	return column >= 0 && column < info->columns && row >= 0 && row < info->rows &&
	       rift_tiles_get(tiles, (uint32_t)column, (uint32_t)row, result);
}
