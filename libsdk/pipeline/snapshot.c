#include "pipeline/snapshot.h"

RiftVfsMadeFile *rift_unsaved_copy(RiftArena *arena, const RiftVfsMadeFile *texts, size_t count)
{
	RiftVfsMadeFile *copies = RIFT_NEW(arena, RiftVfsMadeFile, count);
	for (size_t i = 0; i < count; i++)
		copies[i] = (RiftVfsMadeFile){rift_str_copy(arena, texts[i].path), rift_str_copy(arena, texts[i].content)};
	return copies;
}

static const char *copy_name(RiftArena *arena, const char *name)
{
	return name ? rift_str_copy(arena, rift_str(name)).data : NULL;
}

static RiftVfs *open_files(RiftSnapshot *snapshot, const RiftSnapshotOptions *options)
{
	RiftTask *task = &snapshot->task;
	snapshot->disk = options->folder && rift_is_folder(options->folder) ? rift_vfs_open(options->folder, task) : NULL;
	return rift_vfs_open_overlay(snapshot->disk, rift_vfs_files(snapshot->disk),
	                             rift_unsaved_copy(&task->arena, options->unsaved, options->unsaved_count),
	                             options->unsaved_count);
}

RiftSnapshot *rift_snapshot_take(const RiftSnapshotOptions *options)
{
	RiftArena own = {0};
	RiftSnapshot *snapshot = RIFT_NEW(&own, RiftSnapshot, 1);
	RiftArena *arena = &snapshot->task.arena;
	*arena = own;
	snapshot->task.jobs = RIFT_MAX(options->jobs, 1);
	snapshot->job = (RiftCheckJob){.game = copy_name(arena, options->game), .packs = copy_name(arena, options->packs)};
	snapshot->job.items.sound_assets = options->sound_assets;

	RiftModCheck *mod = &snapshot->mod;
	*mod = (RiftModCheck){.job = &snapshot->job, .task = &snapshot->task, .tree = open_files(snapshot, options)};
	mod->is_fragment =
	    options->is_fragment || (snapshot->disk && !rift_vfs_find(mod->tree, RIFT_STR(RIFT_PROJECT_FILE)) &&
	                             rift_is_fragment(mod->job, options->folder, arena));
	for (size_t i = 0; i < options->foreign_folders.count; i++)
		RIFT_PUSH(arena, &mod->foreign_folders, rift_str_copy(arena, options->foreign_folders.items[i]));
	snapshot->check = rift_check_mod(mod);
	rift_diagnostics_sort(&snapshot->task.diagnostics);
	return snapshot;
}

void rift_snapshot_free(RiftSnapshot *snapshot)
{
	if (!snapshot)
		return;
	rift_check_job_end(&snapshot->job);
	rift_vfs_close(snapshot->mod.tree);
	rift_vfs_close(snapshot->disk);
	rift_task_free(&snapshot->task);
}

bool rift_snapshot_is_outdated(const RiftSnapshot *snapshot, const char *folder)
{
	RiftTask unheard = {.jobs = 1};
	RiftVfs *tree = rift_is_folder(folder) ? rift_vfs_open(folder, &unheard) : NULL;
	RiftVfsFiles now = rift_vfs_files(tree), then = rift_vfs_files(snapshot->disk);
	bool is_same = now.count == then.count;
	for (size_t i = 0; is_same && i < now.count; i++)
		is_same = rift_str_equal(now.items[i].path, then.items[i].path) && now.items[i].size == then.items[i].size &&
		          now.items[i].stamp == then.items[i].stamp;
	rift_vfs_close(tree);
	rift_task_free(&unheard);
	return !is_same;
}

RiftDiagnostics rift_diagnostics_of_file(RiftDiagnostics sorted, RiftStr file)
{
	size_t first = 0, count = 0;
	while (first < sorted.count && !rift_str_equal(sorted.items[first]->place.file, file))
		first++;
	while (first + count < sorted.count && rift_str_equal(sorted.items[first + count]->place.file, file))
		count++;
	return (RiftDiagnostics){count ? sorted.items + first : NULL, count, count};
}

const RiftCheckedFile *rift_snapshot_file(const RiftSnapshot *snapshot, RiftStr path)
{
	const RiftCheck *check = snapshot->check;
	const RiftVfsFile *file = check ? rift_vfs_find(check->vfs, path) : NULL;
	return file ? &check->files[file - rift_vfs_files(check->vfs).items] : NULL;
}

RiftPacks *rift_snapshot_packs(const RiftSnapshot *snapshot)
{
	return snapshot->check && snapshot->check->options.game_names ? snapshot->job.games->packs : NULL;
}
