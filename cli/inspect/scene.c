#include "scene.h"

#include "bake/baked.h"
#include "base/path.h"
#include "listing.h"
#include "project/project.h"

bool names_scene(const char *path)
{
	return rift_path_has_extension_among(rift_str(path), ".glb .gltf");
}

static void list_cost(Listing *listing, RiftBakedCost cost)
{
	list_number(listing, cost.draw_calls);
	list_number(listing, cost.triangles);
	list_number(listing, cost.vertices);
}

static void describe_grid(Invocation *call, const RiftBakedScene *baked)
{
	Listing listing = {call, "grid", .columns = "cell_size origin_x origin_z columns rows"};
	if (baked->has_grid)
	{
		list_real(&listing, baked->grid.cell_size);
		list_real(&listing, baked->grid.origin_x);
		list_real(&listing, baked->grid.origin_z);
		list_number(&listing, baked->grid.columns);
		list_number(&listing, baked->grid.rows);
	}
	write_listing(&listing);
}

static void describe_layers(Invocation *call, const RiftBakedScene *baked)
{
	RiftBakedCost costs[RIFT_BAKE_LAYERS] = {0};
	uint64_t counts[RIFT_BAKE_LAYERS] = {0};
	for (size_t i = 0; i < baked->merged.count; i++)
	{
		rift_baked_cost_add(&costs[baked->merged.items[i].layer], baked->merged.items[i].cost);
		counts[baked->merged.items[i].layer]++;
	}
	Listing listing = {call, "layers", .columns = "layer nodes draw_calls triangles vertices"};
	for (RiftBakeLayer layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
	{
		list_text(&listing, rift_bake_layer_name(layer));
		list_number(&listing, counts[layer]);
		list_cost(&listing, costs[layer]);
	}
	list_text(&listing, "unmerged");
	list_number(&listing, baked->passed_count);
	list_cost(&listing, baked->passed);
	write_listing(&listing);
}

static void describe_merged(Invocation *call, const RiftBakedScene *baked)
{
	Listing listing = {call, "merged", .columns = "node cell layer draw_calls triangles vertices"};
	for (size_t i = 0; i < baked->merged.count; i++)
	{
		const RiftBakedNode *node = &baked->merged.items[i];
		list_text(&listing, node->name.data);
		list_number(&listing, node->cell);
		list_text(&listing, rift_bake_layer_name(node->layer));
		list_cost(&listing, node->cost);
	}
	write_listing(&listing);
}

void inspect_scene(Invocation *call, const char *path)
{
	RiftScene scene;
	RiftSceneOptions options = {.root = rift_project_find(&call->task->arena, path), .maps_large_files = true};
	if (rift_scene_read(&scene, path, &options, call->task))
	{
		RiftBakedScene baked = rift_baked_scene(&scene, &call->task->arena);
		write_fact(call, "kind", baked.has_grid ? "baked scene" : "scene with no grid");
		write_count(call, "materials", scene.materials.count);
		write_count(call, "images", scene.images.count);
		describe_grid(call, &baked);
		describe_layers(call, &baked);
		describe_merged(call, &baked);
	}
	rift_scene_free(&scene);
}
