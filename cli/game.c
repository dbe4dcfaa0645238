#include "game.h"

#include "export/bulk.h"
#include "pipeline/exports.h"
#include "pipeline/mods.h"

static bool is_riftbreaker_mod(const char *path)
{
	RiftTask quiet = {.jobs = 1};
	RiftVfs *tree = rift_vfs_open(path, &quiet);
	bool is_mod = false;
	rift_find_mods(&quiet.arena, tree, &is_mod);
	rift_vfs_close(tree);
	rift_task_free(&quiet);
	return is_mod;
}

/* Schemas come first, since their folders may have the names of a mod's. */
static ChosenGame game_at(const char *path, RiftTask *task)
{
	size_t first = task->diagnostics.count;
	const RiftSchema *schema = rift_schema_load(path, task);
	if (schema || !is_riftbreaker_mod(path))
		return (ChosenGame){.schema = schema};
	rift_take_diagnostics(task, first);
	return (ChosenGame){.schema = rift_schema_load(RIFT_RIFTBREAKER, task), .mod = path};
}

static ChosenGame game_of_project(const char *folder, RiftTask *task)
{
	RiftProject *project = RIFT_NEW(&task->arena, RiftProject, 1);
	return (ChosenGame){rift_project_load(folder, project, task) ? rift_project_schema(project, task) : NULL, project,
	                    folder};
}

bool choose_game(Invocation *call, const char *otherwise, ChosenGame *game)
{
	RiftTask *task = call->task;
	const char *named = option_text(call, "--game"), *operand = call->operand_count ? call->operands[0] : NULL;
	const char *top = named ? NULL : rift_project_find(&task->arena, operand ? operand : ".");
	if (top)
		*game = game_of_project(top, task);
	else if (operand && !named)
		*game = game_at(operand, task);
	else
		*game = (ChosenGame){.schema = rift_schema_load(named ? named : otherwise, task), .mod = operand};
	return game->schema && rift_may_spell_out(game->schema, task);
}
