#include "pipeline/conflicts.h"

#include "base/own_folder.h"
#include "base/path.h"
#include "pipeline/mods.h"
#include "pipeline/native.h"

static RiftVfs *keep_open(RiftConflictsJob *job, RiftVfs *vfs, RiftTask *task)
{
	if (vfs)
		RIFT_PUSH(&task->arena, &job->opened, vfs);
	return vfs;
}

/* The patch of an earlier run often lies among the mods, and is about to be replaced. */
static bool is_merge_folder(const RiftConflictsJob *job, RiftStr path, RiftArena *arena)
{
	const char *patch = job->merge_folder ? rift_real_path(arena, job->merge_folder) : NULL;
	const char *real = patch ? rift_real_path(arena, path.data) : NULL;
	return real && strcmp(real, patch) == 0 && rift_is_own_folder(patch);
}

static void add_mod(RiftConflictsJob *job, RiftStr name, RiftVfs *files, RiftTask *task)
{
	if (files && !is_merge_folder(job, name, &task->arena))
		RIFT_PUSH(&task->arena, &job->mods,
		          (RiftNamedMod){name, keep_open(job, rift_native_open(files, name, job->packs, task), task)});
}

static void open_mods(RiftConflictsJob *job, RiftStr path, RiftTask *task)
{
	RiftVfs *tree = keep_open(job, rift_vfs_open(path.data, task), task);
	if (!tree)
		return;
	bool is_one_mod;
	RiftStrList folders = rift_find_mods(&task->arena, tree, &is_one_mod);
	if (is_one_mod || folders.count == 1)
		add_mod(job, path, tree, task);
	for (size_t i = 1; !is_one_mod && i < folders.count; i++)
		add_mod(job, rift_path_join(&task->arena, path, folders.items[i]),
		        keep_open(job, rift_vfs_open_below(tree, folders.items[i]), task), task);
}

static void write_patch(RiftConflictsJob *job, RiftTask *task)
{
	RiftFolderFiles files = {0};
	for (size_t i = 0; i < job->conflicts.count; i++)
		if (job->conflicts.items[i].merged.data)
			RIFT_PUSH(
			    &task->arena, &files,
			    (RiftFolderFile){.path = job->conflicts.items[i].name, .content = job->conflicts.items[i].merged});
	if (rift_write_own_folder(job->merge_folder, files, task))
		job->merged_count = files.count;
}

void rift_conflicts_job_run(RiftConflictsJob *job, RiftTask *task)
{
	if (job->packs_folder)
		job->packs = rift_packs_open(job->packs_folder, task);
	for (size_t i = 0; i < job->path_count; i++)
		open_mods(job, rift_str(job->paths[i]), task);
	if (rift_task_failed(task))
		return;
	job->conflicts = rift_find_conflicts(job->mods.items, job->mods.count, job->packs, task);
	if (job->merge_folder && !rift_task_failed(task))
		write_patch(job, task);
}

void rift_conflicts_job_end(RiftConflictsJob *job)
{
	while (job->opened.count)
		rift_vfs_close(job->opened.items[--job->opened.count]);
	rift_packs_close(job->packs);
}
