#include "pipeline/check.h"

#include "base/path.h"
#include "check/lua_rules.h"
#include "games/riftbreaker/packs.h"
#include "games/riftbreaker/rules.h"
#include "pipeline/mods.h"

typedef struct RiftCheckGames
{
	/* The last game that was loaded by name or from `--game`. */
	RiftStr name;
	const RiftSchema *schema;
	bool has_sought_packs;
	/* NULL if none are named, or they cannot be read. */
	RiftPacks *packs;
} Games;

/* One mod on its way through the stages. */
typedef struct Mod
{
	RiftCheckJob *job;
	RiftTask *task;
	RiftVfs *tree;
	RiftStr shown_folder;
	/* NULL without riftmod.json. */
	const RiftProject *project;
	bool is_fragment;
	/* Folders of the tree that are no content of this mod: other mods, and the game's schemas. */
	RiftStrList foreign_folders;
	size_t first_diagnostic;
	RIFT_ARRAY(RiftCheckHooks) hooks;
	RiftLuaRules lua_rules;
} Mod;

static bool lies_below(RiftStr path, RiftStr folder)
{
	return path.size > folder.size && path.data[folder.size] == '/' &&
	       rift_str_equal_nocase(rift_str_slice(path, 0, folder.size), folder);
}

static bool is_no_content(void *context, RiftStr path)
{
	const Mod *mod = context;
	for (size_t i = 0; i < mod->foreign_folders.count; i++)
		if (lies_below(path, mod->foreign_folders.items[i]))
			return true;
	return rift_str_equal_nocase(path, RIFT_STR(RIFT_PROJECT_FILE)) ||
	       rift_str_equal_nocase(path, RIFT_STR(RIFT_BASELINE_FILE));
}

static Games *games_of(RiftCheckJob *job, RiftTask *task)
{
	return job->games = job->games ? job->games : RIFT_NEW(&task->arena, Games, 1);
}

static const RiftPacks *packs_of(RiftCheckJob *job, RiftTask *task)
{
	Games *games = games_of(job, task);
	const char *folder = games->has_sought_packs ? NULL : rift_packs_folder(job->packs, task);
	if (folder)
		games->packs = rift_packs_open(folder, task);
	games->has_sought_packs = true;
	return games->packs;
}

static const RiftSchema *load_named_game(RiftCheckJob *job, RiftStr name, RiftTask *task)
{
	Games *games = games_of(job, task);
	if (rift_str_is(name, RIFT_RIFTBREAKER) && packs_of(job, task))
		return games->packs->schema;
	if (!rift_str_equal(games->name, name))
	{
		games->name = name;
		games->schema = rift_schema_load(name.data, task);
	}
	return games->schema;
}

static const RiftSchema *load_own_game(Mod *mod, const RiftProjectPath *game)
{
	RiftTask *task = mod->task;
	RiftVfs *schemas = rift_vfs_open_below(mod->tree, game->path);
	RiftStr shown_folder = rift_path_join(&task->arena, mod->shown_folder, game->path);
	const RiftSchema *schema = NULL;
	if (rift_vfs_files(schemas).count)
		schema = rift_schema_load_tree(schemas, shown_folder, task);
	else
		rift_help(task, rift_report(task, RIFT_DIAG_BAD_SCHEMA, game->place, "there is no game `%s`", game->path.data),
		          "name `sandbox`, `riftbreaker`, or a folder of schemas in the project");
	rift_add_game_rules(&mod->lua_rules, schemas, shown_folder, task);
	rift_vfs_close(schemas);
	return schema;
}

static void add_rules_of_folder(Mod *mod, const char *game)
{
	RiftVfs *schemas = rift_vfs_open(game, mod->task);
	if (!schemas)
		return;
	rift_add_game_rules(&mod->lua_rules, schemas, rift_str(game), mod->task);
	rift_vfs_close(schemas);
}

/* A folder given with `--game` may lie inside the mod. */
static void pass_over_game_folder(Mod *mod, const char *game)
{
	RiftArena *arena = &mod->task->arena;
	RiftVfsFiles files = rift_vfs_files(mod->tree);
	const char *first = files.count ? rift_vfs_disk_path(mod->tree, files.items, arena) : NULL;
	const char *folder = rift_real_path(arena, game);
	if (!first || !folder)
		return;
	RiftStr top = rift_str_slice(rift_str(first), 0, strlen(first) - RIFT_MIN(strlen(first), files.items->path.size));
	const char *real_top = rift_real_path(arena, top.size ? rift_str_copy(arena, top).data : ".");
	if (real_top && rift_real_path_within(real_top, folder))
		RIFT_PUSH(arena, &mod->foreign_folders, rift_str_slice(rift_str(folder), strlen(real_top) + 1, SIZE_MAX));
}

static const RiftSchema *load_game(Mod *mod)
{
	const RiftProjectPath *own = mod->project ? &mod->project->game : NULL;
	bool has_own_schemas = own && !rift_is_builtin_game(own->path);
	if (has_own_schemas)
		RIFT_PUSH(&mod->task->arena, &mod->foreign_folders, own->path);
	if (mod->job->game && !rift_is_builtin_game(rift_str(mod->job->game)) && rift_is_folder(mod->job->game))
	{
		pass_over_game_folder(mod, mod->job->game);
		add_rules_of_folder(mod, mod->job->game);
	}
	if (mod->job->game)
		return load_named_game(mod->job, rift_str(mod->job->game), mod->task);
	return has_own_schemas ? load_own_game(mod, own)
	                       : load_named_game(mod->job, own ? own->path : RIFT_STR(RIFT_RIFTBREAKER), mod->task);
}

static void add_riftbreaker(Mod *mod, RiftCheckOptions *options)
{
	const RiftPacks *packs = packs_of(mod->job, mod->task);
	options->has_game_content = true;
	options->game_names = packs ? &packs->names : NULL;
	RIFT_PUSH(&mod->task->arena, &mod->hooks, rift_riftbreaker_hooks());
}

static void add_project(Mod *mod, RiftCheckOptions *options)
{
	rift_add_project_rules(&mod->lua_rules, mod->tree, mod->project, mod->shown_folder, mod->task);
	options->own_namespace = mod->project->id;
	for (size_t i = 0; i < mod->project->dependencies.count; i++)
		RIFT_PUSH(&mod->task->arena, &options->other_namespaces, mod->project->dependencies.items[i].id);
}

static void add_item_hooks(Mod *mod, const RiftSchema *schema)
{
	RiftCheckJob *job = mod->job;
	if (!mod->project || rift_is_riftbreaker(schema))
		return;
	rift_item_compiler_free(job->compiler);
	job->items.project = mod->project;
	job->compiler = rift_item_compiler_new(&job->items, mod->task);
	RIFT_PUSH(&mod->task->arena, &mod->hooks, rift_item_hooks(job->compiler));
}

static RiftCheck *check_with_schema(Mod *mod, const RiftSchema *schema)
{
	RiftCheckJob *job = mod->job;
	RiftTask *task = mod->task;
	RiftCheckOptions options = {.schema = schema,
	                            .shown_folder = mod->shown_folder,
	                            .is_fragment = mod->is_fragment,
	                            .keeps_trees = job->keeps_trees};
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
	RiftCheck *check = rift_check(mod->tree, &options, task);

	RiftPolicy policy = {.project = mod->project,
	                     .custom_codes = mod->lua_rules.scripts ? rift_script_rules_codes(mod->lua_rules.scripts)
	                                                            : (RiftStrList){0},
	                     .keeps_errors = !options.has_game_content,
	                     .baseline = job->baseline,
	                     .fixes = job->fixes};
	if (check->checked_count || mod->project)
	{
		rift_policy_apply(check, &policy, mod->first_diagnostic, &job->counts);
		job->mod_count++;
	}
	job->file_count += check->checked_count;
	return check;
}

RiftCheck *rift_check_tree(RiftCheckJob *job, RiftVfs *tree, const RiftProject *project, RiftTask *task)
{
	Mod mod = {.job = job, .task = task, .tree = tree, .project = project};
	const RiftSchema *schema = load_game(&mod);
	return schema ? check_with_schema(&mod, schema) : NULL;
}

/* False if the mod has a project file that does not even say what its game is. */
static bool read_project(Mod *mod)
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
	const char *disk_path = rift_vfs_disk_path(mod->tree, file, &task->arena);
	RiftStr folder = rift_path_folder(rift_str(disk_path));
	if (disk_path)
		project->folder = rift_str_copy(&task->arena, folder.size ? folder : RIFT_STR("."));
	rift_project_find_maps(project, mod->tree, task);
	mod->project = project;
	return is_sound || project->id.size || rift_str_is(project->game.path, RIFT_RIFTBREAKER);
}

static void check_mod(Mod *mod)
{
	const RiftSchema *schema = read_project(mod) ? load_game(mod) : NULL;
	if (schema)
		check_with_schema(mod, schema);
}

static void check_zips(const Mod *rest)
{
	RiftVfsFiles files = rift_vfs_files(rest->tree);
	for (const RiftVfsFile *file = files.items; file < files.items + files.count; file++)
	{
		bool is_zip = rift_path_has_extension(file->path, ".zip") && !rift_path_folder(file->path).size;
		const char *path = is_zip ? rift_vfs_disk_path(rest->tree, file, &rest->task->arena) : NULL;
		if (path)
			rift_check_path(rest->job, path, rift_path_join(&rest->task->arena, rest->shown_folder, file->path),
			                rest->task);
	}
}

static void check_mods(Mod *rest)
{
	RiftTask *task = rest->task;
	bool is_top_a_mod;
	RiftStrList folders = rift_find_mods(&task->arena, rest->tree, &is_top_a_mod);
	/* Only a project file marks a mod of a studio's game, whose folders may have any names. */
	bool needs_project = rest->job->game && !rift_str_is(rift_str(rest->job->game), RIFT_RIFTBREAKER);
	RiftStrList others = {0};
	for (size_t i = 1; i < folders.count && !rest->is_fragment; i++)
		if (!needs_project ||
		    rift_vfs_find(rest->tree, rift_path_join(&task->arena, folders.items[i], RIFT_STR(RIFT_PROJECT_FILE))))
		{
			RIFT_PUSH(&task->arena, &others, folders.items[i]);
			RIFT_PUSH(&task->arena, &rest->foreign_folders, folders.items[i]);
		}
	check_mod(rest);
	for (size_t i = 0; i < others.count; i++)
	{
		Mod mod = {.job = rest->job, .task = task, .first_diagnostic = task->diagnostics.count};
		mod.tree = rift_vfs_open_below(rest->tree, others.items[i]);
		mod.shown_folder = rift_path_join(&task->arena, rest->shown_folder, others.items[i]);
		check_mod(&mod);
		rift_vfs_close(mod.tree);
	}
	if (!is_top_a_mod && !needs_project)
		check_zips(rest);
}

static bool is_or_lies_below(RiftStr path, RiftStr part)
{
	return rift_str_equal_nocase(path, part) || lies_below(path, part);
}

/* A part of a project means nothing alone, so the whole is checked and what concerns other files is dropped. */
static bool check_part_of_project(RiftCheckJob *job, const char *path, RiftTask *task)
{
	const char *top = rift_project_find(&task->arena, path), *real = rift_real_path(&task->arena, path);
	if (!top || !real || strlen(real) <= strlen(top) || rift_path_has_extension(rift_str(path), ".zip"))
		return false;
	RiftStr part = rift_str_slice(rift_str(real), strlen(top) + 1, SIZE_MAX);
	if (is_or_lies_below(part, RIFT_STR("build")))
		return false;
	size_t first = task->diagnostics.count;
	rift_check_path(job, top, RIFT_STR(""), task);
	RiftDiagnostics found = rift_take_diagnostics(task, first);
	for (size_t i = 0; i < found.count; i++)
	{
		const RiftDiagnostic *diagnostic = found.items[i];
		bool stops_the_check = diagnostic->code == RIFT_DIAG_BAD_SCHEMA || diagnostic->code == RIFT_DIAG_CANNOT_READ ||
		                       rift_str_is(diagnostic->place.file, RIFT_PROJECT_FILE);
		if (stops_the_check || is_or_lies_below(diagnostic->place.file, part))
			rift_report_copy(task, diagnostic);
	}
	return true;
}

static bool is_fragment(RiftArena *arena, const char *path)
{
	if (!rift_is_folder(path))
		return !rift_path_has_extension(rift_str(path), ".zip");
	return rift_is_content_folder(rift_path_name(rift_str(rift_real_path(arena, path))));
}

void rift_check_path(RiftCheckJob *job, const char *path, RiftStr shown_folder, RiftTask *task)
{
	if (check_part_of_project(job, path, task))
		return;
	Mod mod = {.job = job, .task = task, .shown_folder = shown_folder, .first_diagnostic = task->diagnostics.count};
	size_t files_before = job->file_count, errors_before = task->error_count;
	mod.tree = rift_vfs_open(path, task);
	if (!mod.tree)
		return;
	bool has_project = rift_vfs_find(mod.tree, RIFT_STR(RIFT_PROJECT_FILE)) != NULL;
	mod.is_fragment = !has_project && is_fragment(&task->arena, path) && !(job->game && rift_is_folder(path));
	check_mods(&mod);
	rift_vfs_close(mod.tree);
	if (job->file_count == files_before && task->error_count == errors_before && !has_project)
		rift_report(task, RIFT_DIAG_NOTHING_CHECKED,
		            (RiftPlace){.file = shown_folder.size ? shown_folder : RIFT_STR(".")},
		            "there is no file here that the game reads");
}

void rift_check_job_end(RiftCheckJob *job)
{
	rift_item_compiler_free(job->compiler);
	job->compiler = NULL;
	if (job->games)
		rift_packs_close(job->games->packs);
	job->games = NULL;
}
