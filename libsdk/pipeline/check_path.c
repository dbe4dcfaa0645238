#include "base/path.h"
#include "games/riftbreaker/content.h"
#include "pipeline/check_mod.h"
#include "pipeline/mods.h"

static void check_zips(const RiftModCheck *rest)
{
	RiftVfsFiles files = rift_vfs_files(rest->tree);
	for (const RiftVfsFile *file = files.items; file && file < files.items + files.count; file++)
	{
		bool is_zip = rift_path_has_extension(file->path, ".zip") && !rift_path_folder(file->path).size;
		const char *path = is_zip ? rift_vfs_disk_path(rest->tree, file, &rest->task->arena) : NULL;
		if (path)
			rift_check_path(rest->job, path, rift_path_join(&rest->task->arena, rest->shown_folder, file->path),
			                rest->task);
	}
}

/* Only a project file marks a mod of a studio's game, whose folders may have any names. */
static bool needs_project(const RiftCheckJob *job)
{
	return job->game && !rift_str_is(rift_str(job->game), RIFT_RIFTBREAKER);
}

RiftStrList rift_find_other_mods(const RiftCheckJob *job, const RiftVfs *tree, RiftArena *arena, bool *is_top_a_mod)
{
	RiftStrList folders = rift_find_mods(arena, tree, is_top_a_mod), others = {0};
	for (size_t i = 1; i < folders.count; i++)
		if (!needs_project(job) ||
		    rift_vfs_find(tree, rift_path_join(arena, folders.items[i], RIFT_STR(RIFT_PROJECT_FILE))))
			RIFT_PUSH(arena, &others, folders.items[i]);
	return others;
}

static void check_mods(RiftModCheck *rest)
{
	RiftTask *task = rest->task;
	bool is_top_a_mod;
	RiftStrList others = rift_find_other_mods(rest->job, rest->tree, &task->arena, &is_top_a_mod);
	others.count = rest->is_fragment ? 0 : others.count;
	for (size_t i = 0; i < others.count; i++)
		RIFT_PUSH(&task->arena, &rest->foreign_folders, others.items[i]);
	rift_check_mod(rest);
	for (size_t i = 0; i < others.count; i++)
	{
		RiftModCheck mod = {.job = rest->job, .task = task, .first_diagnostic = task->diagnostics.count};
		mod.tree = rift_vfs_open_below(rest->tree, others.items[i]);
		mod.shown_folder = rift_path_join(&task->arena, rest->shown_folder, others.items[i]);
		rift_check_mod(&mod);
		rift_vfs_close(mod.tree);
	}
	if (!is_top_a_mod && !needs_project(rest->job))
		check_zips(rest);
}

/* A part of a project means nothing alone, so the whole is checked and what concerns other files is dropped. */
static bool check_part_of_project(RiftCheckJob *job, const char *path, RiftTask *task)
{
	const char *top = rift_project_find(&task->arena, path);
	RiftStr part = rift_real_path_below(top, rift_real_path(&task->arena, path));
	if (!part.size || rift_path_has_extension(rift_str(path), ".zip") || rift_path_within(RIFT_STR("build"), part))
		return false;
	size_t first = task->diagnostics.count;
	job->part = part;
	rift_check_path(job, top, RIFT_STR(""), task);
	job->part = (RiftStr){0};
	RiftDiagnostics found = rift_take_diagnostics(task, first);
	for (size_t i = 0; i < found.count; i++)
	{
		RiftDiagnostic *diagnostic = found.items[i];
		bool stops_the_check = diagnostic->code == RIFT_DIAG_BAD_SCHEMA || diagnostic->code == RIFT_DIAG_CANNOT_READ ||
		                       diagnostic->code == RIFT_DIAG_CANNOT_WRITE ||
		                       rift_str_is(diagnostic->place.file, RIFT_PROJECT_FILE);
		if (stops_the_check || rift_path_within(part, diagnostic->place.file))
			rift_return_diagnostic(task, diagnostic);
	}
	return true;
}

bool rift_is_fragment(const RiftCheckJob *job, const char *path, RiftArena *arena)
{
	return rift_is_lone_file(path) ||
	       (!job->game && rift_is_content_folder(rift_path_name(rift_str(rift_real_path(arena, path)))));
}

void rift_check_path(RiftCheckJob *job, const char *path, RiftStr shown_folder, RiftTask *task)
{
	if (check_part_of_project(job, path, task))
		return;
	RiftModCheck mod = {
	    .job = job, .task = task, .shown_folder = shown_folder, .first_diagnostic = task->diagnostics.count};
	size_t files_before = job->file_count, errors_before = task->error_count;
	mod.tree = rift_vfs_open(path, task);
	if (!mod.tree)
		return;
	bool has_project = rift_vfs_find(mod.tree, RIFT_STR(RIFT_PROJECT_FILE)) != NULL;
	mod.is_fragment = !has_project && rift_is_fragment(job, path, &task->arena);
	check_mods(&mod);
	rift_vfs_close(mod.tree);
	if (job->file_count == files_before && task->error_count == errors_before && !has_project)
		rift_help(task,
		          rift_report(task, RIFT_DIAG_NOTHING_CHECKED,
		                      (RiftPlace){.file = shown_folder.size ? shown_folder : RIFT_STR(".")},
		                      "there is no file here that the game reads"),
		          "name a mod's folder or zip; any other archive must be unpacked first");
}
