/* Makes every call of riftmod/rock.h and riftmod/tiles.h on a bundle, and aborts if an answer breaks a promise. */
#ifndef RIFT_TESTS_READ_TERRAIN_H
#define RIFT_TESTS_READ_TERRAIN_H

#include "format/container.h"
#include "riftmod/rock.h"
#include "riftmod/tiles.h"
#include "support/read_map.h"

static inline bool read_tiles(const RiftMap *map)
{
	RiftTiles *tiles = rift_tiles_open(map, NULL);
	RiftPlacedTile tile;
	for (uint32_t row = 0; tiles && row < rift_tiles_info(tiles)->rows; row++)
		for (uint32_t column = 0; rift_tiles_get(tiles, column, row, &tile); column++)
		{
			touch_texts(tile.name, tile.biome);
			PROMISED(tile.rotation <= 270 && isfinite(tile.centre[0]));
			rift_tiles_at(tiles, tile.centre, &tile);
		}
	bool is_read = tiles != NULL;
	rift_tiles_close(tiles);
	return is_read;
}

static inline void dig_through(const RiftMap *map, RiftRock *rock)
{
	RiftRockCell cell;
	RiftRockPiece piece;
	RiftRockHit hit;
	for (uint32_t i = 0; rift_rock_cell(rock, i, &cell); i++)
	{
		if (rift_rock_boulder(rock, i, &piece, 1))
			PROMISED(piece.model < rift_map_info(map)->model_count && isfinite(piece.matrix[12]));
		rift_rock_at(rock, cell.centre);
		RiftSweep sweep = {{cell.centre[0] - 6, cell.centre[1], cell.centre[2] - 8}, {0.6, 0, 0.8}, HUGE_VAL};
		if (i % 3 == 0 && rift_rock_cast(rock, &sweep, &hit))
			PROMISED(rift_rock_dig(rock, hit.cell, NULL));
	}
}

/* A save is taken back. With some of the bundle's own bytes in it, and a right checksum, it does no harm. */
static inline void save_and_restore(RiftRock *rock, const unsigned char *noise, size_t noise_size)
{
	size_t size = rift_rock_save(rock, NULL, 0);
	unsigned char *bytes = malloc(size);
	rift_rock_save(rock, bytes, size);
	PROMISED(rift_rock_restore(rock, bytes, size, NULL));
	uint64_t where = rift_checksum(noise, noise_size);
	bytes[where % size] = noise[where % noise_size];
	memcpy(bytes + size - 8, &(uint64_t){rift_checksum(bytes, size - 8)}, 8);
	rift_rock_restore(rock, bytes, size, NULL);
	free(bytes);
}

static inline bool read_rock(const RiftMap *map, const unsigned char *noise, size_t noise_size)
{
	RiftRock *rock = rift_rock_create(map, NULL);
	RiftRockBlock block;
	if (!rock)
		return false;
	for (uint32_t i = 0; rift_rock_block(rock, i, &block); i++)
		touch_texts(block.name, "");
	dig_through(map, rock);
	save_and_restore(rock, noise, noise_size);
	rift_rock_destroy(rock);
	return true;
}

/* False if the map opens, but its tiles or its rock are refused. */
static inline bool read_terrain(const unsigned char *bytes, size_t size)
{
	RiftBundle *bundle = rift_bundle_open(bytes, size, NULL, NULL);
	RiftMods *mods = bundle ? rift_mods_mount(&bundle, 1, NULL, NULL) : NULL;
	const char *name = mods ? rift_map_name(mods, 0, NULL) : NULL;
	RiftMap *map = name ? rift_map_open(mods, name, NULL) : NULL;
	bool is_read = !map || (read_tiles(map) && read_rock(map, bytes, size));
	PROMISED(is_read || !rift_bundle_verify(bundle, NULL));
	rift_map_close(map);
	rift_mods_close(mods);
	rift_bundle_close(bundle);
	return is_read;
}

#endif
