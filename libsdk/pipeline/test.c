#include "pipeline/test.h"

#include "base/utf8.h"
#include "pipeline/mount.h"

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
	if (syntax != RIFT_SYNTAX_NONE && rift_vfs_read(files, file, RIFT_MAX_TEXT_SIZE, &quiet.arena, &content, &quiet))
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
