#include "bake/glb/copy.h"

RiftGltfItem rift_copy_open(RiftCopier *copier, RiftGltfKind kind, size_t index)
{
	RiftGltfItem item = rift_item_open(copier->gltf, kind, index, copier->layout->task);
	rift_item_keep_extras(&item, &copier->layout->arena);
	return item;
}

uint32_t rift_copy_finish(RiftCopier *copier, RiftGltfItem *item)
{
	RiftLayout *layout = copier->layout;
	RiftBuffer *out = rift_layout_add(layout, item->kind);
	if (item->json)
		rift_json_print(out, item->json);
	layout->has_failed |= !rift_item_close(item);
	return layout->counts[item->kind] - 1;
}

static uint32_t *copy_slot(RiftCopier *copier, uint32_t **copies, RiftGltfKind kind, uint32_t index)
{
	if (!*copies)
		*copies = RIFT_NEW(&copier->layout->arena, uint32_t, copier->gltf->elements[kind].count);
	return &(*copies)[index];
}

static uint32_t add_view(RiftLayout *layout, const RiftAccessor *accessor, unsigned target)
{
	size_t size = accessor->element_size, stride = target == RIFT_GLTF_VERTEX_DATA ? (size + 3) / 4 * 4 : size;
	const RiftBlob *blob = rift_layout_add_blob(
	    layout, (RiftBlob){.size = (uint64_t)stride * accessor->count, .accessor = accessor, .stride = stride});
	return rift_layout_add_view(layout, blob->buffer, blob->offset, blob->size, stride == size ? 0 : stride, target);
}

static uint32_t add_accessor(RiftCopier *copier, uint32_t index, unsigned target)
{
	const RiftAccessor *accessor = &copier->gltf->accessors[index];
	RiftGltfItem item = rift_copy_open(copier, RIFT_GLTF_ACCESSORS, index);
	if (!accessor->count)
		rift_item_fault(&item, "it has no elements");
	rift_json_remove(item.json, "byteOffset");
	rift_json_remove(item.json, "sparse");
	/* One with no data may state any bounds, so stored zeros could contradict them. */
	if (accessor->data || accessor->sparse_count)
		rift_json_set_number(item.json, "bufferView", add_view(copier->layout, accessor, target));
	return rift_copy_finish(copier, &item);
}

void rift_copy_accessor(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, unsigned target)
{
	uint32_t index = rift_item_index(item, reference, RIFT_GLTF_ACCESSORS);
	if (index == RIFT_NO_INDEX)
		return;
	uint32_t *copy = copy_slot(copier, &copier->copies[RIFT_GLTF_ACCESSORS], RIFT_GLTF_ACCESSORS, index);
	if (!*copy)
		*copy = 1 + add_accessor(copier, index, target);
	cJSON_SetNumberHelper(reference, *copy - 1);
}

void rift_copy_plain(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, RiftGltfKind kind)
{
	uint32_t index = rift_item_index(item, reference, kind);
	if (index == RIFT_NO_INDEX)
		return;
	uint32_t *copy = copy_slot(copier, &copier->copies[kind], kind, index);
	if (!*copy)
	{
		RiftGltfItem plain = rift_copy_open(copier, kind, index);
		*copy = 1 + rift_copy_finish(copier, &plain);
	}
	cJSON_SetNumberHelper(reference, *copy - 1);
}

static void renumber_material(RiftGltfItem *item, const cJSON *object)
{
	cJSON *reference = rift_json_get(object, "material");
	uint32_t index = rift_item_index(item, reference, RIFT_GLTF_MATERIALS);
	if (index != RIFT_NO_INDEX)
		cJSON_SetNumberHelper(reference, item->gltf->materials[index]);
}

static void copy_attributes(RiftCopier *copier, RiftGltfItem *mesh, const cJSON *attributes)
{
	for (cJSON *attribute = rift_json_members(attributes); attribute; attribute = attribute->next)
		rift_copy_accessor(copier, mesh, attribute, RIFT_GLTF_VERTEX_DATA);
}

static void copy_primitive(RiftCopier *copier, RiftGltfItem *mesh, cJSON *primitive)
{
	static const char variants[] = "KHR_materials_variants";
	copy_attributes(copier, mesh, rift_json_get(primitive, "attributes"));
	for (cJSON *target = rift_json_elements(rift_json_get(primitive, "targets")); target; target = target->next)
		copy_attributes(copier, mesh, target);
	rift_copy_accessor(copier, mesh, rift_json_get(primitive, "indices"), RIFT_GLTF_INDEX_DATA);
	renumber_material(mesh, primitive);
	rift_json_remove_extension(primitive, "KHR_draco_mesh_compression");
	if (rift_json_extension(primitive, variants) &&
	    rift_root_extension_source(copier->layout->bake->scene, variants) != copier->gltf)
		rift_json_remove_extension(primitive, variants);
	const cJSON *mappings = rift_json_get(rift_json_extension(primitive, variants), "mappings");
	for (const cJSON *mapping = rift_json_elements(mappings); mapping; mapping = mapping->next)
		renumber_material(mesh, mapping);
}

static uint32_t add_mesh(RiftCopier *copier, uint32_t index, bool without_triangles)
{
	RiftGltfItem mesh = rift_copy_open(copier, RIFT_GLTF_MESHES, index);
	cJSON *primitives = rift_json_get(mesh.json, "primitives");
	for (cJSON *primitive = rift_json_elements(primitives), *next; primitive; primitive = next)
	{
		next = primitive->next;
		uint64_t mode = rift_item_size(&mesh, rift_json_get(primitive, "mode"), RIFT_GLTF_TRIANGLES);
		if (without_triangles && mode >= RIFT_GLTF_TRIANGLES)
			cJSON_Delete(cJSON_DetachItemViaPointer(primitives, primitive));
		else
			copy_primitive(copier, &mesh, primitive);
	}
	copier->layout->has_passed_mesh = true;
	return rift_copy_finish(copier, &mesh);
}

void rift_copy_mesh(RiftCopier *copier, RiftGltfItem *item, cJSON *reference, bool without_triangles)
{
	uint32_t index = rift_item_index(item, reference, RIFT_GLTF_MESHES);
	if (index == RIFT_NO_INDEX)
		return;
	uint32_t **copies = without_triangles ? &copier->line_copies : &copier->copies[RIFT_GLTF_MESHES];
	uint32_t *copy = copy_slot(copier, copies, RIFT_GLTF_MESHES, index);
	if (!*copy)
		*copy = 1 + add_mesh(copier, index, without_triangles);
	cJSON_SetNumberHelper(reference, *copy - 1);
}

/* False if the node is not in the layout. */
static bool renumber_node(RiftGltfItem *item, cJSON *reference, const uint32_t *nodes)
{
	uint32_t index = rift_item_index(item, reference, RIFT_GLTF_NODES);
	if (index == RIFT_NO_INDEX || !nodes[index])
		return false;
	cJSON_SetNumberHelper(reference, nodes[index] - 1);
	return true;
}

uint32_t rift_copy_skin(RiftCopier *copier, uint32_t skin, const uint32_t *nodes)
{
	RiftGltfItem item = rift_copy_open(copier, RIFT_GLTF_SKINS, skin);
	for (cJSON *joint = rift_json_elements(rift_json_get(item.json, "joints")); joint; joint = joint->next)
		if (!renumber_node(&item, joint, nodes))
			rift_item_fault(&item, "its joint nodes[%d] is not in the scene", joint->valueint);
	if (!renumber_node(&item, rift_json_get(item.json, "skeleton"), nodes))
		rift_json_remove(item.json, "skeleton");
	rift_copy_accessor(copier, &item, rift_json_get(item.json, "inverseBindMatrices"), 0);
	return rift_copy_finish(copier, &item);
}

/* False if what a KHR_animation_pointer points at is not in the layout. */
static bool renumber_pointer(RiftCopier *copier, cJSON *extension, const uint32_t *nodes)
{
	uint32_t index;
	RiftStr rest;
	RiftGltfKind kind = rift_gltf_follow_pointer(copier->gltf, rift_json_text(extension, "pointer"), &index, &rest);
	if (kind == RIFT_GLTF_KINDS)
		return true;
	uint32_t copy = kind == RIFT_GLTF_NODES       ? nodes[index]
	                : kind == RIFT_GLTF_MATERIALS ? 1 + copier->gltf->materials[index]
	                                              : *copy_slot(copier, &copier->copies[kind], kind, index);
	RiftArena *arena = &copier->layout->arena;
	RiftBuffer quoted = {.arena = arena};
	rift_append_json_string(&quoted, rift_format(arena, "%s/%s/%u%.*s",
	                                             kind == RIFT_GLTF_LIGHTS ? "/extensions/KHR_lights_punctual" : "",
	                                             rift_gltf_kind_name(kind), copy - 1, RIFT_STR_ARG(rest)));
	rift_json_set_text(extension, "pointer", rift_buffer_text(&quoted), arena);
	return copy != 0;
}

void rift_copy_animation(RiftCopier *copier, uint32_t animation, const uint32_t *nodes)
{
	RiftGltfItem item = rift_copy_open(copier, RIFT_GLTF_ANIMATIONS, animation);
	cJSON *channels = rift_json_get(item.json, "channels");
	for (cJSON *channel = rift_json_elements(channels), *next; channel; channel = next)
	{
		next = channel->next;
		const cJSON *target = rift_json_get(channel, "target");
		cJSON *node = rift_json_get(target, "node"), *pointer = rift_json_extension(target, "KHR_animation_pointer");
		if (node ? !renumber_node(&item, node, nodes) : pointer && !renumber_pointer(copier, pointer, nodes))
			cJSON_Delete(cJSON_DetachItemViaPointer(channels, channel));
	}
	/* All that it moved is in another scene. */
	if (!rift_json_elements(channels))
	{
		copier->layout->has_failed |= !rift_item_close(&item);
		return;
	}
	for (cJSON *sampler = rift_json_elements(rift_json_get(item.json, "samplers")); sampler; sampler = sampler->next)
	{
		rift_copy_accessor(copier, &item, rift_json_get(sampler, "input"), 0);
		rift_copy_accessor(copier, &item, rift_json_get(sampler, "output"), 0);
	}
	rift_copy_finish(copier, &item);
}
