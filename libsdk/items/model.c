#include "items/model.h"

#include "bake/glb/glb.h"
#include "base/path.h"

static bool read_meshes(const RiftScene *scene, RiftTask *task)
{
	RiftArena scratch = {0};
	bool is_sound = true;
	for (uint32_t mesh = 0; is_sound && mesh < scene->meshes.count; mesh++)
	{
		RiftPrimitives primitives = {0};
		is_sound = rift_scene_read_mesh(scene, mesh, &scratch, &primitives, task);
		rift_arena_reset(&scratch);
	}
	rift_arena_free(&scratch);
	return is_sound;
}

void rift_model_compile(RiftStr folder, RiftItemModelFile *model, RiftArena *arena, RiftArena *names, RiftTask *task)
{
	/* The readers use their task's arena, which belongs to one thread. */
	RiftTask own = {.jobs = 1};
	RiftScene scene;
	RiftBuffer glb = {.arena = arena};
	model->is_read = rift_scene_read(&scene, rift_path_join(&own.arena, folder, model->path).data,
	                                 &(RiftSceneOptions){.root = folder.data, .names_from_root = true}, &own) &&
	                 read_meshes(&scene, &own);
	for (size_t i = 0; model->is_read && i < scene.nodes.count; i++)
		RIFT_PUSH(names, &model->node_names, rift_str_copy(names, scene.nodes.items[i].name));
	bool stands_alone = scene.files.count == 1 && rift_str_starts_with(model->bytes, RIFT_STR("glTF"));
	if (model->is_read && !stands_alone && rift_glb_pack_scene(&scene, &glb, &own))
		model->bytes = (RiftStr){glb.data, glb.size};
	rift_scene_free(&scene);
	rift_report_copies(task, &own);
	rift_task_free(&own);
}
