#include "scene/points.h"

#include "scene/json.h"

static bool starts_with_word(RiftStr name, RiftStr word, const char *separators)
{
	return rift_str_equal_nocase(rift_str_slice(name, 0, word.size), word) &&
	       (name.size == word.size || strchr(separators, name.data[word.size]));
}

/* Blender calls its lights `Point` and `Point.001`, and those are no empties. */
static RiftStr name_of_empty(const RiftSceneNode *node)
{
	if (node->mesh != RIFT_NO_INDEX || node->has_attachment)
		return (RiftStr){0};
	if (starts_with_word(node->name, RIFT_STR("point"), "_-: "))
		return rift_str_slice(node->name, sizeof "point", SIZE_MAX);
	return starts_with_word(node->name, RIFT_STR(RIFT_START_POINT), "_-. 0123456789") ? node->name : (RiftStr){0};
}

static cJSON *parse_extra(RiftStr extras, const char *key)
{
	RiftStr text = rift_json_member_text(extras, key);
	return text.size ? rift_json_parse(text, NULL) : NULL;
}

static void warn(const RiftScene *scene, uint32_t node, const char *key, const char *wanted, RiftTask *task)
{
	if (task)
		rift_report(task, RIFT_DIAG_BAD_POINT, rift_scene_node_place(scene, node),
		            "the `%s` of `%.*s` is passed over, since it is not %s", key,
		            RIFT_STR_ARG(scene->nodes.items[node].name), wanted);
}

static RiftStr read_name(const RiftScene *scene, uint32_t node, RiftStr extras, RiftArena *arena, RiftTask *task)
{
	cJSON *given = parse_extra(extras, "point");
	const char *text = cJSON_GetStringValue(given);
	if (given && !text)
		warn(scene, node, "point", "text", task);
	RiftStr name = text ? rift_str(text) : name_of_empty(&scene->nodes.items[node]);
	name = name.size ? rift_point_name(arena, name) : (RiftStr){0};
	cJSON_Delete(given);
	return name;
}

static double read_radius(const RiftScene *scene, uint32_t node, RiftStr extras, RiftTask *task)
{
	cJSON *given = parse_extra(extras, "radius");
	const char *text = cJSON_GetStringValue(given);
	double radius = cJSON_GetNumberValue(given);
	if (text && !rift_parse_number(rift_str_trim(rift_str(text)), &radius))
		radius = 0;
	bool is_usable = radius > 0 && radius < 1e9;
	if (given && !is_usable)
		warn(scene, node, "radius", "a number of metres above 0", task);
	cJSON_Delete(given);
	return is_usable ? radius : RIFT_POINT_DEFAULT_RADIUS;
}

bool rift_scene_node_point(const RiftScene *scene, uint32_t node, RiftArena *arena, RiftNamedPoint *point,
                           RiftTask *task)
{
	const RiftSceneNode *source = &scene->nodes.items[node];
	RiftStr extras = source->has_extras ? rift_scene_node_extras(scene, node, arena) : (RiftStr){0};
	RiftStr name = read_name(scene, node, extras, arena, task);
	if (!name.size)
		return false;
	RiftVec3 facing = rift_vec3_normalize(rift_vec3_sub((RiftVec3){0}, source->world.z));
	*point = (RiftNamedPoint){name, source->world.origin, rift_vec3_length(facing) > 0 ? facing : (RiftVec3){0, 0, -1},
	                          read_radius(scene, node, extras, task)};
	return true;
}

RiftNamedPoints rift_scene_points(const RiftScene *scene, RiftArena *arena, RiftTask *task)
{
	RiftNamedPoints points = {0};
	RiftNamedPoint point;
	for (uint32_t node = 0; node < scene->nodes.count; node++)
		if (rift_scene_node_point(scene, node, arena, &point, task))
			RIFT_PUSH(arena, &points, point);
	return points;
}
