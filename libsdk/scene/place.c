/* Setting a model's nodes into the scene, depth first and with their world matrices. */
#include "scene/reader.h"

typedef struct Step
{
	uint32_t source, parent;
	uint8_t lod_level;
	/* Within an MSFT_lod version, whose own versions are not followed. */
	bool is_in_lod;
} Step;

/* A stack of its own, since a chain of nodes may be as long as the file. */
typedef RIFT_ARRAY(Step) Steps;

static const RiftMatrix *place_instances(const RiftSceneNode *node, RiftArena *arena)
{
	RiftMatrix *instances = RIFT_NEW_RAW(arena, RiftMatrix, node->instance_count);
	for (size_t i = 0; i < node->instance_count; i++)
		instances[i] = rift_matrix_multiply(&node->world, &node->instances[i]);
	return instances;
}

static void add_node(RiftScene *scene, const RiftGltfNode *stored, Step step)
{
	RiftSceneNode node = stored->node;
	node.parent = step.parent;
	node.lod_level = step.lod_level;
	node.placement = (uint32_t)scene->placements.count;
	/* An MSFT_lod version takes the place of its node, so its transform is from that node's parent. */
	uint32_t above = step.lod_level && stored->has_transform ? scene->nodes.items[step.parent].parent : step.parent;
	if (above != RIFT_NO_INDEX)
		node.world = rift_matrix_multiply(&scene->nodes.items[above].world, &stored->node.world);
	if (node.instances)
		node.instances = place_instances(&node, &scene->arena);
	RIFT_PUSH(&scene->arena, &scene->nodes, node);
}

static void push_children(Steps *steps, const RiftGltfNode *stored, Step step, uint32_t parent, RiftArena *arena)
{
	for (uint8_t level = step.is_in_lod ? 0 : stored->lod_count; level; level--)
		RIFT_PUSH(arena, steps, (Step){stored->children[stored->child_count + level - 1], parent, level, true});
	for (size_t i = stored->child_count; i--;)
		RIFT_PUSH(arena, steps, (Step){stored->children[i], parent, 0, step.is_in_lod});
}

static void find_subtree_ends(RiftSceneNode *nodes, uint32_t first, uint32_t end)
{
	for (uint32_t i = first; i < end; i++)
		nodes[i].subtree_end = i + 1;
	for (uint32_t i = end; i-- > first;)
		if (nodes[i].parent != RIFT_NO_INDEX)
			nodes[nodes[i].parent].subtree_end = RIFT_MAX(nodes[nodes[i].parent].subtree_end, nodes[i].subtree_end);
}

static bool has_room(RiftSceneReader *reader, uint64_t count)
{
	if ((reader->placed += count) > RIFT_MAX_SCENE_NODES)
		rift_report(reader->task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = reader->scene->name},
		            "the scene has more than %u nodes and instances", RIFT_MAX_SCENE_NODES);
	return reader->placed <= RIFT_MAX_SCENE_NODES;
}

static bool add_tree(RiftSceneReader *reader, const RiftGltf *gltf, Steps *steps)
{
	RiftScene *scene = reader->scene;
	while (steps->count)
	{
		Step step = steps->items[--steps->count];
		if (!has_room(reader, 1 + (uint64_t)gltf->nodes[step.source].node.instance_count))
			return false;
		add_node(scene, &gltf->nodes[step.source], step);
		push_children(steps, &gltf->nodes[step.source], step, (uint32_t)scene->nodes.count - 1, &reader->scratch);
	}
	return true;
}

bool rift_scene_place(RiftSceneReader *reader, RiftPlacement placement, const RiftSceneNode *holder)
{
	RiftScene *scene = reader->scene;
	const RiftGltf *gltf = placement.gltf;
	placement.first_node = (uint32_t)scene->nodes.count;
	RIFT_RESERVE(&scene->arena, &scene->nodes, (gltf ? gltf->elements[RIFT_GLTF_NODES].count : 0) + 1);
	if (holder && !has_room(reader, 1))
		return false;
	if (holder)
		add_node(scene, &(RiftGltfNode){.node = *holder}, (Step){.parent = holder->parent});
	Steps steps = {0};
	for (size_t i = 0; gltf && i < gltf->roots.count; i++)
	{
		RIFT_PUSH(&reader->scratch, &steps,
		          (Step){.source = gltf->roots.items[i], .parent = holder ? placement.first_node : RIFT_NO_INDEX});
		if (!add_tree(reader, gltf, &steps))
			return false;
	}
	placement.node_count = (uint32_t)scene->nodes.count - placement.first_node;
	find_subtree_ends(scene->nodes.items, placement.first_node, (uint32_t)scene->nodes.count);
	RIFT_PUSH(&scene->arena, &scene->placements, placement);
	return true;
}
