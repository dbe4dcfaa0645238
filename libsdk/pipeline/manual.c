#include "pipeline/manual.h"

#include "export/bulk.h"
#include "games/riftbreaker/packs.h"
#include "games/riftbreaker/rules.h"
#include "manual/manual.h"
#include "pipeline/exports.h"

typedef struct Sources
{
	const RiftSchema *game;
	RiftPacks *riftbreaker;
	/* Either may be NULL. The first is closed with `riftbreaker`, if there is that. */
	RiftVfs *packs, *mod;
} Sources;

/* The Riftbreaker's own files also teach the components and fields that its schema lacks. */
static Sources open_sources(const RiftManualOptions *options, RiftTask *task)
{
	Sources sources = {.game = options->game, .mod = options->mod ? rift_vfs_open(options->mod, task) : NULL};
	bool is_riftbreaker = rift_is_riftbreaker(options->game);
	const char *folder = is_riftbreaker ? rift_packs_folder(options->packs, task) : options->packs;
	if (folder && !is_riftbreaker)
		sources.packs = rift_vfs_open_packs(folder, task);
	else if (folder && (sources.riftbreaker = rift_packs_open(folder, task)) != NULL)
	{
		sources.game = sources.riftbreaker->schema;
		sources.packs = rift_packs_files(sources.riftbreaker, task);
	}
	return sources;
}

static void close_sources(const Sources *sources)
{
	if (!sources->riftbreaker)
		rift_vfs_close(sources->packs);
	rift_packs_close(sources->riftbreaker);
	rift_vfs_close(sources->mod);
}

static RiftManualPart part_of(const RiftSchema *schema, const Sources *from, RiftStr schema_folder, RiftTask *task)
{
	return from->packs
	           ? (RiftManualPart){schema, rift_find_uses(schema, from->packs, RIFT_STR(""), task), "the game's packs"}
	           : (RiftManualPart){schema, rift_find_uses(schema, from->mod, schema_folder, task), "the project"};
}

static void write_parts(const RiftManualOptions *options, const Sources *sources, RiftManualResult *result,
                        RiftTask *task)
{
	RiftManualPart parts[3];
	size_t count = 0;
	const RiftSchema *items = rift_schema_of_items(sources->game, task);
	parts[count++] = part_of(sources->game, sources, options->schema_folder, task);
	if (items != sources->game)
		parts[count++] = part_of(items, &(Sources){.mod = sources->mod}, RIFT_STR("patches"), task);
	parts[count++] = part_of(rift_schema_builtin(RIFT_PROJECT_SCHEMA, task), &(Sources){0}, RIFT_STR(""), task);
	if (rift_task_failed(task))
		return;
	RiftFolderFiles files = rift_manual_files(&task->arena, parts, count);
	rift_write_own_folder(options->output, files, task);
	result->written_count = files.count;
	for (size_t i = 0; i < count; i++)
		result->read_count += parts[i].uses.file_count;
}

bool rift_write_manual(const RiftManualOptions *options, RiftManualResult *result, RiftTask *task)
{
	*result = (RiftManualResult){0};
	Sources sources = open_sources(options, task);
	if (!rift_task_failed(task) && rift_may_spell_out(sources.game, task))
		write_parts(options, &sources, result, task);
	close_sources(&sources);
	return !rift_task_failed(task);
}
