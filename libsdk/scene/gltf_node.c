/* A file's nodes as it has them, which of them move, and which are the scene's roots. */
#include "scene/reader.h"

enum
{
	MAX_LODS = 64
};

static RiftMatrix read_transform(RiftGltfItem *item, bool *has_transform)
{
	double m[16] = {0}, t[3] = {0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
	const cJSON *matrix = rift_json_get(item->json, "matrix"), *translation = rift_json_get(item->json, "translation");
	const cJSON *rotation = rift_json_get(item->json, "rotation"), *scale = rift_json_get(item->json, "scale");
	*has_transform = matrix || translation || rotation || scale;
	rift_item_numbers(item, matrix, m, 16);
	if (matrix)
		return (RiftMatrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
	rift_item_numbers(item, translation, t, 3);
	rift_item_numbers(item, rotation, r, 4);
	rift_item_numbers(item, scale, s, 3);
	return rift_matrix_compose((RiftVec3){t[0], t[1], t[2]}, (RiftQuat){r[0], r[1], r[2], r[3]},
	                           (RiftVec3){s[0], s[1], s[2]});
}

/* NULL if the instances do not have this attribute. */
static float *read_instance_values(RiftGltfItem *item, const cJSON *attributes, const char *name, size_t width,
                                   size_t count, RiftArena *arena)
{
	uint32_t index = rift_item_index(item, rift_json_get(attributes, name), RIFT_GLTF_ACCESSORS);
	if (index == RIFT_NO_INDEX)
		return NULL;
	const RiftAccessor *accessor = &item->gltf->accessors[index];
	float *values = RIFT_NEW_RAW(arena, float, (count * width));
	if (accessor->count == count && accessor->width == width && rift_accessor_floats(accessor, width, values))
		return values;
	rift_item_fault(item, "its instances' %s must be %zu times %zu finite numbers", name, count, width);
	return NULL;
}

static void read_instances(RiftGltfItem *item, const cJSON *attributes, RiftSceneNode *node, RiftArena *arena)
{
	uint32_t first = rift_item_index(item, rift_json_members(attributes), RIFT_GLTF_ACCESSORS);
	if (first == RIFT_NO_INDEX)
		return;
	RiftArena scratch = {0};
	size_t count = item->gltf->accessors[first].count;
	const float *t = read_instance_values(item, attributes, "TRANSLATION", 3, count, &scratch);
	const float *r = read_instance_values(item, attributes, "ROTATION", 4, count, &scratch);
	const float *s = read_instance_values(item, attributes, "SCALE", 3, count, &scratch);
	RiftMatrix *instances = RIFT_NEW_RAW(arena, RiftMatrix, count);
	for (size_t i = 0; i < count; i++)
		instances[i] =
		    rift_matrix_compose(t ? rift_vec3_load(t + 3 * i) : (RiftVec3){0},
		                        r ? (RiftQuat){r[4 * i], r[4 * i + 1], r[4 * i + 2], r[4 * i + 3]} : (RiftQuat){.w = 1},
		                        s ? rift_vec3_load(s + 3 * i) : (RiftVec3){1, 1, 1});
	node->instances = instances;
	node->instance_count = (uint32_t)count;
	node->has_extras |= cJSON_GetArraySize(attributes) > !!t + !!r + !!s;
	rift_arena_free(&scratch);
}

static void read_extensions(RiftGltfItem *item, RiftSceneNode *node, RiftArena *arena)
{
	const cJSON *extensions = rift_json_get(item->json, "extensions");
	for (const cJSON *extension = rift_json_members(extensions); extension; extension = extension->next)
		if (strcmp(extension->string, "EXT_mesh_gpu_instancing") == 0)
			read_instances(item, rift_json_get(extension, "attributes"), node, arena);
		else if (strcmp(extension->string, "KHR_node_visibility") == 0)
			node->is_hidden = cJSON_IsFalse(rift_json_get(extension, "visible"));
		else if (strcmp(extension->string, "MSFT_lod") != 0)
			node->has_attachment = true;
	rift_item_index(item, rift_json_get(rift_json_get(extensions, "KHR_lights_punctual"), "light"), RIFT_GLTF_LIGHTS);
}

static RiftTag tag_of_layer(RiftStr layer)
{
	return rift_str_is(layer, "high")  ? RIFT_TAG_DETAIL_OBJECT
	       : rift_str_is(layer, "low") ? RIFT_TAG_DETAIL_LOD
	                                   : rift_tag_find(layer);
}

static void read_extras(RiftGltfItem *item, RiftSceneNode *node, RiftArena *arena)
{
	const cJSON *extras = rift_json_get(item->json, "extras");
	if (!extras)
		return;
	RiftStr word = rift_json_text(extras, "tag"), kind = rift_json_text(extras, "kind");
	node->tag = (uint8_t)rift_tag_find(word);
	node->prop_kind = kind.size ? rift_str_copy(arena, kind).data : NULL;
	node->is_baked = rift_json_get(extras, "rift_layer") || rift_json_get(extras, "rift_grid");
	int understood = !!node->tag + !!kind.size + !!rift_json_get(extras, "MSFT_screencoverage");
	node->has_extras = !node->is_baked && (!cJSON_IsObject(extras) || cJSON_GetArraySize(extras) > understood);
	RiftStr meant = word.size && !node->tag ? rift_tag_suggest(word) : (RiftStr){0};
	if (meant.size && !item->has_failed)
		rift_help(item->task, rift_item_report(item, RIFT_DIAG_UNKNOWN_TAG, "`%s` is not a tag", word.data),
		          "did you mean `%s`?", meant.data);
	if (!node->tag)
		node->tag = (uint8_t)tag_of_layer(rift_json_text(extras, "rift_layer"));
}

static void read_children(RiftGltfItem *item, RiftGltfNode *node, RiftArena *arena)
{
	const cJSON *children = rift_json_get(item->json, "children");
	const cJSON *lods = rift_json_get(rift_json_extension(item->json, "MSFT_lod"), "ids");
	if (!children && !lods)
		return;
	uint32_t *indices = RIFT_NEW_RAW(arena, uint32_t, (size_t)cJSON_GetArraySize(children) + (lods ? MAX_LODS : 0));
	for (const cJSON *child = rift_json_elements(children); child; child = child->next)
		indices[node->child_count++] = rift_item_index(item, child, RIFT_GLTF_NODES);
	const cJSON *lod = rift_json_elements(lods);
	for (; lod && node->lod_count < MAX_LODS; lod = lod->next)
		indices[node->child_count + node->lod_count++] = rift_item_index(item, lod, RIFT_GLTF_NODES);
	if (lod)
		rift_item_report(item, RIFT_DIAG_OVER_LIMIT, "it has more than %d MSFT_lod versions", MAX_LODS);
	node->children = indices;
}

static void read_node(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)reader;
	RiftGltfNode *stored = &gltf->nodes[item->index];
	uint32_t mesh = rift_item_index(item, rift_json_get(item->json, "mesh"), RIFT_GLTF_MESHES);
	stored->node = (RiftSceneNode){
	    .name = rift_str_copy(arena, rift_json_text(item->json, "name")),
	    .world = read_transform(item, &stored->has_transform),
	    .mesh = mesh == RIFT_NO_INDEX ? mesh : gltf->first_mesh + mesh,
	    .source = item->index,
	};
	RiftSceneNode *node = &stored->node;
	node->is_skinned = rift_item_index(item, rift_json_get(item->json, "skin"), RIFT_GLTF_SKINS) != RIFT_NO_INDEX;
	node->has_attachment =
	    rift_item_index(item, rift_json_get(item->json, "camera"), RIFT_GLTF_CAMERAS) != RIFT_NO_INDEX;
	read_extras(item, node, arena);
	read_extensions(item, node, arena);
	read_children(item, stored, arena);
}

/* The node of a KHR_animation_pointer such as `/nodes/3/scale`, or RIFT_NO_INDEX. */
static uint32_t pointed_node(const RiftGltf *gltf, const cJSON *target)
{
	uint32_t index;
	RiftStr rest, pointer = rift_json_text(rift_json_extension(target, "KHR_animation_pointer"), "pointer");
	return rift_gltf_follow_pointer(gltf, pointer, &index, &rest) == RIFT_GLTF_NODES ? index : RIFT_NO_INDEX;
}

static void read_animation(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)reader, (void)arena;
	for (cJSON *channel = rift_json_elements(rift_json_get(item->json, "channels")); channel; channel = channel->next)
	{
		const cJSON *target = rift_json_get(channel, "target");
		uint32_t node = rift_item_index(item, rift_json_get(target, "node"), RIFT_GLTF_NODES);
		if (node == RIFT_NO_INDEX)
			node = pointed_node(gltf, target);
		if (node != RIFT_NO_INDEX)
			gltf->nodes[node].node.is_animated = true;
	}
}

static void read_skin(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)reader, (void)arena;
	for (cJSON *joint = rift_json_elements(rift_item_require(item, item->json, "joints")); joint; joint = joint->next)
	{
		uint32_t node = rift_item_index(item, joint, RIFT_GLTF_NODES);
		if (node != RIFT_NO_INDEX)
			gltf->nodes[node].node.is_joint = true;
	}
}

static bool report_node(const RiftGltf *gltf, uint32_t node, const char *fault, RiftTask *task)
{
	rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place(gltf, RIFT_GLTF_NODES, node), "nodes[%u] `%s` %s", node,
	            gltf->nodes[node].node.name.data, fault);
	return false;
}

static bool find_parents(RiftGltf *gltf, RiftTask *task)
{
	for (size_t i = 0; i < gltf->elements[RIFT_GLTF_NODES].count; i++)
		for (size_t k = 0; k < gltf->nodes[i].child_count; k++)
		{
			uint32_t child = gltf->nodes[i].children[k];
			if (gltf->nodes[child].has_parent)
				return report_node(gltf, child, "has two parents, or is its own ancestor: the nodes form a cycle",
				                   task);
			gltf->nodes[child].has_parent = true;
		}
	return true;
}

/* What cannot be reached from a node without a parent hangs from a cycle. */
static bool has_no_cycle(RiftSceneReader *reader, const RiftGltf *gltf)
{
	size_t count = gltf->elements[RIFT_GLTF_NODES].count, reached = 0;
	uint32_t *queue = RIFT_NEW_RAW(&reader->scratch, uint32_t, count);
	bool *is_reached = RIFT_NEW(&reader->scratch, bool, count);
	for (uint32_t i = 0; i < count; i++)
		if (!gltf->nodes[i].has_parent)
			queue[reached++] = i;
	for (size_t i = 0; i < reached; i++)
	{
		const RiftGltfNode *node = &gltf->nodes[queue[i]];
		is_reached[queue[i]] = true;
		for (size_t k = 0; k < node->child_count; k++)
			queue[reached++] = node->children[k];
	}
	for (uint32_t i = 0; i < count; i++)
		if (!is_reached[i] && gltf->nodes[i].child_count)
			return report_node(gltf, i, "has no root above it: the nodes form a cycle", reader->task);
	return true;
}

static void read_scene(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)arena;
	const cJSON *first = rift_json_elements(rift_json_get(item->json, "nodes"));
	if (item->index == gltf->default_scene)
		for (const cJSON *root = first; root; root = root->next)
			RIFT_PUSH(&reader->scratch, &gltf->roots, rift_item_index(item, root, RIFT_GLTF_NODES));
	else if (first && !item->has_failed)
		rift_help(item->task,
		          rift_item_report(item, RIFT_DIAG_NOT_BAKED, "only the default scene is baked, not this one"),
		          "to bake it, make it the active scene and export again");
}

/* A file with no scene is a library of nodes, and all of them are taken. */
static void take_every_root(RiftSceneReader *reader, RiftGltf *gltf)
{
	size_t count = gltf->elements[RIFT_GLTF_NODES].count;
	bool *is_lod = RIFT_NEW(&reader->scratch, bool, count);
	for (size_t i = 0; i < count; i++)
		for (size_t k = 0; k < gltf->nodes[i].lod_count; k++)
			is_lod[gltf->nodes[i].children[gltf->nodes[i].child_count + k]] = true;
	for (uint32_t i = 0; i < count; i++)
		if (!gltf->nodes[i].has_parent && !is_lod[i])
			RIFT_PUSH(&reader->scratch, &gltf->roots, i);
}

static bool find_roots(RiftSceneReader *reader, RiftGltf *gltf)
{
	size_t scenes = gltf->elements[RIFT_GLTF_SCENES].count;
	if (scenes && gltf->default_scene >= scenes)
	{
		rift_report(reader->task, RIFT_DIAG_BAD_SCENE, (RiftPlace){.file = gltf->name},
		            "`scene` is out of range: the file has %zu", scenes);
		return false;
	}
	if (!scenes)
		take_every_root(reader, gltf);
	if (!rift_gltf_read_each(reader, gltf, RIFT_GLTF_SCENES, read_scene))
		return false;
	for (size_t i = 0; i < gltf->roots.count; i++)
	{
		RiftGltfNode *root = &gltf->nodes[gltf->roots.items[i]];
		if (root->has_parent)
			return report_node(gltf, gltf->roots.items[i],
			                   "is a root of the scene, but is listed twice or has a parent", reader->task);
		root->has_parent = true;
	}
	return true;
}

bool rift_gltf_read_nodes(RiftSceneReader *reader, RiftGltf *gltf)
{
	gltf->nodes = RIFT_NEW(&reader->scratch, RiftGltfNode, gltf->elements[RIFT_GLTF_NODES].count);
	return rift_gltf_read_all(reader, gltf, RIFT_GLTF_NODES, read_node) &&
	       rift_gltf_read_each(reader, gltf, RIFT_GLTF_ANIMATIONS, read_animation) &&
	       rift_gltf_read_each(reader, gltf, RIFT_GLTF_SKINS, read_skin) && find_parents(gltf, reader->task) &&
	       has_no_cycle(reader, gltf) && find_roots(reader, gltf);
}
