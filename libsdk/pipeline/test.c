#include "pipeline/test.h"

#include "base/utf8.h"

#define LARGEST_FILE ((uint64_t)1 << 30)

typedef RIFT_ARRAY(RiftBundle *) Bundles;

static bool has_bundle(const Bundles *bundles, RiftStr id)
{
	for (size_t i = 0; i < bundles->count; i++)
		if (rift_str_is(id, rift_bundle_info(bundles->items[i])->id))
			return true;
	return false;
}

static bool add_bundles(RiftBuildOptions options, Bundles *bundles, RiftNeighbours *neighbours, RiftArena *home,
                        RiftTask *task)
{
	RiftBuildResult built;
	RiftError error;
	RiftBuffer bytes = {.arena = home};
	options.into = &bytes;
	options.skips_maps = true;
	if (!rift_build(&options, &built, task))
		return false;
	RiftBundle *bundle = rift_bundle_open(bytes.data, bytes.size, NULL, &error);
	if (!bundle)
	{
		rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = rift_str(options.folder)}, "%s", error.message);
		return false;
	}
	RIFT_PUSH(&task->arena, bundles, bundle);
	for (size_t i = 0; i < built.project.dependencies.count; i++)
	{
		const RiftProjectDependency *dependency = &built.project.dependencies.items[i];
		const char *found = has_bundle(bundles, dependency->id)
		                        ? NULL
		                        : rift_dependency_find(&built.project, dependency, neighbours, task);
		if (found && !add_bundles((RiftBuildOptions){.folder = found}, bundles, neighbours, home, task))
			return false;
	}
	return true;
}

RiftMods *rift_project_mount(const char *folder, RiftTask *task)
{
	return rift_project_mount_edited((RiftBuildOptions){.folder = folder}, &task->arena, task);
}

RiftMods *rift_project_mount_edited(RiftBuildOptions options, RiftArena *home, RiftTask *task)
{
	Bundles bundles = {0};
	RiftError error;
	bool is_built = add_bundles(options, &bundles, &(RiftNeighbours){.arena = &task->arena}, home, task);
	RiftMods *mods = is_built ? rift_mods_mount(bundles.items, bundles.count, NULL, &error) : NULL;
	if (is_built && !mods)
		rift_help(task,
		          rift_report(task, RIFT_DIAG_BAD_DEPENDENCY, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)}, "%s",
		                      error.message),
		          "put its project beside this one, or in the folder that RIFTMOD_MODS names");
	for (size_t i = 0; i < bundles.count; i++)
		rift_bundle_close(bundles.items[i]);
	return mods;
}

typedef struct Run
{
	const RiftMods *mods;
	RiftStr only;
	RiftScenario scenario;
	RiftScenarioResults *results;
	RiftTask *task;
} Run;

static bool is_picked(const Run *run, RiftStr text)
{
	return !run->only.size || rift_str_find(rift_utf8_lower(&run->task->arena, text), run->only) != SIZE_MAX;
}

/* The build has already reported on the file, so it is read quietly. */
static void play_file(Run *run, RiftVfs *files, const RiftVfsFile *file)
{
	RiftSyntax syntax = rift_syntax_of(file->path);
	RiftTask quiet = {.jobs = 1};
	RiftStr content;
	if (syntax != RIFT_SYNTAX_NONE && rift_vfs_read(files, file, LARGEST_FILE, &quiet.arena, &content, &quiet))
	{
		RiftArena *arena = &run->task->arena;
		RiftDoc *doc = run->scenario.doc = rift_doc_read(&quiet.arena, file->path, content, &quiet);
		RIFT_EACH_NAMED (node, &doc->root, "Scenario")
		{
			run->scenario.node = node;
			if (!is_picked(run, file->path) && !is_picked(run, rift_child_value(node, "name")))
				continue;
			RiftScenarioResult result = rift_scenario_play(&run->scenario, run->mods, run->task);
			result.name = rift_str_copy(arena, result.name);
			result.place = (RiftPlace){.file = rift_str_copy(arena, file->path), .line = result.place.line};
			RIFT_PUSH(arena, run->results, result);
		}
	}
	rift_task_free(&quiet);
}

bool rift_test(const char *folder, RiftStr only, RiftScenarioResults *results, RiftTask *task)
{
	RiftMods *mods = rift_project_mount(folder, task);
	RiftProject project;
	RiftVfs *files = mods ? rift_project_open(folder, &project, task) : NULL;
	const RiftSchema *schema = files ? rift_schema_load("sandbox", task) : NULL;
	if (schema)
	{
		RiftScenario scenario = {.block = rift_schema_block(schema, RIFT_STR("Scenario")), .own_namespace = project.id};
		Run run = {mods, rift_utf8_lower(&task->arena, only), scenario, results, task};
		RiftVfsFiles list = rift_vfs_files(files);
		for (size_t i = 0; i < list.count; i++)
			play_file(&run, files, &list.items[i]);
	}
	rift_vfs_close(files);
	rift_mods_close(mods);
	return schema != NULL;
}
