#include "tiles/tile_map.h"

uint32_t rift_tile_cell_at(const RiftTileMap *map, RiftVec3 position)
{
	double column = (position.x - map->origin.x) / map->tile_size, row = (position.z - map->origin.z) / map->tile_size;
	if (!(column >= 0 && column <= map->columns && row >= 0 && row <= map->rows))
		return RIFT_TILE_NONE;
	return RIFT_MIN((uint32_t)row, map->rows - 1) * map->columns + RIFT_MIN((uint32_t)column, map->columns - 1);
}

unsigned rift_nearest_side(unsigned sides, RiftVec3 offset)
{
	const double towards[RIFT_SIDE_COUNT] = {-offset.z, offset.x, offset.z, -offset.x};
	unsigned nearest = sides ? (unsigned)__builtin_ctz(sides) : RIFT_NORTH;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		if (sides >> side & 1 && towards[side] > towards[nearest])
			nearest = side;
	return nearest;
}

uint32_t rift_tile_region_at(const RiftTileMap *map, RiftVec3 position)
{
	uint32_t cell = rift_tile_cell_at(map, position);
	if (cell == RIFT_TILE_NONE)
		return cell;
	const RiftLaidTile *laid = &map->laid[cell];
	return laid->regions[rift_nearest_side(laid->open_sides, rift_vec3_sub(position, rift_tile_centre(map, cell)))];
}

bool rift_point_is_apart(const RiftTileMap *map, RiftStr name)
{
	for (size_t i = 0; i < map->apart.count; i++)
		if (rift_str_equal(map->apart.items[i], name))
			return true;
	return false;
}
