#include "project/project.h"

#include "base/path.h"
#include "base/process.h"

typedef struct RiftNeighbour
{
	/* Of the folder that holds it, among those searched. */
	size_t parent;
	RiftStr folder, id, version_text;
	RiftModVersion version;
} Neighbour;

/* A neighbour's faults are not this project's, so they go to a task of their own. */
static void add_neighbour(RiftNeighbours *neighbours, size_t parent, RiftStr folder)
{
	RiftArena *arena = neighbours->arena;
	RiftTask task = {.jobs = 1};
	RiftProject project;
	rift_project_load(folder.data, &project, &task);
	RIFT_PUSH(arena, &neighbours->projects,
	          (Neighbour){parent, folder, rift_str_copy(arena, project.id), rift_str_copy(arena, project.version_text),
	                      project.version});
	rift_task_free(&task);
}

/* Gives the folder's number. */
static size_t read_once(RiftNeighbours *neighbours, RiftStr parent)
{
	RiftArena *arena = neighbours->arena;
	RiftFolderEntries entries = {0};
	size_t next = neighbours->searched.count;
	parent = rift_str_copy(arena, parent);
	size_t number = rift_table_add(arena, &neighbours->searched, parent, next);
	if (number != next || parent.size == 0 || rift_folder_list(arena, parent.data, &entries) != 0)
		return number;
	for (size_t i = 0; i < entries.count; i++)
	{
		RiftStr folder = rift_path_join(arena, parent, entries.items[i].name);
		if (rift_is_file(rift_path_join(arena, folder, RIFT_STR(RIFT_PROJECT_FILE)).data))
			add_neighbour(neighbours, number, folder);
	}
	return number;
}

typedef struct Search
{
	const RiftProjectDependency *wanted;
	/* The folder of the highest version in the range, and any version outside it. */
	RiftStr best_folder, other_version;
	RiftModVersion best_version;
} Search;

static void search_in(Search *search, RiftNeighbours *neighbours, RiftStr folder)
{
	size_t parent = read_once(neighbours, folder);
	for (size_t i = 0; i < neighbours->projects.count; i++)
	{
		const Neighbour *project = &neighbours->projects.items[i];
		if (project->parent != parent || !rift_str_equal(project->id, search->wanted->id))
			continue;
		if (project->version < search->wanted->range.lowest || project->version >= search->wanted->range.below)
			search->other_version = project->version_text;
		else if (!search->best_folder.size || project->version > search->best_version)
		{
			search->best_folder = project->folder;
			search->best_version = project->version;
		}
	}
}

const char *rift_dependency_find(const RiftProject *project, const RiftProjectDependency *dependency,
                                 RiftNeighbours *neighbours, RiftTask *task)
{
	Search search = {.wanted = dependency};
	search_in(&search, neighbours, rift_str(rift_environment(&task->arena, "RIFTMOD_MODS")));
	if (!search.best_folder.size && project->folder.size)
		search_in(&search, neighbours, rift_path_folder(rift_str(rift_real_path(&task->arena, project->folder.data))));
	if (!search.best_folder.size && search.other_version.size)
		rift_report(task, RIFT_DIAG_BAD_DEPENDENCY, dependency->place,
		            "the `%s` that was found has the version %s, which is not in `%s`", dependency->id.data,
		            search.other_version.data, dependency->range_text.data);
	return search.best_folder.data;
}
