#include "base/path.h"
#include "base/suggest.h"
#include "doc/doc.h"
#include "scene/reader.h"

static const char *const tag_words[] = {[RIFT_TAG_DETAIL_OBJECT] = "DetailObject",
                                        [RIFT_TAG_DETAIL_LOD] = "DetailLOD",
                                        [RIFT_TAG_COLLIDER] = "Collider",
                                        [RIFT_TAG_NO_BAKE] = "NoBake"};

const char *rift_tag_name(RiftTag tag)
{
	return tag_words[tag];
}

RiftTag rift_tag_find(RiftStr word)
{
	for (RiftTag tag = RIFT_TAG_DETAIL_OBJECT; tag <= RIFT_TAG_NO_BAKE; tag++)
		if (rift_str_equal_nocase(word, rift_str(tag_words[tag])))
			return tag;
	return RIFT_TAG_NONE;
}

RiftStr rift_tag_suggest(RiftStr word)
{
	RiftSuggestion suggestion = {.wanted = word};
	for (RiftTag tag = RIFT_TAG_DETAIL_OBJECT; tag <= RIFT_TAG_NO_BAKE; tag++)
		rift_suggestion_offer(&suggestion, rift_str(tag_words[tag]));
	return suggestion.best;
}

/* What to do instead, for a file that is no model of ours. NULL for one that may be. */
static const char *advice_for(const RiftSceneFile *file)
{
	static const char from_blender[] = "in Blender, choose File > Export > glTF 2.0 and tick Include > Custom Properties";
	if (rift_str_starts_with(file->content, RIFT_STR("version https://git-lfs")))
		return "this is a Git LFS pointer and not the model itself: run `git lfs pull`";
	if (rift_path_has_extension(file->name, ".fbx") || rift_str_starts_with(file->content, RIFT_STR("Kaydara FBX")))
		return "export glTF 2.0 (.glb) in place of FBX: in Blender, File > Import > FBX, then File > Export > glTF 2.0";
	if (rift_path_has_extension(file->name, ".tscn") || rift_path_has_extension(file->name, ".scn"))
		return "in Godot, choose Scene > Export As > glTF 2.0 Scene";
	if (rift_path_has_extension(file->name, ".unity") || rift_path_has_extension(file->name, ".prefab"))
		return "export glTF 2.0 from Unity with the glTFast or UnityGLTF package";
	bool is_ours = rift_path_has_extension(file->name, ".gltf") || rift_path_has_extension(file->name, ".glb") ||
	               rift_path_has_extension(file->name, ".obj") || rift_str_starts_with(file->content, RIFT_STR("glTF"));
	return is_ours ? NULL : from_blender;
}

RiftGltf *rift_scene_read_model(RiftSceneReader *reader, const RiftSceneFile *file)
{
	const char *advice = advice_for(file);
	if (!advice)
		return rift_path_has_extension(file->name, ".obj") ? rift_obj_read(reader, file) : rift_gltf_read(reader, file);
	rift_help(reader->task,
	          rift_report(reader->task, RIFT_DIAG_UNSUPPORTED_SCENE, (RiftPlace){.file = file->name},
	                      "`%s` is not a glTF, GLB or OBJ model", file->name.data),
	          "%s", advice);
	return NULL;
}

static bool read_first_file(RiftSceneReader *reader, const char *path, const RiftSceneOptions *options)
{
	RiftSceneFile file;
	if (!rift_scene_open_first(reader, path, options, &file))
		return false;
	reader->scene->name = file.name;
	RiftSyntax syntax = rift_syntax_of(file.name);
	bool is_model = rift_path_has_extension(file.name, ".gltf") || rift_path_has_extension(file.name, ".glb");
	if (!is_model && syntax != RIFT_SYNTAX_NONE && syntax != RIFT_SYNTAX_OGRE)
		return rift_placements_read(reader, &file);
	const RiftGltf *gltf = rift_scene_read_model(reader, &file);
	return gltf && rift_scene_place(reader, (RiftPlacement){.gltf = gltf}, NULL);
}

bool rift_scene_read(RiftScene *scene, const char *path, const RiftSceneOptions *options, RiftTask *task)
{
	*scene = (RiftScene){0};
	RiftSceneReader reader = {.scene = scene, .task = task};
	bool is_read = read_first_file(&reader, path, options);
	rift_arena_free(&reader.scratch);
	return is_read;
}

void rift_scene_free(RiftScene *scene)
{
	for (size_t i = 0; i < scene->models.count; i++)
		rift_gltf_free_lines(scene->models.items[i]->lines);
	rift_arena_free(&scene->arena);
	*scene = (RiftScene){0};
}

static const RiftGltf *model_of(const RiftScene *scene, uint32_t node)
{
	return scene->placements.items[scene->nodes.items[node].placement].gltf;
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
	return rift_str_copy(arena, node_member(scene, node, "extras"));
}

static float number_or(const cJSON *value, float fallback)
{
	return cJSON_IsNumber(value) && fabs(value->valuedouble) < 1e30 ? (float)value->valuedouble : fallback;
}

bool rift_scene_node_light(const RiftScene *scene, uint32_t node, RiftSceneLight *light)
{
	const RiftGltf *gltf = model_of(scene, node);
	RiftStr extension = rift_json_member_text(node_member(scene, node, "extensions"), "KHR_lights_punctual");
	int64_t index;
	if (!rift_parse_integer(rift_json_member_text(extension, "light"), &index) ||
	    (uint64_t)index >= gltf->elements[RIFT_GLTF_LIGHTS].count)
		return false;
	size_t fault;
	cJSON *json = rift_json_parse(rift_gltf_text(gltf, RIFT_GLTF_LIGHTS, (size_t)index), &fault);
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
		return (RiftPlace){.file = scene->name};
	return rift_gltf_place(model_of(scene, node), RIFT_GLTF_NODES, source);
}
