#include "base/os.h"
#include "base/path.h"
#include "base/suggest.h"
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
	static const char from_blender[] =
	    "in Blender, choose File > Export > glTF 2.0 and tick Include > Custom Properties";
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
	reader->scene->is_placement_file = rift_is_placement_file(file.name);
	if (reader->scene->is_placement_file)
		return rift_placements_read(reader, &file);
	const RiftGltf *gltf = rift_scene_read_model(reader, &file);
	return gltf && rift_scene_place(reader, (RiftPlacement){.gltf = gltf}, NULL);
}

bool rift_scene_read(RiftScene *scene, const char *path, const RiftSceneOptions *options, RiftTask *task)
{
	*scene = (RiftScene){0};
	RiftSceneReader reader = {.scene = scene, .task = task, .texts = options->texts};
	bool is_read = read_first_file(&reader, path, options);
	rift_arena_free(&reader.scratch);
	return is_read;
}

void rift_scene_free(RiftScene *scene)
{
	for (size_t i = 0; i < scene->models.count; i++)
		rift_gltf_free_lines(scene->models.items[i]->lines);
	for (size_t i = 0; i < scene->mappings.count; i++)
		rift_os_unmap(scene->mappings.items[i].data, scene->mappings.items[i].size);
	rift_arena_free(&scene->arena);
	*scene = (RiftScene){0};
}
