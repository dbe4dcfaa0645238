/* An open map, of which each cell has one layer on the GPU: high near the player, and low everywhere else. */
#ifndef CLIENT_LEVEL_H
#define CLIENT_LEVEL_H

#include "frame.h"

typedef struct LevelCell
{
	RiftMapCell info;
	RiftMapLayer layer;
	Mesh *meshes;
	RiftMapInstance *instances;
	uint32_t mesh_count, instance_count;
} LevelCell;

typedef struct Level
{
	RiftMap *map;
	/* NULL for a map with no grid. */
	RiftGridManager *grid;
	RiftMapCaster *caster;
	Materials materials;
	LevelCell *cells;
	RiftMapNode *nodes;
	/* Each is uploaded when a node or an instance first names it. */
	Mesh *models;
	uint32_t high_count;
	Vec3 spawn, to_sun;
} Level;

/* Takes the map over, and closes it on failure. */
Level *level_create(RiftMap *map, RiftError *error);
void level_destroy(Level *level);

/* Once a frame. */
bool level_follow(Level *level, Vec3 viewer, uint32_t radius, RiftError *error);
/* The nearest collider, if any is within `reach`. */
RiftMapHit level_cast(Level *level, Vec3 origin, Vec3 direction, double reach);

#endif
