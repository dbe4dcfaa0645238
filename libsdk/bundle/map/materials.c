/* A map's materials, textures and images. What the scene keeps only as glTF's JSON is read here. */
#include "bundle/map/draft.h"

#include "scene/gltf.h"
#include "scene/json.h"

static float number(const cJSON *value, float otherwise)
{
	return cJSON_IsNumber(value) ? rift_stored_float(value->valuedouble) : otherwise;
}

static uint32_t whole_below(const cJSON *value, size_t limit, uint32_t otherwise)
{
	bool fits = cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble < (double)limit;
	return fits ? (uint32_t)value->valuedouble : otherwise;
}

static RiftMapTextureUse read_use(const RiftScene *scene, const cJSON *use)
{
	const cJSON *transform = rift_json_extension(use, "KHR_texture_transform");
	const cJSON *offset = rift_json_get(transform, "offset"), *scale = rift_json_get(transform, "scale");
	size_t uv_sets = RIFT_MAP_COLOUR - RIFT_MAP_UV;
	return (RiftMapTextureUse){
	    .texture = whole_below(rift_json_get(use, "index"), scene->textures.count, RIFT_MAP_NONE),
	    .uv_set = whole_below(rift_json_get(transform, "texCoord"), uv_sets,
	                          whole_below(rift_json_get(use, "texCoord"), uv_sets, 0)),
	    .offset = {number(cJSON_GetArrayItem(offset, 0), 0), number(cJSON_GetArrayItem(offset, 1), 0)},
	    .scale = {number(cJSON_GetArrayItem(scale, 0), 1), number(cJSON_GetArrayItem(scale, 1), 1)},
	    .rotation = number(rift_json_get(transform, "rotation"), 0),
	    .strength = number(rift_json_get(use, "scale"), number(rift_json_get(use, "strength"), 1))};
}

static void read_details(const RiftScene *scene, RiftStr text, RiftMapMaterialRecord *record)
{
	cJSON *json = rift_json_parse(text, NULL);
	const cJSON *surface = rift_json_get(json, "pbrMetallicRoughness");
	const cJSON *glossy = rift_json_extension(json, "KHR_materials_pbrSpecularGlossiness");
	const cJSON *uses[RIFT_MAP_TEXTURE_SLOT_COUNT] = {
	    [RIFT_MAP_BASE_COLOUR_TEXTURE] =
	        glossy ? rift_json_get(glossy, "diffuseTexture") : rift_json_get(surface, "baseColorTexture"),
	    [RIFT_MAP_METALLIC_ROUGHNESS_TEXTURE] = rift_json_get(surface, "metallicRoughnessTexture"),
	    [RIFT_MAP_NORMAL_TEXTURE] = rift_json_get(json, "normalTexture"),
	    [RIFT_MAP_OCCLUSION_TEXTURE] = rift_json_get(json, "occlusionTexture"),
	    [RIFT_MAP_EMISSIVE_TEXTURE] = rift_json_get(json, "emissiveTexture")};
	for (size_t slot = 0; slot < RIFT_COUNT(uses); slot++)
		record->textures[slot] = read_use(scene, uses[slot]);
	record->flags |= rift_json_extension(json, "KHR_materials_unlit") ? RIFT_MAP_UNLIT : 0;
	cJSON_Delete(json);
}

static RiftMapMaterialRecord material_record(RiftMapDraft *draft, const RiftSceneMaterial *material)
{
	static const RiftMapAlphaMode modes[] = {[RIFT_ALPHA_OPAQUE] = RIFT_MAP_OPAQUE,
	                                         [RIFT_ALPHA_MASK] = RIFT_MAP_MASKED,
	                                         [RIFT_ALPHA_BLEND] = RIFT_MAP_BLENDED};
	RiftMapMaterialRecord record = {.alpha_mode = modes[material->alpha_mode],
	                                .flags = material->is_double_sided ? RIFT_MAP_DOUBLE_SIDED : 0,
	                                .metallic = rift_stored_float(material->metallic),
	                                .roughness = rift_stored_float(material->roughness),
	                                .alpha_cutoff = rift_stored_float(material->alpha_cutoff)};
	record.name_at = rift_add_text(&draft->texts, material->name);
	record.json_at = rift_add_text(&draft->texts, material->json);
	for (size_t i = 0; i < RIFT_COUNT(record.base_colour); i++)
		record.base_colour[i] = rift_stored_float(material->base_colour[i]);
	for (size_t i = 0; i < RIFT_COUNT(record.emissive); i++)
		record.emissive[i] = rift_stored_float(material->emissive[i]);
	read_details(draft->bake->scene, material->json, &record);
	return record;
}

static RiftMapTexture texture_record(const RiftScene *scene, RiftStr text)
{
	cJSON *json = rift_json_parse(text, NULL);
	uint32_t sampler_number = whole_below(rift_json_get(json, "sampler"), scene->samplers.count, RIFT_MAP_NONE);
	cJSON *sampler =
	    sampler_number == RIFT_MAP_NONE ? NULL : rift_json_parse(scene->samplers.items[sampler_number], NULL);
	RiftMapTexture texture = {.image = whole_below(rift_gltf_texture_source(json), scene->images.count, RIFT_MAP_NONE),
	                          .wrap_s = whole_below(rift_json_get(sampler, "wrapS"), UINT16_MAX, RIFT_GLTF_REPEAT),
	                          .wrap_t = whole_below(rift_json_get(sampler, "wrapT"), UINT16_MAX, RIFT_GLTF_REPEAT),
	                          .min_filter = whole_below(rift_json_get(sampler, "minFilter"), UINT16_MAX, 0),
	                          .mag_filter = whole_below(rift_json_get(sampler, "magFilter"), UINT16_MAX, 0)};
	cJSON_Delete(sampler);
	cJSON_Delete(json);
	return texture;
}

static void write_images(RiftMapDraft *draft, const RiftScene *scene)
{
	RiftMapImageRecord *records = RIFT_NEW(&draft->arena, RiftMapImageRecord, scene->images.count);
	for (size_t i = 0; i < scene->images.count; i++)
	{
		const RiftSceneImage *image = &scene->images.items[i];
		records[i].bytes = rift_draft_array(draft, image->bytes.data, image->bytes.size, 1);
		records[i].name_at = rift_add_text(&draft->texts, image->name);
		records[i].mime_type_at = rift_add_text(&draft->texts, rift_str(image->mime_type));
	}
	draft->header.images = rift_draft_array(draft, records, scene->images.count, sizeof *records);
}

void rift_write_materials(RiftMapDraft *draft)
{
	const RiftScene *scene = draft->bake->scene;
	write_images(draft, scene);
	RiftMapTexture *textures = RIFT_NEW(&draft->arena, RiftMapTexture, scene->textures.count);
	for (size_t i = 0; i < scene->textures.count; i++)
		textures[i] = texture_record(scene, scene->textures.items[i]);
	draft->header.textures = rift_draft_array(draft, textures, scene->textures.count, sizeof *textures);
	RiftMapMaterialRecord *materials = RIFT_NEW(&draft->arena, RiftMapMaterialRecord, scene->materials.count);
	for (size_t i = 0; i < scene->materials.count; i++)
		materials[i] = material_record(draft, &scene->materials.items[i]);
	draft->header.materials = rift_draft_array(draft, materials, scene->materials.count, sizeof *materials);
}
