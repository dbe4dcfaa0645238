#include "bake/baked.h"

#include "scene/gltf.h"

void rift_baked_cost_add(RiftBakedCost *sum, RiftBakedCost more)
{
	sum->draw_calls += more.draw_calls;
	sum->triangles += more.triangles;
	sum->vertices += more.vertices;
}

static RiftBakedCost cost_of(const RiftScene *scene, const RiftSceneNode *node)
{
	RiftBakedCost cost = {0};
	if (node->mesh == RIFT_NO_INDEX)
		return cost;
	const RiftSceneMesh *mesh = &scene->meshes.items[node->mesh];
	const RiftGltfMesh *stored = &mesh->gltf->meshes[mesh->index];
	uint64_t copies = node->instances ? node->instance_count : 1;
	for (size_t i = 0; i < stored->primitives.count; i++)
	{
		const RiftGltfPrimitive *primitive = &stored->primitives.items[i];
		uint32_t vertices = mesh->gltf->accessors[primitive->attributes[RIFT_POSITION]].count;
		uint32_t corners =
		    primitive->indices == RIFT_NO_INDEX ? vertices : mesh->gltf->accessors[primitive->indices].count;
		uint32_t triangles = primitive->mode == RIFT_GLTF_TRIANGLES  ? corners / 3
		                     : primitive->mode > RIFT_GLTF_TRIANGLES ? RIFT_MAX(corners, 2) - 2
		                                                             : 0;
		rift_baked_cost_add(&cost, (RiftBakedCost){1, copies * triangles, copies * vertices});
	}
	return cost;
}

/* 0 for anything that is not a number from `low` to `high`. */
static double number_within(const cJSON *value, double low, double high)
{
	return cJSON_IsNumber(value) && value->valuedouble >= low && value->valuedouble <= high ? value->valuedouble : 0;
}

static RiftBakeGrid read_grid(const cJSON *grid)
{
	const cJSON *origin = rift_json_get(grid, "origin");
	return (RiftBakeGrid){.cell_size = number_within(rift_json_get(grid, "cell_size"), 0, 1e12),
	                      .origin_x = number_within(cJSON_GetArrayItem(origin, 0), -1e12, 1e12),
	                      .origin_z = number_within(cJSON_GetArrayItem(origin, 1), -1e12, 1e12),
	                      .columns = (uint32_t)number_within(rift_json_get(grid, "columns"), 0, UINT32_MAX),
	                      .rows = (uint32_t)number_within(rift_json_get(grid, "rows"), 0, UINT32_MAX)};
}

static void add_node(RiftBakedScene *baked, const RiftScene *scene, const RiftSceneNode *node, const cJSON *extras,
                     RiftArena *arena)
{
	RiftBakeLayer layer = 0;
	while (layer < RIFT_BAKE_LAYERS && !rift_str_is(rift_json_text(extras, "rift_layer"), rift_bake_layer_name(layer)))
		layer++;
	if (rift_json_get(extras, "rift_grid"))
	{
		baked->has_grid = true;
		baked->grid = read_grid(rift_json_get(extras, "rift_grid"));
	}
	else if (layer < RIFT_BAKE_LAYERS)
	{
		uint64_t cell = (uint64_t)number_within(rift_json_get(extras, "rift_cell"), 0, 0x1p53);
		RIFT_PUSH(arena, &baked->merged, (RiftBakedNode){node->name, cell, layer, cost_of(scene, node)});
	}
	else
	{
		baked->passed_count++;
		rift_baked_cost_add(&baked->passed, cost_of(scene, node));
	}
}

RiftBakedScene rift_baked_scene(const RiftScene *scene, RiftArena *arena)
{
	RiftBakedScene baked = {0};
	for (uint32_t i = 0; i < scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		cJSON *extras = node->is_baked ? rift_json_parse(rift_scene_node_extras(scene, i, arena), NULL) : NULL;
		add_node(&baked, scene, node, extras, arena);
		cJSON_Delete(extras);
	}
	return baked;
}
