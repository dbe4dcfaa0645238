/* Materials, textures, images and the nodes that passed through. The first shard holds them all. */
#include "runtime/map/map.h"

#include <string.h>

static const void *find_record(const RiftMap *map, const char *what, RiftMapArray table, uint32_t number, size_t size,
                               RiftError *error)
{
	if (!rift_map_has(what, number, table.count, error))
		return NULL;
	return rift_section_range(map->shards->section, table.at + (uint64_t)number * size, 1, size, size % 8 ? 4 : 8,
	                          error);
}

static bool has_texts(const RiftMap *map, uint32_t first_at, uint32_t second_at)
{
	return first_at < map->shards->header->texts.count && second_at < map->shards->header->texts.count;
}

static bool is_none_or_below(uint32_t number, uint64_t count)
{
	return number == RIFT_MAP_NONE || number < count;
}

static bool material_is_sound(const RiftMap *map, const RiftMapMaterialRecord *record)
{
	for (const RiftMapTextureUse *use = record->textures; use < record->textures + RIFT_MAP_TEXTURE_SLOT_COUNT; use++)
	{
		float numbers[] = {use->offset[0], use->offset[1], use->scale[0], use->scale[1], use->rotation, use->strength};
		if (!is_none_or_below(use->texture, map->shards->header->textures.count) ||
		    use->uv_set >= RIFT_MAP_COLOUR - RIFT_MAP_UV || !rift_map_floats_are_sound(numbers, 6))
			return false;
	}
	return has_texts(map, record->name_at, record->json_at) && record->alpha_mode <= RIFT_MAP_BLENDED &&
	       rift_map_floats_are_sound(record->base_colour, 4) && rift_map_floats_are_sound(record->emissive, 3) &&
	       rift_map_floats_are_sound((const float[]){record->metallic, record->roughness, record->alpha_cutoff}, 3);
}

bool rift_map_material(const RiftMap *map, uint32_t material, RiftMapMaterial *result, RiftError *error)
{
	const RiftMapMaterialRecord *record =
	    find_record(map, "material", map->shards->header->materials, material, sizeof *record, error);
	if (!record)
		return false;
	if (!material_is_sound(map, record))
		return rift_shard_damaged(map->shards, "a map's material is wrong", error);
	*result = (RiftMapMaterial){.name = map->shards->texts + record->name_at,
	                            .metallic = record->metallic,
	                            .roughness = record->roughness,
	                            .alpha_mode = (RiftMapAlphaMode)record->alpha_mode,
	                            .alpha_cutoff = record->alpha_cutoff,
	                            .is_double_sided = record->flags & RIFT_MAP_DOUBLE_SIDED,
	                            .is_unlit = record->flags & RIFT_MAP_UNLIT,
	                            .json = map->shards->texts + record->json_at};
	memcpy(result->base_colour, record->base_colour, sizeof result->base_colour);
	memcpy(result->emissive, record->emissive, sizeof result->emissive);
	memcpy(result->textures, record->textures, sizeof result->textures);
	return true;
}

bool rift_map_texture(const RiftMap *map, uint32_t texture, RiftMapTexture *result, RiftError *error)
{
	const RiftMapTexture *record =
	    find_record(map, "texture", map->shards->header->textures, texture, sizeof *record, error);
	if (!record)
		return false;
	if (!is_none_or_below(record->image, map->shards->header->images.count))
		return rift_shard_damaged(map->shards, "a map's texture is wrong", error);
	*result = *record;
	return true;
}

static bool find_bytes(const RiftMap *map, RiftMapArray array, const void **bytes, size_t *size, RiftError *error)
{
	*bytes = RIFT_SECTION_ARRAY(map->shards->section, char, array.at, array.count, error);
	*size = *bytes ? (size_t)array.count : 0;
	return *bytes != NULL;
}

bool rift_map_image(const RiftMap *map, uint32_t image, RiftMapImage *result, RiftError *error)
{
	const RiftMapImageRecord *record =
	    find_record(map, "image", map->shards->header->images, image, sizeof *record, error);
	if (!record)
		return false;
	if (!has_texts(map, record->name_at, record->mime_type_at))
		return rift_shard_damaged(map->shards, "a map's image is wrong", error);
	result->name = map->shards->texts + record->name_at;
	result->mime_type = map->shards->texts + record->mime_type_at;
	return find_bytes(map, record->bytes, &result->bytes, &result->size, error);
}

static bool attachments_are_sound(const RiftMapLight *light, const RiftMapCamera *camera)
{
	float numbers[] = {light->intensity,        light->range,   light->inner_cone_angle, light->outer_cone_angle,
	                   camera->y_fov,           camera->z_near, camera->aspect_ratio,    camera->x_magnification,
	                   camera->y_magnification, camera->z_far};
	return (uint32_t)light->kind <= RIFT_MAP_SPOT_LIGHT && (uint32_t)camera->kind <= RIFT_MAP_ORTHOGRAPHIC_CAMERA &&
	       rift_map_floats_are_sound(light->colour, 3) &&
	       rift_map_floats_are_sound(numbers, sizeof numbers / sizeof *numbers);
}

static bool node_is_sound(const RiftMap *map, const RiftMapNodeRecord *record, uint32_t number)
{
	for (size_t column = 0; column < 4; column++)
		if (!rift_map_doubles_are_sound(record->columns[column], 3))
			return false;
	return has_texts(map, record->name_at, record->extras_at) && is_none_or_below(record->parent, number) &&
	       (uint64_t)record->first_model + record->model_count <= map->shards->header->models.count &&
	       attachments_are_sound(&record->light, &record->camera);
}

bool rift_map_node(const RiftMap *map, uint32_t node, RiftMapNode *result, RiftError *error)
{
	const RiftMapNodeRecord *record = find_record(map, "node", map->shards->header->nodes, node, sizeof *record, error);
	if (!record)
		return false;
	if (!node_is_sound(map, record, node))
		return rift_shard_damaged(map->shards, "a map's node is wrong", error);
	*result = (RiftMapNode){.name = map->shards->texts + record->name_at,
	                        .extras = map->shards->texts + record->extras_at,
	                        .parent = record->parent,
	                        .matrix[15] = 1,
	                        .first_model = record->first_model,
	                        .model_count = record->model_count,
	                        .light = record->light,
	                        .camera = record->camera};
	for (size_t column = 0; column < 4; column++)
		memcpy(result->matrix + 4 * column, record->columns[column], sizeof record->columns[column]);
	return true;
}

bool rift_map_node_file(const RiftMap *map, const void **bytes, size_t *size, RiftError *error)
{
	return find_bytes(map, map->shards->header->node_file, bytes, size, error);
}
