#include "base/path.h"
#include "pipeline/check_mod.h"

static RiftCheckGames *games_of(RiftCheckJob *job, RiftTask *task)
{
	return job->games = job->games ? job->games : RIFT_NEW(&task->arena, RiftCheckGames, 1);
}

RiftPacks *rift_job_packs(RiftCheckJob *job, RiftTask *task)
{
	RiftCheckGames *games = games_of(job, task);
	const char *folder = games->has_sought_packs ? NULL : rift_packs_folder(job->packs, task);
	if (folder)
		games->packs = rift_packs_open(folder, task);
	games->has_sought_packs = true;
	job->used_packs = games->packs ? games->packs->folder : NULL;
	return games->packs;
}

static const RiftSchema *load_named_game(RiftCheckJob *job, RiftStr name, RiftTask *task)
{
	RiftCheckGames *games = games_of(job, task);
	if (rift_str_is(name, RIFT_RIFTBREAKER) && rift_job_packs(job, task))
		return games->packs->schema;
	if (!rift_str_equal(games->name, name))
	{
		games->name = name;
		games->schema = rift_schema_load(name.data, task);
	}
	return games->schema;
}

static const RiftSchema *load_own_game(RiftModCheck *mod, const RiftProjectPath *game)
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

static void add_rules_of_folder(RiftModCheck *mod, const char *game)
{
	RiftVfs *schemas = rift_vfs_open(game, mod->task);
	if (!schemas)
		return;
	rift_add_game_rules(&mod->lua_rules, schemas, rift_str(game), mod->task);
	rift_vfs_close(schemas);
}

/* A folder given with `--game` may lie inside the mod. */
static void pass_over_game_folder(RiftModCheck *mod, const char *game)
{
	RiftArena *arena = &mod->task->arena;
	const char *top = rift_vfs_folder(mod->tree);
	RiftStr folder = rift_real_path_below(top ? rift_real_path(arena, top) : NULL, rift_real_path(arena, game));
	if (folder.size)
		RIFT_PUSH(arena, &mod->foreign_folders, folder);
}

const RiftSchema *rift_load_mod_game(RiftModCheck *mod)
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
