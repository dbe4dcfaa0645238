/* Whether a map's tiles are as large as its cells, and centred on them. */
#include "scene/prefab.h"
#include "tiles/tile_map.h"

/* In cells: how far from its origin a tile may reach, and how wide it must be if no `tile_size` is given. */
#define MOST_REACH 0.75
#define LEAST_WIDTH 0.75

/* `boxes` has each mesh's own bounds, which are empty until they are needed. */
static bool measure(RiftSceneReader *reader, const RiftPrefab *prefab, RiftBounds *boxes, RiftBounds *bounds)
{
	const RiftScene *scene = reader->scene;
	size_t first_node = scene->nodes.count, first_placement = scene->placements.count;
	bool is_read = rift_prefab_set_out(reader, &(RiftPrefab){.parts = prefab->parts}, NULL);
	for (size_t i = first_node; is_read && i < scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		if (node->mesh == RIFT_NO_INDEX)
			continue;
		RiftBounds *box = &boxes[node->mesh];
		is_read = !rift_bounds_is_empty(*box) || rift_add_mesh_bounds(reader, node->mesh, &RIFT_IDENTITY, box);
		if (!rift_bounds_is_empty(*box))
			*bounds = rift_bounds_union(*bounds, rift_bounds_transform(*box, rift_first_world(node)));
	}
	rift_scene_take_back(reader, first_placement);
	return is_read;
}

static bool suits(RiftBounds bounds, double tile_size, bool is_given)
{
	RiftVec3 size = rift_bounds_size(bounds);
	double reach = fmax(fmax(-bounds.min.x, bounds.max.x), fmax(-bounds.min.z, bounds.max.z));
	return reach <= MOST_REACH * tile_size && (is_given || fmax(size.x, size.z) >= LEAST_WIDTH * tile_size);
}

static void warn(RiftTask *task, const RiftTileMap *map, const RiftTile *tile, RiftBounds bounds)
{
	RiftDiagnostic *misfit = rift_report(
	    task, RIFT_DIAG_BAD_TILE_MAP, tile->scene_place,
	    "no tile suits the cells of %g m: `%s` reaches from %.3g to %.3g along X, and from %.3g to %.3g along Z",
	    map->tile_size, tile->name.data, bounds.min.x, bounds.max.x, bounds.min.z, bounds.max.z);
	rift_set_severity(task, misfit, RIFT_WARNING);
	rift_help(
	    task, misfit,
	    "give the TileMap a `tile_size`, and centre each tile on its origin; a placement file can move and scale one");
}

bool rift_check_tile_size(RiftSceneReader *reader, const RiftTileMap *map, const RiftPrefab *prefabs, bool is_given)
{
	RiftBounds *boxes = RIFT_NEW_RAW(&reader->scratch, RiftBounds, reader->scene->meshes.count);
	for (size_t i = 0; i < reader->scene->meshes.count; i++)
		boxes[i] = RIFT_EMPTY_BOUNDS;
	const RiftTile *first = NULL;
	RiftBounds first_bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < map->tiles.count; i++)
	{
		RiftBounds bounds = RIFT_EMPTY_BOUNDS;
		if (!measure(reader, &prefabs[i], boxes, &bounds))
			return false;
		if (rift_bounds_is_empty(bounds))
			continue;
		if (suits(bounds, map->tile_size, is_given))
			return true;
		first_bounds = first ? first_bounds : bounds;
		first = first ? first : &map->tiles.items[i];
	}
	if (first)
		warn(reader->task, map, first, first_bounds);
	return true;
}
