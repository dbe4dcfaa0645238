/* What few nodes have, read from their files only when it is asked for. */
#include "scene/gltf.h"

static const RiftGltf *model_of(const RiftScene *scene, uint32_t node)
{
	return scene->placements.items[scene->nodes.items[node].placement].gltf;
}

static const RiftPlacedPoint *point_of(const RiftScene *scene, uint32_t node)
{
	return scene->placements.items[scene->nodes.items[node].placement].point;
}

/* Empty for a node that a placement file made. */
static RiftStr node_member(const RiftScene *scene, uint32_t node, const char *key)
{
	uint32_t source = scene->nodes.items[node].source;
	if (source == RIFT_NO_INDEX)
		return (RiftStr){0};
	return rift_json_member_text(rift_gltf_text(model_of(scene, node), RIFT_GLTF_NODES, source), key);
}

RiftStr rift_scene_node_extras(const RiftScene *scene, uint32_t node, RiftArena *arena)
{
	const RiftPlacedPoint *point = point_of(scene, node);
	return rift_str_copy(arena, point ? point->extras : node_member(scene, node, "extras"));
}

static float number_or(const cJSON *value, float fallback)
{
	return cJSON_IsNumber(value) && fabs(value->valuedouble) < 1e30 ? (float)value->valuedouble : fallback;
}

/* The camera or light with this number, parsed. NULL if there is none. */
static cJSON *parse_attachment(const RiftGltf *gltf, RiftGltfKind kind, RiftStr number)
{
	double index;
	if (!rift_parse_number(number, &index) || index < 0 || index >= (double)gltf->elements[kind].count)
		return NULL;
	return rift_json_parse(rift_gltf_text(gltf, kind, (size_t)index), NULL);
}

bool rift_scene_node_camera(const RiftScene *scene, uint32_t node, RiftSceneCamera *camera)
{
	cJSON *json = parse_attachment(model_of(scene, node), RIFT_GLTF_CAMERAS, node_member(scene, node, "camera"));
	if (!json)
		return false;
	bool is_orthographic = rift_str_is(rift_json_text(json, "type"), "orthographic");
	const cJSON *lens = rift_json_get(json, is_orthographic ? "orthographic" : "perspective");
	*camera = (RiftSceneCamera){
	    .is_orthographic = is_orthographic,
	    .yfov = number_or(rift_json_get(lens, "yfov"), 0),
	    .aspect = number_or(rift_json_get(lens, "aspectRatio"), 0),
	    .xmag = number_or(rift_json_get(lens, "xmag"), 0),
	    .ymag = number_or(rift_json_get(lens, "ymag"), 0),
	    .znear = number_or(rift_json_get(lens, "znear"), 0),
	    .zfar = number_or(rift_json_get(lens, "zfar"), 0),
	};
	cJSON_Delete(json);
	return true;
}

bool rift_scene_node_light(const RiftScene *scene, uint32_t node, RiftSceneLight *light)
{
	RiftStr extension = rift_json_member_text(node_member(scene, node, "extensions"), "KHR_lights_punctual");
	cJSON *json = parse_attachment(model_of(scene, node), RIFT_GLTF_LIGHTS, rift_json_member_text(extension, "light"));
	if (!json)
		return false;
	const cJSON *spot = rift_json_get(json, "spot");
	RiftStr type = rift_json_text(json, "type");
	*light = (RiftSceneLight){
	    .kind = rift_str_is(type, "spot")    ? RIFT_SCENE_LIGHT_SPOT
	            : rift_str_is(type, "point") ? RIFT_SCENE_LIGHT_POINT
	                                         : RIFT_SCENE_LIGHT_DIRECTIONAL,
	    .intensity = number_or(rift_json_get(json, "intensity"), 1),
	    .range = number_or(rift_json_get(json, "range"), 0),
	    .inner_cone = number_or(rift_json_get(spot, "innerConeAngle"), 0),
	    .outer_cone = number_or(rift_json_get(spot, "outerConeAngle"), 0.78539816f),
	};
	for (int i = 0; i < 3; i++)
		light->colour[i] = number_or(cJSON_GetArrayItem(rift_json_get(json, "color"), i), 1);
	cJSON_Delete(json);
	return true;
}

RiftPlace rift_scene_node_place(const RiftScene *scene, uint32_t node)
{
	uint32_t source = scene->nodes.items[node].source;
	if (source == RIFT_NO_INDEX)
		return point_of(scene, node) ? point_of(scene, node)->place : (RiftPlace){.file = scene->name};
	return rift_gltf_place(model_of(scene, node), RIFT_GLTF_NODES, source);
}
