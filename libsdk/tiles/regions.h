/*
 * Where one can walk in a layout. A part is what lies between some joined sides of one cell's tile, and is numbered
 * `4 * cell + side` by the first of those sides. A tile with no way in has the part `4 * cell`.
 */
#ifndef RIFT_TILES_REGIONS_H
#define RIFT_TILES_REGIONS_H

#include "tiles/rules.h"

typedef struct RiftPlacedGoal
{
	const RiftTileGoal *goal;
	uint32_t part, tile;
} RiftPlacedGoal;

typedef struct RiftTileRegions
{
	const RiftTileRules *rules;
	RiftArena *arena;
	/* By part: another of its region, by which rift_region_of finds the first. */
	uint32_t *parents;
	/* By part: the sides over which it meets another. */
	uint8_t *exits;
	/* The map's own, and then the tiles' by cell. */
	RIFT_ARRAY(RiftPlacedGoal) goals;
} RiftTileRegions;

RiftTileRegions rift_regions_start(const RiftTileRules *rules, RiftArena *arena);
/* `variants` has one for each cell. It may be called again for another layout. */
void rift_regions_find(RiftTileRegions *regions, const uint32_t *variants);
/* A region is known by its first part. */
uint32_t rift_region_of(RiftTileRegions *regions, uint32_t part);
void rift_regions_join(RiftTileRegions *regions, uint32_t part, uint32_t other);
/* The part that has this side, or RIFT_TILE_NONE if it cannot be crossed. */
uint32_t rift_part_with_side(const RiftTileRules *rules, uint32_t cell, uint32_t variant, unsigned side);

#endif
