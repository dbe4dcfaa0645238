#include "pipeline/build.h"

#include "base/path.h"
#include "bundle/content.h"
#include "pipeline/check.h"
#include "pipeline/destination.h"
#include "pipeline/native.h"

typedef struct Build
{
	const RiftBuildOptions *options;
	RiftBuildResult *result;
	RiftVfs *files;
	const RiftItems *items;
	RiftTask *task;
} Build;

void rift_build_memory_free(RiftBuildMemory *memory)
{
	rift_picture_cache_free(&memory->pictures);
	rift_arena_free(&memory->maps.arena);
	rift_watch_end(&memory->watch);
}

static RiftStr way_to_a_project(RiftArena *arena, const char *folder)
{
	RiftFolderEntries entries = {0};
	rift_folder_list(arena, folder, &entries);
	for (size_t i = 0; i < entries.count; i++)
	{
		RiftStr name = entries.items[i].name, inner = rift_path_join(arena, rift_str(folder), name);
		if (rift_is_file(rift_path_join(arena, inner, RIFT_STR(RIFT_PROJECT_FILE)).data))
			return rift_format(arena, "the folder `%.*s` holds a project: go into it with `cd`, or name it",
			                   RIFT_STR_ARG(name));
		if (rift_path_has_extension(name, ".manifest"))
			return RIFT_STR("`riftmod new riftbreaker-adopt FOLDER` makes a project of a mod for The Riftbreaker");
	}
	return RIFT_STR("`riftmod new item FOLDER` starts a project");
}

void rift_report_no_project(const char *folder, RiftTask *task)
{
	RiftDiagnostic *diagnostic =
	    rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = rift_str(folder)}, "%s",
	                rift_real_path(&task->arena, folder) ? "there is no " RIFT_PROJECT_FILE " here or in a folder above"
	                                                     : "there is no such folder");
	rift_help(task, diagnostic, "%s", way_to_a_project(&task->arena, folder).data);
}

RiftVfs *rift_project_open(const char *folder, RiftProject *project, RiftTask *task)
{
	bool is_top = rift_is_file(rift_path_join(&task->arena, rift_str(folder), RIFT_STR(RIFT_PROJECT_FILE)).data);
	const char *top = is_top ? folder : rift_project_find(&task->arena, folder);
	if (!top)
	{
		rift_report_no_project(folder, task);
		return NULL;
	}
	RiftVfs *files = rift_project_load(top, project, task) || project->id.size ? rift_vfs_open(top, task) : NULL;
	if (files)
		rift_project_find_maps(project, files, task);
	return files;
}

static RiftStr bundle_name(const Build *build)
{
	const RiftMapOptions *maps = &build->options->maps;
	const char *id = build->result->project.id.data;
	return maps->shard_count > 1 ? rift_format(&build->task->arena, "%s.%u-of-%u" RIFT_BUNDLE_EXTENSION, id,
	                                           maps->shard + 1, maps->shard_count)
	                             : rift_format(&build->task->arena, "%s" RIFT_BUNDLE_EXTENSION, id);
}

/* Unless something else has written the bundle since. */
static const RiftBakedMaps *remembered_maps(const Build *build)
{
	const RiftBuildMemory *memory = build->options->memory;
	RiftFileInfo now;
	bool is_ours = memory && rift_os_info(build->result->output, &now) == 0 && now.size == memory->watch.output.size &&
	               now.modified_ns == memory->watch.output.modified_ns;
	return is_ours ? &memory->maps : NULL;
}

static void remember_maps(const Build *build, RiftBakedMaps *baked)
{
	RiftBuildMemory *memory = build->options->memory;
	if (!memory || rift_os_info(build->result->output, &memory->watch.output) != 0)
		return;
	RiftBakedMaps forgotten = memory->maps;
	memory->maps = *baked;
	*baked = forgotten;
}

static void write_content(const Build *build, RiftBundleWriter *writer)
{
	rift_write_content(writer, build->items, build->task);
	build->result->item_count = build->items->items.count;
	build->result->patch_count = build->items->patches.count;
	build->result->asset_count = build->items->assets.count;
	build->result->language_count = build->items->languages.count;
}

static void list_used_files(const Build *build, const RiftBakedMaps *baked)
{
	RiftArena *arena = &build->task->arena;
	RiftStrList *used = &build->result->used_files;
	for (size_t i = 0; i < build->items->assets.count; i++)
		RIFT_PUSH(arena, used,
		          rift_str_slice(build->items->assets.items[i].name, build->result->project.id.size + 1, SIZE_MAX));
	for (size_t i = 0; i < baked->maps.count; i++)
		for (size_t k = 0; k < baked->maps.items[i].sources.count; k++)
			RIFT_PUSH(arena, used, rift_str_copy(arena, baked->maps.items[i].sources.items[k]));
}

static void write_bundle(const Build *build, RiftBundleWriter *writer, RiftMapReading *last_map)
{
	RiftBuildResult *result = build->result;
	RiftMapOptions options = build->options->maps;
	RiftMapJob maps = {
	    &result->project, build->files, last_map, build->items, options, writer, .before = remembered_maps(build)};
	RiftBundleIdentity identity = {&result->project, build->items->schema->game, options.shard, options.shard_count};
	if (!build->options->skips_maps)
		rift_write_maps(&maps, build->task);
	list_used_files(build, &maps.baked);
	if (options.shard == 0 && !rift_task_failed(build->task))
		write_content(build, writer);
	if (rift_task_failed(build->task))
		rift_writer_discard(writer);
	else if (rift_writer_commit(writer, &identity, &result->size))
		remember_maps(build, &maps.baked);
	result->maps = maps.summaries;
	rift_arena_free(&maps.baked.arena);
}

/* A file that is half saved can be valid and empty, and a running game would then lose its items. */
static bool is_abandoned(const Build *build)
{
	RiftBuildMemory *memory = build->options->memory;
	build->result->is_abandoned = memory && rift_watch_has_news(&memory->watch);
	if (build->result->is_abandoned)
		rift_take_diagnostics(build->task, 0);
	return build->result->is_abandoned;
}

static void check_and_write(Build *build)
{
	const RiftBuildOptions *options = build->options;
	RiftCheckJob job = {.builds = true,
	                    .items = {.compiles_assets = !options->skips_maps && options->maps.shard == 0,
	                              .sound_assets = options->sound_assets,
	                              .pictures = options->memory ? &options->memory->pictures : NULL}};
	rift_check_tree(&job, build->files, &build->result->project, build->task);
	RiftBundleWriter *writer = NULL;
	if (!is_abandoned(build) && job.compiler && !rift_task_failed(build->task))
	{
		build->items = rift_item_compiler_result(job.compiler);
		writer = options->into ? rift_writer_open_memory(options->into, build->task)
		                       : rift_writer_open(build->result->output, build->task);
	}
	if (writer)
		write_bundle(build, writer, &job.last_map);
	rift_check_job_end(&job);
}

static void build_native(const Build *build)
{
	const RiftBuildOptions *options = build->options;
	RiftBuildResult *result = build->result;
	RiftCheckJob job = {.packs = options->packs, .items.pictures = options->memory ? &options->memory->pictures : NULL};
	RiftNativeMod mod;
	RiftNativeCounts counts = {0};
	bool is_compiled = rift_native_compile(&job, build->files, &result->project, &mod, build->task);
	if (!is_abandoned(build) && is_compiled)
		result->output = options->installs ? rift_install_destination(&job, &result->project, &mod, build->task)
		                                   : rift_native_destination(&result->project, options->output, build->task);
	if (result->output)
		rift_native_write(&result->project, &mod, result->output, &counts, build->task);
	result->item_count = mod.item_count;
	result->patch_count = mod.patched_count;
	result->file_count = counts.file_count;
	result->size = counts.size;
	rift_vfs_close(mod.files);
	rift_check_job_end(&job);
}

bool rift_build(const RiftBuildOptions *options, RiftBuildResult *result, RiftTask *task)
{
	*result = (RiftBuildResult){0};
	Build build = {options, result, rift_project_open(options->folder, &result->project, task), NULL, task};
	RiftVfs *disk = build.files;
	if (!disk)
		return false;
	if (options->unsaved_count)
		build.files = rift_vfs_open_overlay(disk, rift_vfs_files(disk), options->unsaved, options->unsaved_count);
	if (options->memory)
		rift_picture_cache_trim(&options->memory->pictures);
	bool is_native = rift_project_is_for_riftbreaker(&result->project);
	if (is_native && options->skips_maps)
		rift_report(task, RIFT_DIAG_CANNOT_READ, result->project.game.place,
		            "only The Riftbreaker itself can play this mod; `riftmod check` checks it");
	else if (is_native)
		build_native(&build);
	else if (options->installs)
		rift_report(task, RIFT_DIAG_CANNOT_WRITE, result->project.game.place,
		            "only a mod for The Riftbreaker can be installed; name the folder for a bundle with -o");
	else if (options->into ||
	         (result->output = rift_destination(&result->project, options->output, bundle_name(&build), task)) != NULL)
		check_and_write(&build);
	rift_vfs_close(build.files == disk ? NULL : build.files);
	rift_vfs_close(disk);
	return !rift_task_failed(task) && !result->is_abandoned;
}
