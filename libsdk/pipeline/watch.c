#include "pipeline/watch.h"

#include "base/path.h"
#include "pipeline/build.h"

#define SHORTEST_PAUSE 0.008
/* Pausing this many times as long as a look takes keeps a large project from busying a processor. */
#define PAUSE_FACTOR 9

/* A bundle may be built into the project's own folder, and is no source. */
static uint64_t stamp_folder(const char *folder, uint64_t stamp)
{
	RiftTask unheard = {.jobs = 1};
	RiftVfs *tree = rift_vfs_open(folder, &unheard);
	RiftVfsFiles files = tree ? rift_vfs_files(tree) : (RiftVfsFiles){0};
	for (size_t i = 0; i < files.count; i++)
	{
		const RiftVfsFile *file = &files.items[i];
		uint64_t state[] = {file->size, (uint64_t)file->stamp};
		if (!rift_path_has_extension(file->path, RIFT_BUNDLE_EXTENSION))
			stamp = rift_hash(state, sizeof state, rift_hash(file->path.data, file->path.size, stamp));
	}
	if (tree)
		rift_vfs_close(tree);
	rift_task_free(&unheard);
	return stamp;
}

static uint64_t stamp_folders(const RiftWatch *watch)
{
	uint64_t stamp = 0;
	for (size_t i = 0; i < watch->folders.count; i++)
		stamp = stamp_folder(watch->folders.items[i].data, stamp);
	return stamp;
}

static void add_folder(RiftWatch *watch, const char *folder)
{
	if (folder)
		RIFT_PUSH(&watch->arena, &watch->folders, rift_str_copy(&watch->arena, rift_str(folder)));
}

bool rift_watch_start(RiftWatch *watch, const char *folder)
{
	RiftTask unheard = {.jobs = 1};
	RiftProject project;
	const char *top = rift_project_find(&unheard.arena, folder);
	*watch = (RiftWatch){0};
	add_folder(watch, top);
	if (top && rift_project_load(top, &project, &unheard))
		for (size_t i = 0; i < project.dependencies.count; i++)
			add_folder(watch, rift_dependency_find(&project, &project.dependencies.items[i], &unheard));
	watch->stamp = stamp_folders(watch);
	rift_task_free(&unheard);
	return watch->folders.count > 0;
}

void rift_watch_wait(const RiftWatch *watch)
{
	for (double start = rift_os_seconds(); stamp_folders(watch) == watch->stamp; start = rift_os_seconds())
		rift_os_sleep(SHORTEST_PAUSE + PAUSE_FACTOR * (rift_os_seconds() - start));
}

void rift_watch_end(RiftWatch *watch)
{
	rift_arena_free(&watch->arena);
}
