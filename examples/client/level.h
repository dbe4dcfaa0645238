/* An open map, of which each cell has one layer on the GPU: high near the player, and low everywhere else. */
#ifndef CLIENT_LEVEL_H
#define CLIENT_LEVEL_H

#include "frame.h"
#include "quarry.h"

#include <riftmod/acoustics.h>

typedef struct LevelCell
{
	RiftMapCell info;
	RiftMapLayer layer;
	Mesh *meshes;
	RiftMapInstance *instances;
	uint32_t mesh_count, instance_count;
} LevelCell;

typedef struct LevelHit
{
	bool exists;
	double distance;
	Vec3 normal;
	/* RIFT_MAP_NONE for a collider. */
	uint32_t rock_cell;
} LevelHit;

typedef struct Level
{
	RiftMap *map;
	/* NULL for a map with no grid. */
	RiftGridManager *grid;
	RiftMapCaster *caster;
	/* NULL for a map that was built without. */
	RiftAcoustics *acoustics;
	Quarry quarry;
	Materials materials;
	LevelCell *cells;
	RiftMapNode *nodes;
	/* Each is uploaded when a node, an instance or a boulder first names it. */
	Mesh *models;
	uint32_t high_count;
	Vec3 spawn, to_sun;
} Level;

/* Takes the map over, and closes it on failure. */
Level *level_create(RiftMap *map, RiftError *error);
void level_destroy(Level *level);

/* Once a frame. */
bool level_follow(Level *level, Vec3 viewer, uint32_t radius, RiftError *error);
/* The nearest collider or rock, if any is within `reach`. `direction` has length 1. */
LevelHit level_cast(Level *level, Vec3 origin, Vec3 direction, double reach);

#endif
