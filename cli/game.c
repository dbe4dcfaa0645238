#include "game.h"

#include "export/bulk.h"
#include "pipeline/exports.h"

bool choose_game(Invocation *call, const char *otherwise, ChosenGame *game)
{
	RiftTask *task = call->task;
	const char *named = option_text(call, "--game"), *start = call->operand_count ? call->operands[0] : ".";
	const char *folder = named ? NULL : rift_project_find(&task->arena, start);
	RiftProject *project = folder ? RIFT_NEW(&task->arena, RiftProject, 1) : NULL;
	*game = (ChosenGame){.project = project};
	if (!project)
		game->schema = rift_schema_load(named ? named : call->operand_count ? start : otherwise, task);
	else if (rift_project_load(folder, project, task))
		game->schema = rift_project_schema(project, task);
	return game->schema && rift_may_spell_out(game->schema, task);
}
