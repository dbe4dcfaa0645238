/* Meshes: what each refers to, when the file is read, and their triangles, when they are asked for. */
#include "scene/reader.h"

const char *rift_attribute_name(RiftAttribute attribute)
{
	static const char *const names[RIFT_ATTRIBUTE_COUNT] = {
	    "POSITION",   "NORMAL",     "TANGENT",    "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3",
	    "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7", "COLOR_0",    "COLOR_1"};
	return names[attribute];
}

static RiftAttribute find_attribute(const char *name)
{
	RiftAttribute attribute = 0;
	while (attribute < RIFT_ATTRIBUTE_COUNT && strcmp(name, rift_attribute_name(attribute)) != 0)
		attribute++;
	return attribute;
}

static void check_accessors(RiftGltfItem *item, const RiftGltfPrimitive *primitive)
{
	const RiftAccessor *accessors = item->gltf->accessors,
	                   *positions = &accessors[primitive->attributes[RIFT_POSITION]];
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
	{
		if (primitive->attributes[attribute] == RIFT_NO_INDEX)
			continue;
		const RiftAccessor *values = &accessors[primitive->attributes[attribute]];
		if (values->width != rift_attribute_width(attribute) && !(attribute >= RIFT_COLOUR && values->width == 3))
			rift_item_fault(item, "%s has %d components", rift_attribute_name(attribute), values->width);
		if (values->count != positions->count)
			rift_item_fault(item, "%s has %u values for %u vertices", rift_attribute_name(attribute), values->count,
			                positions->count);
	}
	if (primitive->indices == RIFT_NO_INDEX)
		return;
	unsigned type = accessors[primitive->indices].component_type;
	if (accessors[primitive->indices].width != 1 ||
	    (type != RIFT_GLTF_UINT8 && type != RIFT_GLTF_UINT16 && type != RIFT_GLTF_UINT32))
		rift_item_fault(item, "its indices are not unsigned whole numbers");
}

static RiftGltfPrimitive read_primitive(RiftGltfItem *item, const cJSON *json, RiftSceneMesh *mesh, RiftArena *arena)
{
	RiftGltfPrimitive primitive;
	memset(primitive.attributes, UINT8_MAX, sizeof primitive.attributes);
	for (const cJSON *value = rift_json_members(rift_item_require(item, json, "attributes")); value;
	     value = value->next)
	{
		RiftAttribute attribute = find_attribute(value->string);
		uint32_t accessor = rift_item_index(item, value, RIFT_GLTF_ACCESSORS);
		if (attribute < RIFT_ATTRIBUTE_COUNT)
			primitive.attributes[attribute] = accessor;
		else
			mesh->unmergeable = rift_format(arena, "the attribute %s", value->string);
	}
	/* Without normals, glTF has tangents ignored. */
	if (primitive.attributes[RIFT_NORMAL] == RIFT_NO_INDEX)
		primitive.attributes[RIFT_TANGENT] = RIFT_NO_INDEX;
	if (rift_json_extension(json, "KHR_materials_variants"))
		mesh->unmergeable = RIFT_STR("material variants");
	uint32_t material = rift_item_index(item, rift_json_get(json, "material"), RIFT_GLTF_MATERIALS);
	uint64_t mode = rift_item_size(item, rift_json_get(json, "mode"), RIFT_GLTF_TRIANGLES);
	if (mode > RIFT_GLTF_FAN)
		rift_item_fault(item, "a primitive's `mode` is none of glTF's");
	primitive.mode = (uint32_t)mode;
	primitive.material = material == RIFT_NO_INDEX ? material : item->gltf->materials[material];
	primitive.indices = rift_item_index(item, rift_json_get(json, "indices"), RIFT_GLTF_ACCESSORS);
	mesh->has_morph_targets |= rift_json_get(json, "targets") != NULL;
	return primitive;
}

static void read_mesh(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	RiftSceneMesh *mesh = &reader->scene->meshes.items[gltf->first_mesh + item->index];
	*mesh = (RiftSceneMesh){rift_str_copy(arena, rift_json_text(item->json, "name")), gltf, .index = item->index};
	const cJSON *primitives = rift_item_require(item, item->json, "primitives");
	for (const cJSON *json = rift_json_elements(primitives); json; json = json->next)
	{
		RiftGltfPrimitive primitive = read_primitive(item, json, mesh, arena);
		if (primitive.attributes[RIFT_POSITION] == RIFT_NO_INDEX)
			continue;
		check_accessors(item, &primitive);
		mesh->has_lines_or_points |= primitive.mode < RIFT_GLTF_TRIANGLES;
		mesh->has_triangles |= primitive.mode >= RIFT_GLTF_TRIANGLES;
		mesh->has_thickness |= rift_scene_material(reader->scene, primitive.material)->has_thickness;
		RIFT_PUSH(arena, &gltf->meshes[item->index].primitives, primitive);
	}
}

bool rift_gltf_read_meshes(RiftSceneReader *reader, RiftGltf *gltf)
{
	RiftScene *scene = reader->scene;
	size_t count = gltf->elements[RIFT_GLTF_MESHES].count;
	gltf->meshes = RIFT_NEW(&scene->arena, RiftGltfMesh, count);
	gltf->first_mesh = (uint32_t)scene->meshes.count;
	RIFT_RESERVE(&scene->arena, &scene->meshes, count);
	scene->meshes.count += count;
	return rift_gltf_read_all(reader, gltf, RIFT_GLTF_MESHES, read_mesh);
}

static void triangulate(RiftPrimitive *primitive, uint32_t mode, RiftArena *arena)
{
	if (mode == RIFT_GLTF_TRIANGLES || primitive->index_count < 3)
	{
		primitive->index_count -= primitive->index_count % 3;
		return;
	}
	size_t count = primitive->index_count - 2;
	const uint32_t *in = primitive->indices;
	uint32_t *out = RIFT_NEW_RAW(arena, uint32_t, 3 * count);
	for (size_t i = 0; i < count; i++)
	{
		bool is_turned = mode == RIFT_GLTF_STRIP && i % 2;
		out[3 * i] = in[mode == RIFT_GLTF_FAN ? 0 : i];
		out[3 * i + 1] = in[i + 1 + is_turned];
		out[3 * i + 2] = in[i + 2 - is_turned];
	}
	primitive->indices = out;
	primitive->index_count = 3 * count;
}

static const char *quoted_name(const RiftSceneMesh *mesh, RiftArena *arena)
{
	return mesh->name.size ? rift_format(arena, " `%s`", mesh->name.data).data : "";
}

static bool decode_indices(const RiftSceneMesh *mesh, uint32_t accessor, RiftPrimitive *primitive, RiftArena *arena,
                           RiftTask *task)
{
	const RiftGltf *gltf = mesh->gltf;
	size_t count = accessor == RIFT_NO_INDEX ? primitive->vertex_count : gltf->accessors[accessor].count;
	uint32_t *indices = RIFT_NEW_RAW(arena, uint32_t, count), largest = 0;
	primitive->indices = indices;
	primitive->index_count = count;
	if (accessor == RIFT_NO_INDEX)
	{
		for (uint32_t i = 0; i < count; i++)
			indices[i] = i;
		return true;
	}
	rift_accessor_indices(&gltf->accessors[accessor], indices);
	for (size_t i = 0; i < count; i++)
		largest = RIFT_MAX(largest, indices[i]);
	if (!count || largest < primitive->vertex_count)
		return true;
	rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place(gltf, RIFT_GLTF_ACCESSORS, accessor),
	            "meshes[%u]%s: index %u in accessors[%u] is out of range, as the primitive has %zu vertices",
	            mesh->index, quoted_name(mesh, arena), largest, accessor, primitive->vertex_count);
	return false;
}

static bool decode_attributes(const RiftSceneMesh *mesh, const RiftGltfPrimitive *stored, RiftPrimitive *primitive,
                              RiftArena *arena, RiftTask *task)
{
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
	{
		uint32_t accessor = stored->attributes[attribute];
		if (accessor == RIFT_NO_INDEX)
			continue;
		size_t width = rift_attribute_width(attribute);
		primitive->attributes[attribute] = RIFT_NEW_RAW(arena, float, (primitive->vertex_count * width));
		if (rift_accessor_floats(&mesh->gltf->accessors[accessor], width, primitive->attributes[attribute]))
			continue;
		rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place(mesh->gltf, RIFT_GLTF_ACCESSORS, accessor),
		            "meshes[%u]%s: a %s value in accessors[%u] is NaN or infinite", mesh->index,
		            quoted_name(mesh, arena), rift_attribute_name(attribute), accessor);
		return false;
	}
	return true;
}

bool rift_scene_read_mesh(const RiftScene *scene, uint32_t mesh, RiftArena *arena, RiftPrimitives *primitives,
                          RiftTask *task)
{
	const RiftSceneMesh *source = &scene->meshes.items[mesh];
	const RiftGltfMesh *stored_mesh = &source->gltf->meshes[source->index];
	for (size_t i = 0; i < stored_mesh->primitives.count; i++)
	{
		const RiftGltfPrimitive *stored = &stored_mesh->primitives.items[i];
		RiftPrimitive primitive = {.material = stored->material,
		                           .vertex_count = source->gltf->accessors[stored->attributes[RIFT_POSITION]].count};
		if (!decode_attributes(source, stored, &primitive, arena, task) ||
		    !decode_indices(source, stored->indices, &primitive, arena, task))
			return false;
		/* Lines and points are decoded only so that a fault in them is not handed on. */
		if (stored->mode < RIFT_GLTF_TRIANGLES)
			continue;
		triangulate(&primitive, stored->mode, arena);
		RIFT_PUSH(arena, primitives, primitive);
	}
	return true;
}
