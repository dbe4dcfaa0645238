#include "project/scene_budgets.h"

#include "base/file.h"
#include "base/path.h"

static bool is_same_file(const char *real_path, const char *folder, RiftStr name, RiftArena *arena)
{
	const char *other = rift_real_path(arena, rift_path_join(arena, rift_str(folder), name).data);
	return real_path && other && strcmp(real_path, other) == 0;
}

RiftProjectBudgets rift_budgets_of_scene(const char *path, RiftTask *task)
{
	const char *folder = rift_project_find(&task->arena, path), *scene = rift_real_path(&task->arena, path);
	RiftProject project;
	if (!folder || !rift_project_load(folder, &project, task))
		return (RiftProjectBudgets){0};
	for (size_t i = 0; i < project.maps.count; i++)
		if (is_same_file(scene, folder, project.maps.items[i].scene, &task->arena))
			return project.maps.items[i].budgets;
	return project.budgets;
}
