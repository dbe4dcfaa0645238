/* Samplers, textures and materials. Those of equal content count as one, whatever their names and spelling. */
#include "scene/reader.h"

static const RiftSceneMaterial default_material = {
    .base_colour = {1, 1, 1, 1},
    .metallic = 1,
    .roughness = 1,
    .alpha_cutoff = 0.5f,
    .base_texture = {.image = RIFT_NO_INDEX, .wrap_s = RIFT_GLTF_REPEAT, .wrap_t = RIFT_GLTF_REPEAT, .scale = {1, 1}},
};

const RiftSceneMaterial *rift_scene_material(const RiftScene *scene, uint32_t material)
{
	return material == RIFT_NO_INDEX ? &default_material : &scene->materials.items[material];
}

static bool has_key(const cJSON *value, const char *key)
{
	return value->string && strcmp(value->string, key) == 0;
}

/* Whether a member, as append_content writes it, says only what glTF assumes when it is left out. */
static bool is_default(const cJSON *object, RiftStr member)
{
	static const char *const defaults[] = {"pbrMetallicRoughness:{}",
	                                       "baseColorFactor:[1,1,1,1,]",
	                                       "metallicFactor:1",
	                                       "roughnessFactor:1",
	                                       "emissiveFactor:[0,0,0,]",
	                                       "alphaMode:\"OPAQUE\"",
	                                       "alphaCutoff:0.5",
	                                       "doubleSided:false",
	                                       "scale:1",
	                                       "strength:1",
	                                       "offset:[0,0,]",
	                                       "rotation:0",
	                                       "scale:[1,1,]",
	                                       "wrapS:10497",
	                                       "wrapT:10497",
	                                       "extensions:{}",
	                                       "extras:{}",
	                                       "KHR_texture_transform:{}"};
	for (size_t i = 0; i < RIFT_COUNT(defaults); i++)
		if (rift_str_is(member, defaults[i]))
			return true;
	/* In a transform, a set of 0 overrides the texture's own. */
	return rift_str_is(member, "texCoord:0") && !has_key(object, "KHR_texture_transform");
}

static void append_content(RiftBuffer *out, const cJSON *value, bool is_top);

static void append_members(RiftBuffer *out, const cJSON *object, bool is_top)
{
	RiftStrList members = {0};
	for (const cJSON *value = object->child; value; value = value->next)
	{
		RiftBuffer member = {.arena = out->arena};
		rift_append_format(&member, "%s:", value->string);
		append_content(&member, value, false);
		if (!(is_top && has_key(value, "name")) && !is_default(object, rift_buffer_text(&member)))
			RIFT_PUSH(out->arena, &members, rift_buffer_text(&member));
	}
	rift_str_sort(members.items, members.count);
	for (size_t i = 0; i < members.count; i++)
		rift_append_format(out, "%s,", members.items[i].data);
}

/* Text that is the same for equal content: no name, no defaults, members in order, and numbers as floats. */
static void append_content(RiftBuffer *out, const cJSON *value, bool is_top)
{
	if (cJSON_IsObject(value))
	{
		rift_append_char(out, '{');
		append_members(out, value, is_top);
		rift_append_char(out, '}');
	}
	else if (cJSON_IsArray(value))
	{
		rift_append_char(out, '[');
		for (const cJSON *element = value->child; element; element = element->next)
		{
			append_content(out, element, false);
			rift_append_char(out, ',');
		}
		rift_append_char(out, ']');
	}
	else if (cJSON_IsNumber(value) && fabs(value->valuedouble) < 1e6)
		rift_append_format(out, "%.9g", (double)(float)value->valuedouble);
	else
		rift_json_print(out, value);
}

static RiftStr content_of(RiftSceneReader *reader, RiftGltfItem *item)
{
	RiftArena scratch = {0};
	RiftBuffer content = {.arena = &scratch};
	if (rift_json_members(rift_json_get(item->json, "extras")))
		rift_item_keep_extras(item, &scratch);
	append_content(&content, item->json, true);
	/* An animation may change one of two materials that start out equal. */
	if (item->kind == RIFT_GLTF_MATERIALS && rift_gltf_uses(item->gltf, "KHR_animation_pointer"))
		rift_append_format(&content, "%u %u", item->gltf->number, item->index);
	RiftStr kept = rift_str_copy(&reader->scratch, rift_buffer_text(&content));
	rift_arena_free(&scratch);
	return kept;
}

static RiftStr print(const cJSON *json, RiftArena *arena)
{
	RiftBuffer text = {.arena = arena};
	rift_json_print(&text, json);
	return rift_buffer_text(&text);
}

static uint32_t add_once(RiftSceneReader *reader, RiftTable *known, RiftStrList *list, RiftStr content,
                         const cJSON *json)
{
	size_t index = rift_table_add(&reader->scratch, known, content, list->count);
	if (index == list->count)
		RIFT_PUSH(&reader->scene->arena, list, print(json, &reader->scene->arena));
	return (uint32_t)index;
}

static void read_sampler(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	(void)arena;
	RiftStr content = content_of(reader, item);
	gltf->samplers[item->index] =
	    rift_str_is(content, "{}") ? RIFT_NO_INDEX
	                               : add_once(reader, &reader->samplers, &reader->scene->samplers, content, item->json);
}

/* From the file's index to the scene's. */
static void renumber(RiftGltfItem *item, cJSON *object, const char *key, RiftGltfKind kind, const uint32_t *indices)
{
	uint32_t index = rift_item_index(item, rift_json_get(object, key), kind);
	if (index != RIFT_NO_INDEX && indices[index] != RIFT_NO_INDEX)
		rift_json_set_number(object, key, indices[index]);
	else
		rift_json_remove(object, key);
}

static cJSON *object_in(cJSON *parent, const char *key)
{
	if (cJSON_IsObject(rift_json_get(parent, key)))
		return rift_json_get(parent, key);
	rift_json_remove(parent, key);
	cJSON *object = cJSON_AddObjectToObject(parent, key);
	if (!object)
		rift_out_of_memory();
	return object;
}

/* A texture's own `source` may only be a PNG or JPEG, but MTL files and careless exporters name others there. */
static void move_source_to_extension(const RiftScene *scene, RiftGltf *gltf, cJSON *texture, RiftArena *arena)
{
	const cJSON *source = rift_json_get(texture, "source");
	const char *extension = source ? scene->images.items[source->valueint].extension : NULL;
	if (!extension)
		return;
	rift_json_set_number(object_in(object_in(texture, "extensions"), extension), "source", source->valueint);
	rift_json_remove(texture, "source");
	/* It is not made a required one, so that a viewer without it still shows the rest of the map. */
	if (!rift_gltf_uses(gltf, extension))
		RIFT_PUSH(arena, &gltf->extensions_used, rift_str(extension));
}

static void read_texture(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	renumber(item, item->json, "sampler", RIFT_GLTF_SAMPLERS, gltf->samplers);
	renumber(item, item->json, "source", RIFT_GLTF_IMAGES, gltf->images);
	for (cJSON *format = rift_json_members(rift_json_get(item->json, "extensions")); format; format = format->next)
		renumber(item, format, "source", RIFT_GLTF_IMAGES, gltf->images);
	move_source_to_extension(reader->scene, gltf, item->json, arena);
	gltf->textures[item->index] =
	    add_once(reader, &reader->textures, &reader->scene->textures, content_of(reader, item), item->json);
}

/* Every extension names its textures as the core does: an object called `...Texture`, with an `index`. */
static void renumber_textures(RiftGltfItem *item, cJSON *object, RiftSceneMaterial *material)
{
	for (cJSON *value = object->child; value; value = value->next)
	{
		RiftStr key = rift_str(value->string);
		if (rift_str_ends_with_nocase(key, RIFT_STR("normalTexture")) || has_key(value, "KHR_materials_anisotropy"))
			material->uses_tangents = true;
		if (rift_str_ends_with(key, RIFT_STR("Texture")))
			renumber(item, value, "index", RIFT_GLTF_TEXTURES, item->gltf->textures);
		else if (!has_key(value, "extras"))
			renumber_textures(item, value, material);
	}
}

static uint32_t small_number(RiftGltfItem *item, const cJSON *object, const char *key, uint32_t fallback)
{
	return (uint32_t)rift_item_size(item, rift_json_get(object, key), fallback);
}

static float float_member(RiftGltfItem *item, const cJSON *object, const char *key, float fallback)
{
	return (float)rift_item_number(item, rift_json_get(object, key), fallback);
}

static cJSON *parse_listed(const RiftStrList *list, uint32_t index)
{
	return index < list->count ? rift_json_parse(list->items[index], NULL) : NULL;
}

static void read_texture_use(const RiftScene *scene, RiftGltfItem *item, const cJSON *json, RiftTextureUse *use)
{
	const cJSON *transform = rift_json_extension(json, "KHR_texture_transform");
	cJSON *texture = parse_listed(&scene->textures, small_number(item, json, "index", RIFT_NO_INDEX));
	cJSON *sampler = parse_listed(&scene->samplers, small_number(item, texture, "sampler", RIFT_NO_INDEX));
	use->image = (uint32_t)rift_item_size(item, rift_gltf_texture_source(texture), RIFT_NO_INDEX);
	use->uv_set = small_number(item, transform, "texCoord", small_number(item, json, "texCoord", 0));
	if (use->uv_set >= RIFT_COLOUR - RIFT_TEXCOORD)
		rift_item_report(item, RIFT_DIAG_OVER_LIMIT, "it uses a UV set past the first %d", RIFT_COLOUR - RIFT_TEXCOORD);
	use->wrap_s = small_number(item, sampler, "wrapS", use->wrap_s);
	use->wrap_t = small_number(item, sampler, "wrapT", use->wrap_t);
	use->mag_filter = small_number(item, sampler, "magFilter", 0);
	use->rotation = float_member(item, transform, "rotation", 0);
	rift_item_floats(item, rift_json_get(transform, "scale"), use->scale, 2);
	rift_item_floats(item, rift_json_get(transform, "offset"), use->offset, 2);
	cJSON_Delete(texture);
	cJSON_Delete(sampler);
}

static void read_look(const RiftScene *scene, RiftGltfItem *item, RiftSceneMaterial *material)
{
	const cJSON *json = item->json, *pbr = rift_json_get(json, "pbrMetallicRoughness");
	const cJSON *glossy = rift_json_extension(json, "KHR_materials_pbrSpecularGlossiness");
	const cJSON *colour = glossy ? rift_json_get(glossy, "diffuseFactor") : rift_json_get(pbr, "baseColorFactor");
	const cJSON *texture = glossy ? rift_json_get(glossy, "diffuseTexture") : rift_json_get(pbr, "baseColorTexture");
	rift_item_floats(item, colour, material->base_colour, 4);
	rift_item_floats(item, rift_json_get(json, "emissiveFactor"), material->emissive, 3);
	read_texture_use(scene, item, texture, &material->base_texture);
	/* A diffuse colour is that of something other than metal. */
	material->metallic = glossy ? 0 : float_member(item, pbr, "metallicFactor", material->metallic);
	material->roughness = glossy ? 1 - float_member(item, glossy, "glossinessFactor", 1)
	                             : float_member(item, pbr, "roughnessFactor", material->roughness);
	material->alpha_cutoff = float_member(item, json, "alphaCutoff", material->alpha_cutoff);
	RiftStr mode = rift_json_text(json, "alphaMode");
	material->alpha_mode = rift_str_is(mode, "BLEND")  ? RIFT_ALPHA_BLEND
	                       : rift_str_is(mode, "MASK") ? RIFT_ALPHA_MASK
	                                                   : RIFT_ALPHA_OPAQUE;
	const cJSON *transmission = rift_json_extension(json, "KHR_materials_transmission");
	material->is_transparent =
	    material->alpha_mode == RIFT_ALPHA_BLEND || float_member(item, transmission, "transmissionFactor", 0) > 0;
	material->has_thickness =
	    float_member(item, rift_json_extension(json, "KHR_materials_volume"), "thicknessFactor", 0) > 0;
	material->is_double_sided = cJSON_IsTrue(rift_json_get(json, "doubleSided"));
}

static void read_material(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	RiftScene *scene = reader->scene;
	RiftSceneMaterial material = default_material;
	if (rift_json_extension(item->json, "MSFT_lod"))
		rift_item_report(item, RIFT_DIAG_NOT_BAKED, "its MSFT_lod versions are not used: both layers get this one");
	rift_json_remove_extension(item->json, "MSFT_lod");
	renumber_textures(item, item->json, &material);
	size_t index =
	    rift_table_add(&reader->scratch, &reader->materials, content_of(reader, item), scene->materials.count);
	gltf->materials[item->index] = (uint32_t)index;
	if (index < scene->materials.count)
		return;
	material.name = rift_str_copy(arena, rift_json_text(item->json, "name"));
	material.json = print(item->json, arena);
	read_look(scene, item, &material);
	RIFT_PUSH(arena, &scene->materials, material);
}

bool rift_gltf_read_materials(RiftSceneReader *reader, RiftGltf *gltf)
{
	RiftArena *arena = &reader->scene->arena;
	gltf->samplers = RIFT_NEW(arena, uint32_t, gltf->elements[RIFT_GLTF_SAMPLERS].count);
	gltf->textures = RIFT_NEW(arena, uint32_t, gltf->elements[RIFT_GLTF_TEXTURES].count);
	gltf->materials = RIFT_NEW(arena, uint32_t, gltf->elements[RIFT_GLTF_MATERIALS].count);
	return rift_gltf_read_each(reader, gltf, RIFT_GLTF_SAMPLERS, read_sampler) &&
	       rift_gltf_read_each(reader, gltf, RIFT_GLTF_TEXTURES, read_texture) &&
	       rift_gltf_read_each(reader, gltf, RIFT_GLTF_MATERIALS, read_material);
}
