#include "pipeline/map_check.h"

#include "base/path.h"
#include "scene/scene.h"

static void warn_of_stray_map(void *context, RiftFileCheck *turn)
{
	(void)context;
	const RiftNode *entry = turn->file->doc ? rift_child(&turn->file->doc->root, "TileMap") : NULL;
	if (!entry || !rift_block_field(turn->file->top, entry->key))
		return;
	RiftDiagnostic *stray = rift_report(turn->task, RIFT_DIAG_NOTHING_CHECKED, rift_key_place(turn->file->doc, entry),
	                                    "this tile map is passed over, since it is no map of the project");
	rift_help(turn->task, stray, "move it into `maps`, or list it under `maps` in " RIFT_PROJECT_FILE);
}

static void check_map(RiftCheck *check, const RiftProject *project, RiftStr path)
{
	RiftTask own = {.jobs = check->task->jobs};
	RiftSceneOptions options = {.root = project->folder.data, .names_from_root = true, .texts = check->vfs};
	RiftScene scene;
	rift_scene_read(&scene, rift_path_join(&own.arena, project->folder, path).data, &options, &own);
	for (size_t i = 0; i < own.diagnostics.count; i++)
	{
		RiftDiagnostic *diagnostic = own.diagnostics.items[i];
		diagnostic->place.file = rift_path_join(&own.arena, check->options.shown_folder, diagnostic->place.file);
		rift_report_copy(check->task, diagnostic);
	}
	rift_scene_free(&scene);
	rift_task_free(&own);
}

static void check_maps(void *context, RiftCheck *check)
{
	const RiftProject *project = context;
	for (size_t i = 0; i < project->maps.count; i++)
	{
		const RiftVfsFile *file = rift_vfs_find(check->vfs, project->maps.items[i].scene);
		if (!file || !rift_is_placement_file(file->path))
			continue;
		check_map(check, project, file->path);
		check->checked_count++;
	}
}

RiftCheckHooks rift_map_hooks(const RiftProject *project)
{
	return (RiftCheckHooks){.context = (void *)project, .on_file = warn_of_stray_map, .on_finish = check_maps};
}
