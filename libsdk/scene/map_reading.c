#include "scene/map_reading.h"

#include "base/path.h"

void rift_map_read(RiftMapReading *reading, const RiftProject *project, const RiftProjectMap *map, RiftVfs *files,
                   const RiftTask *task)
{
	if (reading->map == map)
		return;
	rift_map_reading_free(reading);
	*reading = (RiftMapReading){.map = map, .task = rift_task_like(task)};
	/* The project may spell the path in another letter case. */
	const RiftVfsFile *file = files ? rift_vfs_find(files, map->scene) : NULL;
	RiftStr path = rift_path_join(&reading->task.arena, project->folder, file ? file->path : map->scene);
	RiftSceneOptions options = {.root = project->folder.data, .names_from_root = true, .texts = files};
	reading->is_read = rift_scene_read(&reading->scene, path.data, &options, &reading->task);
}

void rift_map_reading_free(RiftMapReading *reading)
{
	rift_scene_free(&reading->scene);
	rift_task_free(&reading->task);
	reading->map = NULL;
}
