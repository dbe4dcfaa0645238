#include "check/lua_rules.h"

#include "base/path.h"

static bool lies_in_rules_folder(RiftStr path)
{
	return rift_str_equal_nocase(rift_path_folder(path), RIFT_STR("rules")) && rift_path_has_extension(path, ".lua");
}

static void add_script(RiftLuaRules *rules, RiftVfs *tree, const RiftVfsFile *file, RiftStr shown_folder,
                       RiftTask *task)
{
	RiftStr content;
	if (!rift_vfs_read(tree, file, RIFT_MAX_TEXT_SIZE, &task->arena, &content, task))
		return;
	rules->scripts = rules->scripts ? rules->scripts : rift_script_rules_new(&task->arena);
	rift_script_rules_add(rules->scripts, rift_path_join(&task->arena, shown_folder, file->path), content, task);
}

void rift_add_game_rules(RiftLuaRules *rules, RiftVfs *schemas, RiftStr shown_folder, RiftTask *task)
{
	RiftVfsFiles files = rift_vfs_files(schemas);
	for (size_t i = 0; i < files.count; i++)
		if (lies_in_rules_folder(files.items[i].path))
			add_script(rules, schemas, &files.items[i], shown_folder, task);
}

static bool is_rule(void *context, RiftStr path)
{
	const RiftLuaRules *rules = context;
	for (size_t i = 0; i < rules->paths.count; i++)
		if (rift_str_equal(rules->paths.items[i], path))
			return true;
	return false;
}

static void add_project_script(RiftLuaRules *rules, RiftVfs *tree, const RiftVfsFile *file, RiftStr shown_folder,
                               RiftTask *task)
{
	if (is_rule(rules, file->path))
		return;
	RIFT_PUSH(&task->arena, &rules->paths, file->path);
	add_script(rules, tree, file, shown_folder, task);
}

void rift_add_project_rules(RiftLuaRules *rules, RiftVfs *tree, const RiftProject *project, RiftStr shown_folder,
                            RiftTask *task)
{
	for (size_t i = 0; i < project->lua_rules.count; i++)
	{
		const RiftProjectPath *named = &project->lua_rules.items[i];
		const RiftVfsFile *file = rift_vfs_find(tree, named->path);
		if (file)
			add_project_script(rules, tree, file, shown_folder, task);
		else
			rift_report(task, RIFT_DIAG_MISSING_FILE, named->place, "there is no file `%s`", named->path.data);
	}
	RiftVfsFiles files = rift_vfs_files(tree);
	for (size_t i = 0; i < files.count; i++)
		if (lies_in_rules_folder(files.items[i].path))
			add_project_script(rules, tree, &files.items[i], shown_folder, task);
}

static void check_file(void *context, RiftFileCheck *turn)
{
	const RiftLuaRules *rules = context;
	if (rules->scripts && turn->file->doc && !turn->file->is_unread)
		rift_script_rules_check(rules->scripts, turn->file->doc, turn->task);
}

RiftCheckHooks rift_lua_rule_hooks(RiftLuaRules *rules)
{
	return (RiftCheckHooks){.context = rules, .skips = is_rule, .on_file = check_file};
}
