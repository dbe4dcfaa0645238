#include "pipeline/show.h"

#include "base/suggest.h"
#include "pipeline/build.h"

static void keep_only_errors(RiftTask *task)
{
	RiftDiagnostics found = rift_take_diagnostics(task, 0);
	for (size_t i = 0; i < found.count; i++)
		if (found.items[i]->severity == RIFT_ERROR)
			rift_report_copy(task, found.items[i]);
}

static const RiftEntry *find_entry(const RiftCatalogue *catalogue, RiftStr name, RiftTask *task)
{
	RiftStr id = rift_id_qualify(&task->arena, catalogue->owner, name);
	const RiftEntry *entry = rift_catalogue_find(catalogue, id);
	RiftSuggestion suggestion = {.wanted = rift_str_slice(id, rift_id_owner(id).size + 1, SIZE_MAX)};
	RiftStr nearest = {0};
	for (size_t i = 0; !entry && i < catalogue->entries.count; i++)
	{
		RiftStr other = catalogue->entries.items[i]->id;
		RiftStr short_id = rift_str_slice(other, rift_id_owner(other).size + 1, SIZE_MAX);
		rift_suggestion_offer(&suggestion, short_id);
		nearest = suggestion.best.data == short_id.data ? other : nearest;
	}
	if (entry)
		return entry;
	RiftDiagnostic *diagnostic =
	    rift_report(task, RIFT_DIAG_DANGLING_REFERENCE, (RiftPlace){0}, "there is no item `%.*s`", RIFT_STR_ARG(id));
	if (nearest.size)
		rift_help(task, diagnostic, "did you mean `%.*s`?", RIFT_STR_ARG(nearest));
	return NULL;
}

static bool show_item(const RiftShowOptions *options, RiftShown *shown, RiftTask *task)
{
	const RiftCatalogue *catalogue = rift_item_compiler_catalogue(shown->job.compiler);
	const RiftEntry *entry = find_entry(catalogue, options->name, task);
	if (!entry)
		return false;
	shown->name = entry->id;
	shown->is_abstract = entry->is_abstract;
	shown->tree = entry->is_abstract ? entry->heritage : entry->tree;
	if (!rift_task_failed(task) && !entry->is_abstract)
		rift_add_content_figures(&shown->figures, catalogue, entry, options->loot, task);
	return true;
}

static bool show_blueprint(const RiftShowOptions *options, RiftVfs *files, RiftShown *shown, RiftTask *task)
{
	const char *folder = rift_packs_folder(options->packs, task);
	RiftPacks *packs = folder ? rift_packs_open(folder, task) : NULL;
	bool is_found = (packs || !folder) && rift_blueprint_resolve(&shown->blueprint, files, packs, options->name, task);
	shown->name = options->name;
	shown->tree = shown->blueprint.tree;
	rift_packs_close(packs);
	return is_found;
}

bool rift_show(const RiftShowOptions *options, RiftShown *shown, RiftTask *task)
{
	*shown = (RiftShown){0};
	RiftProject *project = RIFT_NEW(&task->arena, RiftProject, 1);
	bool is_project = rift_project_find(&task->arena, options->path) != NULL;
	RiftVfs *files = is_project ? rift_project_open(options->path, project, task) : rift_vfs_open(options->path, task);
	bool is_shown = false;
	if (!files)
		return false;
	if (!is_project || rift_str_is(project->game.path, RIFT_RIFTBREAKER))
		is_shown = show_blueprint(options, files, shown, task);
	else
	{
		rift_check_tree(&shown->job, files, project, task);
		keep_only_errors(task);
		is_shown = shown->job.compiler && show_item(options, shown, task);
	}
	rift_vfs_close(files);
	return is_shown;
}

void rift_shown_free(RiftShown *shown)
{
	rift_check_job_end(&shown->job);
	rift_blueprint_release(&shown->blueprint);
}
