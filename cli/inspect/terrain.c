/* The tiles and rock of a bundle's maps, all of which have been verified. */
#include "inspect.h"
#include "listing.h"
#include "runtime/map/tiles.h"
#include "runtime/rock/rock.h"

static void list_layout(Listing *rows, const char *map, const RiftTiles *tiles)
{
	RiftPlacedTile tile;
	for (uint32_t row = 0; row < tiles->info.rows; row++)
	{
		RiftBuffer text = {.arena = &rows->call->task->arena};
		for (uint32_t column = 0; rift_tiles_get(tiles, column, row, &tile); column++)
			if (*tile.name)
				rift_append_format(&text, "%s%.64s:%u", column ? " " : "", tile.name, tile.rotation);
			else
				rift_append(&text, column ? " -" : "-");
		list_text(rows, map);
		list_number(rows, row + 1);
		list_text(rows, rift_buffer_text(&text).data);
	}
}

static void list_tiles(Listing *grids, Listing *rows, const char *map, const RiftSection *section)
{
	RiftTiles tiles;
	if (!section || !rift_tiles_read(&tiles, section, NULL))
		return;
	list_text(grids, map);
	list_number(grids, tiles.info.columns);
	list_number(grids, tiles.info.rows);
	list_real(grids, tiles.info.tile_size);
	list_number(grids, tiles.info.seed);
	list_layout(rows, map, &tiles);
}

static void list_rock(Listing *blocks, const RiftMapTotals *map, const RiftSection *section)
{
	RiftRockTables tables;
	if (!section || !rift_rock_tables_read(&tables, section, map->header->models.count, NULL))
		return;
	const RiftRockCellRecord *cells = tables.cells;
	for (const RiftRockBlockRecord *block = tables.blocks; block < tables.blocks + tables.header.block_count; block++)
	{
		uint32_t count = (uint32_t)rift_rock_cell_count(block), solid_count = 0, shell_count = 0;
		for (uint32_t cell = 0; cell < count; cell++)
		{
			solid_count += cells[cell].shape != RIFT_ROCK_GAP;
			shell_count += rift_rock_is_shell(block, cells, cell);
		}
		const uint32_t numbers[] = {block->cells[0], block->cells[1], block->cells[2], solid_count, shell_count};
		list_text(blocks, map->name);
		list_text(blocks, tables.names + block->name_at);
		for (size_t i = 0; i < RIFT_COUNT(numbers); i++)
			list_number(blocks, numbers[i]);
		cells += count;
	}
}

void list_terrain(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps, size_t count)
{
	Listing grids = {call, "tile_maps", .columns = "map columns rows tile_size seed"};
	Listing rows = {call, "tiles", .columns = "map row tiles"};
	Listing blocks = {call, "rock", .columns = "map name x y z cells shell"};
	for (const RiftMapTotals *map = maps; map < maps + count; map++)
	{
		uint64_t key = rift_checksum(map->name, strlen(map->name));
		list_tiles(&grids, &rows, map->name, rift_section_find(bundle, RIFT_SECTION_TILES, key));
		list_rock(&blocks, map, rift_section_find(bundle, RIFT_SECTION_ROCK, key));
	}
	write_listing(&grids);
	write_listing(&rows);
	write_listing(&blocks);
}
