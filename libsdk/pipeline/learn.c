#include "pipeline/learn.h"

#include "base/path.h"
#include "check/learn.h"
#include "project/project.h"

static bool holds_only_packs(const RiftVfs *tree)
{
	RiftVfsFiles files = rift_vfs_files(tree);
	size_t zip_count = 0;
	for (size_t i = 0; i < files.count; i++)
	{
		if (rift_syntax_of(files.items[i].path) == RIFT_SYNTAX_ENT)
			return false;
		zip_count +=
		    rift_path_has_extension(files.items[i].path, ".zip") && !rift_path_folder(files.items[i].path).size;
	}
	return zip_count > 0;
}

static RiftVfs *open_source(const char *path, RiftTask *task)
{
	RiftVfs *tree = rift_vfs_open(path, task);
	if (!tree || !rift_is_folder(path) || !holds_only_packs(tree))
		return tree;
	rift_vfs_close(tree);
	return rift_vfs_open_packs(path, task);
}

static bool is_project_file(void *context, RiftStr path)
{
	(void)context;
	return rift_str_equal_nocase(rift_path_name(path), RIFT_STR(RIFT_PROJECT_FILE));
}

static RiftStr game_section(RiftArena *arena, const char *base_game)
{
	RiftStr text = base_game ? rift_format(arena, "game\n{\n\tname \"learned\"\n\textends \"%s\"\n}\n", base_game)
	                         : RIFT_STR("game\n{\n\tname \"learned\"\n\tcomplete false\n}\n");
	return rift_padded_copy(arena, text);
}

bool rift_learn_schema(const char *path, const char *base_game, RiftLearned *learned, RiftTask *task)
{
	RiftStr game = game_section(&task->arena, base_game);
	const RiftSchema *known = rift_schema_parse(RIFT_STR("learned.ent"), game, task);
	RiftVfs *tree = known ? open_source(path, task) : NULL;
	if (!tree)
		return false;
	size_t first = task->diagnostics.count;
	RiftLearner *learner = rift_learner_new(known, task);
	RiftCheckHooks hooks = rift_learner_hooks(learner);
	hooks.skips = is_project_file;
	learned->file_count =
	    rift_check_files(tree, &(RiftCheckOptions){.schema = known, .hooks = &hooks, .hook_count = 1}, task)
	        ->checked_count;
	learned->text = rift_format(&task->arena, "%s%s", game.data, rift_learner_finish(learner).data);
	rift_vfs_close(tree);
	rift_keep_read_failures(task, first);
	if (!learned->file_count && !rift_task_failed(task))
		rift_set_severity(task,
		                  rift_report(task, RIFT_DIAG_NOTHING_CHECKED, (RiftPlace){.file = rift_str(path)},
		                              "there is no file here to learn from"),
		                  RIFT_ERROR);
	return !rift_task_failed(task);
}
