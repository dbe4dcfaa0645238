#include "pipeline/native.h"

#include "base/own_folder.h"
#include "base/path.h"
#include "games/riftbreaker/identity.h"
#include "games/riftbreaker/workspace.h"
#include "pipeline/destination.h"
#include "pipeline/native_draft.h"
#include "workshop/contents.h"

bool rift_native_compile(RiftCheckJob *job, RiftVfs *tree, const RiftProject *project, RiftNativeMod *mod,
                         RiftTask *task)
{
	job->builds = true;
	rift_check_tree(job, tree, project, task);
	RiftNativeDraft *draft = job->draft;
	job->draft = NULL;
	rift_item_compiler_free(draft ? draft->compiler : NULL);
	*mod = draft ? draft->mod : (RiftNativeMod){0};
	if (draft && !draft->is_whole && !rift_task_failed(task))
		rift_help(task,
		          rift_report(task, RIFT_DIAG_BAD_PATCH, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)},
		                      "an error in an item or a patch has been waived, but the mod cannot be built with it"),
		          "take it out of the baseline, the `rules` or its ignore comment to see it");
	return draft && !rift_task_failed(task);
}

RiftVfs *rift_native_open(RiftVfs *tree, RiftStr shown_folder, RiftPacks *packs, RiftTask *task)
{
	RiftCheckJob job = {.games = &(RiftCheckGames){.has_sought_packs = true, .packs = packs}};
	RiftModCheck mod = {.job = &job, .task = task, .tree = tree, .shown_folder = shown_folder};
	if (!rift_read_mod_project(&mod) || !mod.project || !rift_project_is_for_riftbreaker(mod.project))
		return rift_vfs_open_overlay(tree, rift_vfs_files(tree), NULL, 0);
	RiftNativeDraft *draft = rift_native_draft(&mod);
	rift_item_compiler_free(draft->compiler);
	return draft->mod.files;
}

static const char *refuse(RiftTask *task, RiftStr folder, const char *reason, const char *help)
{
	rift_help(task, rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = folder}, "%s", reason), "%s", help);
	return NULL;
}

static RiftStr folder_name(RiftArena *arena, const RiftProject *project)
{
	return project->id.size
	           ? project->id
	           : rift_plain_id(arena, rift_path_name(rift_str(rift_real_path(arena, project->folder.data))));
}

/* Whether the next build would take the files in this folder for sources. */
static bool is_among_sources(RiftArena *arena, const RiftProject *project, RiftStr folder)
{
	const char *top = rift_real_path(arena, project->folder.data), *real = NULL;
	RiftStr found = folder;
	while (!(real = rift_real_path(arena, found.size ? rift_str_copy(arena, found).data : ".")) &&
	       rift_path_folder(found).size < found.size)
		found = rift_path_folder(found);
	if (!top || !real || !rift_real_path_within(top, real))
		return false;
	RiftStr inside = rift_format(arena, "./%s/%.*s", rift_real_path_below(top, real).data,
	                             RIFT_STR_ARG(rift_str_slice(folder, found.size, SIZE_MAX)));
	return rift_path_normalize(arena, inside, &inside) && !rift_path_within(RIFT_STR("build"), inside);
}

const char *rift_native_destination(const RiftProject *project, const char *chosen, RiftTask *task)
{
	if (!chosen)
		return rift_destination(project, NULL, folder_name(&task->arena, project), task);
	return is_among_sources(&task->arena, project, rift_str(chosen))
	           ? refuse(task, rift_str(chosen), "this folder lies among the project's sources",
	                    "name one in `build`, or outside the project")
	           : chosen;
}

const char *rift_install_destination(RiftCheckJob *job, const RiftProject *project, const RiftNativeMod *mod,
                                     RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const RiftPacks *packs = rift_job_packs(job, task);
	if (!packs)
	{
		rift_help(task,
		          rift_report(task, RIFT_DIAG_NEEDS_PACKS, (RiftPlace){0}, "nothing says where the game is installed"),
		          "name its `packs` folder with `--packs`; `riftmod locate` shows where it was looked for");
		return NULL;
	}
	RiftStr real_packs = rift_str(rift_real_path(arena, packs->folder));
	if (!rift_str_equal_nocase(rift_path_name(real_packs), RIFT_STR("packs")))
		return refuse(task, real_packs, "these zips are not in an installed game's `packs` folder",
		              "name the game's folder with `--packs`, or the mod's with `-o`");
	RiftStr mods = rift_path_join(arena, rift_path_folder(real_packs), RIFT_STR("mods"));
	RiftStr folder = rift_path_join(arena, mods, folder_name(arena, project));
	const char *real_mods = rift_real_path(arena, mods.data);
	if (real_mods && rift_real_path_within(real_mods, rift_real_path(arena, project->folder.data)))
		return refuse(task, project->folder, "the project lies in the game's `mods`, so the game would load it twice",
		              "move the project out of `mods`, and install it from there");
	const RiftVfsFile *manifest = rift_workspace_find(mod->files);
	RiftStr installed = rift_folder_guid(arena, folder.data);
	if (installed.size && !(manifest && rift_str_equal_nocase(installed, rift_path_stem(manifest->path))))
		return refuse(task, folder, "another mod is installed here: its GUID is not this project's",
		              "give this project another `id`, or remove that folder");
	return folder.data;
}

bool rift_native_write(const RiftProject *project, const RiftNativeMod *mod, const char *folder,
                       RiftNativeCounts *counts, RiftTask *task)
{
	RiftFolderFiles outputs = {0};
	RiftParcels files = rift_files_for_players(project, mod->files, task);
	for (size_t i = 0; i < files.count; i++)
	{
		const RiftParcel *file = &files.items[i];
		RiftStr content = {file->content, file->disk_path ? 0 : (size_t)file->size};
		RIFT_PUSH(&task->arena, &outputs,
		          (RiftFolderFile){.path = file->path, .content = content, .copy_of = file->disk_path});
		counts->size += file->size;
	}
	counts->file_count = outputs.count;
	return !rift_task_failed(task) && rift_write_own_folder(folder, outputs, task);
}
