/* What a placement file or a model holds, read once and then set into the scene any number of times. */
#ifndef RIFT_SCENE_PREFAB_H
#define RIFT_SCENE_PREFAB_H

#include "scene/reader.h"
#include "schema/fields.h"

/* A move and a turn. */
typedef struct RiftFrame
{
	RiftMatrix matrix;
	RiftQuat rotation;
} RiftFrame;

RiftQuat rift_rotation_of_degrees(double about_x, double about_y, double about_z);
RiftFrame rift_frame(RiftVec3 position, RiftQuat rotation);
/* First `inner`, then `outer`, which may be NULL. */
RiftFrame rift_frame_within(const RiftFrame *outer, RiftFrame inner);

/* A Place or a Point. */
typedef struct RiftPrefabPart
{
	RiftPlacement placement;
	RiftStr name;
	const char *prop_kind;
	RiftTag tag;
	/* Either may be NULL. */
	const RiftGltf *lod, *collider;
} RiftPrefabPart;

typedef struct RiftRockPlan RiftRockPlan;

typedef struct RiftPrefab
{
	RIFT_ARRAY(RiftPrefabPart) parts;
	RIFT_ARRAY(const RiftRockPlan *) rocks;
} RiftPrefab;

/* A placement file whose entries, but for each Place, the schema has passed. */
typedef struct RiftMapFile
{
	RiftFields fields;
	/* Real. */
	RiftStr path;
} RiftMapFile;

/* placements.c */

bool rift_map_file_read(RiftSceneReader *reader, const RiftSceneFile *file, RiftMapFile *result);
/* Its Place, Point and Rock entries. */
bool rift_prefab_read(RiftSceneReader *reader, const RiftMapFile *file, RiftPrefab *prefab);
/* Each model is read, and its faults reported, once. The second takes a path that a file gives. */
const RiftGltf *rift_shared_model(RiftSceneReader *reader, const RiftSceneFile *file);
const RiftGltf *rift_named_model(RiftSceneReader *reader, const RiftMapFile *file, RiftToken path);

/* prefab.c. A frame may be NULL. */

bool rift_part_set_out(RiftSceneReader *reader, const RiftPrefabPart *part, const RiftFrame *frame);
bool rift_prefab_set_out(RiftSceneReader *reader, const RiftPrefab *prefab, const RiftFrame *frame);
/* Takes out the placements from this one on, which were set out only to be looked at. */
void rift_scene_take_back(RiftSceneReader *reader, size_t first_placement);
/* Widens `bounds` by the corners of a mesh's triangles. */
bool rift_add_mesh_bounds(RiftSceneReader *reader, uint32_t mesh, const RiftMatrix *world, RiftBounds *bounds);

/* That of the node's mesh, or of its first copy. */
static inline const RiftMatrix *rift_first_world(const RiftSceneNode *node)
{
	return node->instance_count ? node->instances : &node->world;
}

/* rock.c */

const RiftRockPlan *rift_rock_plan_read(RiftSceneReader *reader, const RiftMapFile *file, RiftFields fields);
bool rift_rock_set_out(RiftSceneReader *reader, const RiftRockPlan *plan, const RiftFrame *frame);

/* tile_size.c */

/* Warns if no tile suits its cell, as when `tile_size` was forgotten, or a kit has its origins in a corner. */
bool rift_check_tile_size(RiftSceneReader *reader, const RiftTileMap *map, const RiftPrefab *prefabs, bool is_given);

/* tiles.c */

/* Lays out the file's TileMap, if it has one, around the named points that are in the scene already. */
bool rift_tiles_set_out(RiftSceneReader *reader, const RiftMapFile *file);

#endif
