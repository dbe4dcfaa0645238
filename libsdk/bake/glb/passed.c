/* The nodes that pass through, in their hierarchy, with all that they refer to. */
#include "bake/conventions.h"
#include "bake/glb/copy.h"

typedef struct Passing
{
	RiftLayout *layout;
	const RiftSceneNode *nodes;
	/* For each of the scene's nodes, one more than its index in the layout, or 0. */
	uint32_t *numbers;

	/* For the placement at hand: the same by its model's own indices of nodes and skins. */
	RiftArena scratch;
	const RiftPlacement *placement;
	RiftCopier *copier;
	uint32_t *model_nodes, *model_skins;
} Passing;

/* The JSON array of a node's children that are kept, or of its MSFT_lod versions. Empty if there are none. */
static RiftStr list_children(Passing *passing, uint32_t parent, bool are_versions)
{
	RiftBuffer out = {.arena = &passing->scratch};
	for (uint32_t i = parent + 1; i < passing->nodes[parent].subtree_end; i = passing->nodes[i].subtree_end)
		if (passing->numbers[i] && (passing->nodes[i].lod_level != 0) == are_versions)
			rift_append_format(&out, "%c%u", out.size ? ',' : '[', passing->numbers[i] - 1);
	rift_append(&out, out.size ? "]" : "");
	return rift_buffer_text(&out);
}

/* With its quotes. */
static RiftStr name_to_write(Passing *passing, uint32_t index)
{
	RiftLayout *layout = passing->layout;
	RiftStr name = passing->nodes[index].name;
	if (rift_str_starts_with(name, RIFT_STR("cell_")))
		RIFT_PUSH(&layout->arena, &layout->taken_names, name);
	if (rift_str_is(name, RIFT_GRID_NODE))
	{
		name = RIFT_STR(RIFT_GRID_NODE " (source)");
		rift_report(layout->task, RIFT_DIAG_RESERVED_NAME, rift_scene_node_place(layout->bake->scene, index),
		            "the node `" RIFT_GRID_NODE "` is renamed `%s`", name.data);
	}
	RiftBuffer quoted = {.arena = &passing->scratch};
	rift_append_json_string(&quoted, name);
	return rift_buffer_text(&quoted);
}

/* The node that a placement file puts above a model. */
static void add_holder(Passing *passing, uint32_t index)
{
	const RiftPlacement *at = passing->placement;
	const RiftSceneNode *node = &passing->nodes[index];
	RiftBuffer *out = rift_layout_add(passing->layout, RIFT_GLTF_NODES);
	rift_append(out, "{\"name\":");
	rift_append_str(out, name_to_write(passing, index));
	rift_append(out, ",\"translation\":");
	rift_append_numbers(out, (double[]){at->position.x, at->position.y, at->position.z}, 3);
	rift_append(out, ",\"rotation\":");
	rift_append_numbers(out, (double[]){at->rotation.x, at->rotation.y, at->rotation.z, at->rotation.w}, 4);
	rift_append(out, ",\"scale\":");
	rift_append_numbers(out, (double[]){at->scale.x, at->scale.y, at->scale.z}, 3);
	RiftStr children = list_children(passing, index, false);
	if (children.size)
		rift_append_format(out, ",\"children\":%s", children.data);
	if (node->tag)
		rift_append_format(out, ",\"extras\":{\"tag\":\"%s\"}", rift_tag_name(node->tag));
	else if (at->point)
		rift_append_format(out, ",\"extras\":%s", at->point->extras.data);
	rift_append_char(out, '}');
}

static void copy_relatives(Passing *passing, uint32_t index, cJSON *json)
{
	RiftStr children = list_children(passing, index, false), versions = list_children(passing, index, true);
	rift_json_remove(json, "children");
	if (children.size)
		rift_json_set_text(json, "children", children, &passing->scratch);
	if (versions.size)
		rift_json_set_text(rift_json_extension(json, "MSFT_lod"), "ids", versions, &passing->scratch);
	else
		rift_json_remove_extension(json, "MSFT_lod");
	passing->layout->has_lods |= versions.size != 0;
}

static void copy_mesh(Passing *passing, uint32_t index, RiftGltfItem *item)
{
	static const char instancing[] = "EXT_mesh_gpu_instancing";
	const RiftBake *bake = passing->layout->bake;
	uint32_t mesh = passing->nodes[index].mesh;
	bool is_merged = bake->fates[index] == RIFT_NODE_HOLDS;
	if (mesh == RIFT_NO_INDEX || (is_merged && !bake->scene->meshes.items[mesh].has_lines_or_points))
	{
		rift_json_remove(item->json, "mesh");
		rift_json_remove_extension(item->json, instancing);
		return;
	}
	rift_copy_mesh(passing->copier, item, rift_json_get(item->json, "mesh"), is_merged);
	const cJSON *attributes = rift_json_get(rift_json_extension(item->json, instancing), "attributes");
	for (cJSON *attribute = rift_json_members(attributes); attribute; attribute = attribute->next)
		rift_copy_accessor(passing->copier, item, attribute, 0);
	passing->layout->has_instances |= attributes != NULL;
}

static void copy_skin(Passing *passing, RiftGltfItem *item)
{
	uint32_t skin = rift_item_index(item, rift_json_get(item->json, "skin"), RIFT_GLTF_SKINS);
	if (skin == RIFT_NO_INDEX)
		return;
	if (!passing->model_skins[skin])
		passing->model_skins[skin] = 1 + rift_copy_skin(passing->copier, skin, passing->model_nodes);
	rift_json_set_number(item->json, "skin", passing->model_skins[skin] - 1);
}

/* What is left of an earlier bake must not be taken for this one's. */
static RiftGltfItem open_without_bake_marks(Passing *passing, const RiftSceneNode *node)
{
	if (!node->is_baked)
		return rift_copy_open(passing->copier, RIFT_GLTF_NODES, node->source);
	RiftGltfItem item = rift_item_open(passing->copier->gltf, RIFT_GLTF_NODES, node->source, passing->layout->task);
	cJSON *extras = rift_json_get(item.json, "extras");
	rift_json_remove(extras, "rift_cell");
	rift_json_remove(extras, "rift_layer");
	rift_json_remove(extras, "rift_grid");
	return item;
}

static void copy_node(Passing *passing, uint32_t index)
{
	RiftGltfItem item = open_without_bake_marks(passing, &passing->nodes[index]);
	if (passing->nodes[index].name.size)
		rift_json_set_text(item.json, "name", name_to_write(passing, index), &passing->scratch);
	copy_relatives(passing, index, item.json);
	copy_mesh(passing, index, &item);
	copy_skin(passing, &item);
	rift_copy_plain(passing->copier, &item, rift_json_get(item.json, "camera"), RIFT_GLTF_CAMERAS);
	rift_copy_plain(passing->copier, &item,
	                rift_json_get(rift_json_extension(item.json, "KHR_lights_punctual"), "light"), RIFT_GLTF_LIGHTS);
	rift_copy_finish(passing->copier, &item);
}

static void copy_placement(Passing *passing)
{
	RiftLayout *layout = passing->layout;
	const RiftGltf *gltf = passing->placement->gltf;
	uint32_t first = passing->placement->first_node, end = first + passing->placement->node_count;
	rift_arena_reset(&passing->scratch);
	passing->model_nodes = RIFT_NEW(&passing->scratch, uint32_t, gltf->elements[RIFT_GLTF_NODES].count);
	passing->model_skins = RIFT_NEW(&passing->scratch, uint32_t, gltf->elements[RIFT_GLTF_SKINS].count);
	for (uint32_t i = first; i < end; i++)
		if (passing->numbers[i] && passing->nodes[i].source != RIFT_NO_INDEX)
			passing->model_nodes[passing->nodes[i].source] = passing->numbers[i];
	for (uint32_t i = first; i < end; i++)
	{
		if (!passing->numbers[i])
			continue;
		if (passing->nodes[i].parent == RIFT_NO_INDEX)
			RIFT_PUSH(&layout->arena, &layout->roots, passing->numbers[i] - 1);
		(passing->nodes[i].source == RIFT_NO_INDEX ? add_holder : copy_node)(passing, i);
	}
	for (uint32_t i = 0; i < gltf->elements[RIFT_GLTF_ANIMATIONS].count; i++)
		rift_copy_animation(passing->copier, i, passing->model_nodes);
}

static void add_point(Passing *passing)
{
	uint32_t node = passing->placement->first_node;
	RIFT_PUSH(&passing->layout->arena, &passing->layout->roots, passing->numbers[node] - 1);
	add_holder(passing, node);
}

void rift_layout_passed_nodes(RiftLayout *layout)
{
	const RiftScene *scene = layout->bake->scene;
	Passing passing = {layout, scene->nodes.items, .numbers = RIFT_NEW(&layout->arena, uint32_t, scene->nodes.count)};
	for (uint32_t i = 0, count = 0; i < scene->nodes.count; i++)
		if (layout->bake->fates[i] != RIFT_NODE_GONE)
			passing.numbers[i] = ++count;
	RiftCopier *copiers = RIFT_NEW(&layout->arena, RiftCopier, scene->models.count);
	for (size_t i = 0; i < scene->models.count; i++)
		copiers[i] = (RiftCopier){.layout = layout, .gltf = scene->models.items[i]};
	for (size_t i = 0; i < scene->placements.count; i++)
	{
		passing.placement = &scene->placements.items[i];
		passing.copier = passing.placement->gltf ? &copiers[passing.placement->gltf->number] : NULL;
		(passing.copier ? copy_placement : add_point)(&passing);
	}
	rift_arena_free(&passing.scratch);
}
