#include "project/project.h"

#include "base/path.h"
#include "base/process.h"

typedef struct Search
{
	const RiftProjectDependency *wanted;
	/* The folder of the highest version in the range, and any version outside it. */
	RiftStr best_folder, other_version;
	RiftModVersion best_version;
	RiftArena *arena;
} Search;

/* A neighbour's faults are not this project's, so they go to a task of their own. */
static void consider(Search *search, RiftStr folder)
{
	RiftTask task = {.jobs = 1};
	RiftProject project;
	rift_project_load(folder.data, &project, &task);
	if (rift_str_equal(project.id, search->wanted->id))
	{
		if (project.version < search->wanted->range.lowest || project.version >= search->wanted->range.below)
			search->other_version = rift_str_copy(search->arena, project.version_text);
		else if (!search->best_folder.size || project.version > search->best_version)
		{
			search->best_folder = folder;
			search->best_version = project.version;
		}
	}
	rift_task_free(&task);
}

static void search_in(Search *search, RiftStr parent)
{
	RiftFolderEntries entries = {0};
	if (parent.size == 0 || rift_folder_list(search->arena, rift_str_copy(search->arena, parent).data, &entries) != 0)
		return;
	for (size_t i = 0; i < entries.count; i++)
	{
		RiftStr folder = rift_path_join(search->arena, parent, entries.items[i].name);
		if (rift_is_file(rift_path_join(search->arena, folder, RIFT_STR(RIFT_PROJECT_FILE)).data))
			consider(search, folder);
	}
}

const char *rift_dependency_find(const RiftProject *project, const RiftProjectDependency *dependency, RiftTask *task)
{
	Search search = {.wanted = dependency, .arena = &task->arena};
	search_in(&search, rift_str(rift_environment(search.arena, "RIFTMOD_MODS")));
	if (!search.best_folder.size && project->folder.size)
		search_in(&search, rift_path_folder(rift_str(rift_real_path(search.arena, project->folder.data))));
	if (!search.best_folder.size && search.other_version.size)
		rift_report(task, RIFT_DIAG_BAD_DEPENDENCY, dependency->place,
		            "the `%s` that was found has the version %s, which is not in `%s`", dependency->id.data,
		            search.other_version.data, dependency->range_text.data);
	return search.best_folder.data;
}
