#include "pipeline/check.h"

#include "base/path.h"
#include "games/riftbreaker/rules.h"
#include "pipeline/check_mod.h"
#include "pipeline/exports.h"
#include "pipeline/map_check.h"
#include "pipeline/native_draft.h"

static bool is_no_content(void *context, RiftStr path)
{
	const RiftModCheck *mod = context;
	for (size_t i = 0; i < mod->foreign_folders.count; i++)
		if (rift_path_within(mod->foreign_folders.items[i], path))
			return true;
	return rift_str_equal_nocase(path, RIFT_STR(RIFT_PROJECT_FILE)) ||
	       rift_str_equal_nocase(path, RIFT_STR(RIFT_BASELINE_FILE)) ||
	       rift_str_ends_with_nocase(path, RIFT_STR(".schema.json"));
}

static void add_riftbreaker(RiftModCheck *mod, RiftCheckOptions *options)
{
	const RiftPacks *packs = rift_job_packs(mod->job, mod->task);
	options->has_game_content = true;
	options->game_names = packs ? &packs->names : NULL;
	RIFT_PUSH(&mod->task->arena, &mod->hooks, rift_riftbreaker_hooks());
}

static void add_project(RiftModCheck *mod, RiftCheckOptions *options)
{
	if (!mod->whole)
		rift_add_project_rules(&mod->lua_rules, mod->tree, mod->project, mod->shown_folder, mod->task);
	options->own_namespace = mod->project->id;
	for (size_t i = 0; i < mod->project->dependencies.count; i++)
		RIFT_PUSH(&mod->task->arena, &options->other_namespaces, mod->project->dependencies.items[i].id);
}

static void add_item_hooks(RiftModCheck *mod, const RiftSchema *schema)
{
	RiftCheckJob *job = mod->job;
	static const RiftProject loose_files = {.id = {"", 0}, .language = {"en", 2}};
	if (mod->project ? rift_is_riftbreaker(schema) : mod->is_fragment || !rift_is_sandbox(schema))
		return;
	rift_item_compiler_free(job->compiler);
	job->items.project = mod->project ? mod->project : &loose_files;
	job->items.last_map = &job->last_map;
	job->compiler = rift_item_compiler_new(&job->items, mod->task);
	RIFT_PUSH(&mod->task->arena, &mod->hooks, rift_item_hooks(job->compiler));
	if (mod->project)
		RIFT_PUSH(&mod->task->arena, &mod->hooks, rift_map_hooks(job));
}

static void drop_draft(RiftCheckJob *job)
{
	if (!job->draft)
		return;
	rift_vfs_close(job->draft->mod.files);
	rift_item_compiler_free(job->draft->compiler);
	job->draft = NULL;
}

static RiftCheckOptions gather_rules(RiftModCheck *mod, const RiftSchema *schema)
{
	RiftCheckJob *job = mod->job;
	RiftTask *task = mod->task;
	RiftCheckOptions options = {.schema = schema,
	                            .shown_folder = mod->shown_folder,
	                            .is_fragment = mod->is_fragment,
	                            .keeps_trees = job->keeps_trees,
	                            .whole = mod->whole};
	if (mod->project)
		add_project(mod, &options);
	if (rift_is_riftbreaker(schema))
		add_riftbreaker(mod, &options);
	RIFT_PUSH(&task->arena, &mod->hooks, rift_lua_rule_hooks(&mod->lua_rules));
	RIFT_PUSH(&task->arena, &mod->hooks, (RiftCheckHooks){.context = mod, .skips = is_no_content});
	add_item_hooks(mod, schema);
	for (size_t i = 0; i < job->hook_count; i++)
		RIFT_PUSH(&task->arena, &mod->hooks, job->hooks[i]);
	options.hooks = mod->hooks.items;
	options.hook_count = mod->hooks.count;
	return options;
}

static void apply_policy(const RiftModCheck *mod, const RiftCheck *check)
{
	RiftCheckJob *job = mod->job;
	RiftPolicy policy = {.project = mod->project,
	                     .custom_codes = mod->lua_rules.scripts ? rift_script_rules_codes(mod->lua_rules.scripts)
	                                                            : (RiftStrList){0},
	                     .keeps_errors = !check->options.has_game_content,
	                     .baseline = job->baseline,
	                     .fixes = job->fixes,
	                     .part = job->part};
	rift_policy_apply(check, &policy, mod->first_diagnostic, &job->counts);
}

static RiftCheck *check_with_schema(RiftModCheck *mod, const RiftSchema *schema)
{
	RiftCheckJob *job = mod->job;
	RiftCheckOptions options = gather_rules(mod, schema);
	drop_draft(job);
	job->draft = mod->project && !mod->whole && rift_is_riftbreaker(schema) ? rift_native_draft(mod) : NULL;
	RiftCheck *check = rift_check(job->draft ? job->draft->mod.files : mod->tree, &options, mod->task);
	if (!job->builds)
		rift_map_reading_free(&job->last_map);
	const RiftCheck *sources = job->draft ? rift_native_trace(job->draft, check) : check;
	if (check->checked_count || mod->project)
	{
		apply_policy(mod, sources);
		job->mod_count++;
	}
	job->file_count += sources->checked_count;
	return check;
}

RiftCheck *rift_check_tree(RiftCheckJob *job, RiftVfs *tree, const RiftProject *project, RiftTask *task)
{
	RiftModCheck mod = {.job = job, .task = task, .tree = tree, .project = project};
	const RiftSchema *schema = rift_load_mod_game(&mod);
	return schema ? check_with_schema(&mod, schema) : NULL;
}

bool rift_read_mod_project(RiftModCheck *mod)
{
	RiftTask *task = mod->task;
	const RiftVfsFile *file = rift_vfs_find(mod->tree, RIFT_STR(RIFT_PROJECT_FILE));
	RiftStr text;
	if (!file)
		return true;
	if (!rift_vfs_read(mod->tree, file, RIFT_MAX_TEXT_SIZE, &task->arena, &text, task))
		return false;
	RiftProject *project = RIFT_NEW(&task->arena, RiftProject, 1);
	bool is_sound =
	    rift_project_parse(rift_path_join(&task->arena, mod->shown_folder, file->path), text, project, task);
	project->folder = rift_str_copy(&task->arena, rift_str(rift_vfs_folder(mod->tree)));
	rift_project_find_maps(project, mod->tree, task);
	mod->project = project;
	return is_sound || project->id.size || rift_project_is_for_riftbreaker(project);
}

RiftCheck *rift_check_mod(RiftModCheck *mod)
{
	const RiftSchema *schema = rift_read_mod_project(mod) ? rift_load_mod_game(mod) : NULL;
	if (schema && mod->project && mod->project->folder.size)
		rift_exports_check(mod->project, mod->task);
	return schema ? check_with_schema(mod, schema) : NULL;
}

RiftCheck *rift_check_mod_part(RiftModCheck *mod)
{
	mod->hooks.count = mod->hooks.capacity = 0;
	return check_with_schema(mod, mod->whole->options.schema);
}

void rift_check_job_end(RiftCheckJob *job)
{
	rift_item_compiler_free(job->compiler);
	job->compiler = NULL;
	rift_map_reading_free(&job->last_map);
	drop_draft(job);
	if (job->games)
		rift_packs_close(job->games->packs);
	job->games = NULL;
}
