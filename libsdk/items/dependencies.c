#include "base/path.h"
#include "check/policy/policy.h"
#include "items/compiler.h"

static RiftStrList dependency_ids(RiftArena *arena, const RiftProject *project)
{
	RiftStrList ids = {0};
	for (size_t i = 0; i < project->dependencies.count; i++)
		RIFT_PUSH(arena, &ids, project->dependencies.items[i].id);
	return ids;
}

static bool is_no_content(void *context, RiftStr path)
{
	const RiftProject *project = context;
	return rift_str_equal_nocase(path, RIFT_STR(RIFT_BASELINE_FILE)) ||
	       (rift_path_within(project->game.path, path) && !rift_is_builtin_game(project->game.path));
}

/* With this project's schema, so that the trees of both are made of the same fields. */
static void resolve_dependency(RiftItemCompiler *compiler, const char *folder, RiftTask *task)
{
	RiftProject *project = RIFT_NEW(&task->arena, RiftProject, 1);
	RiftVfs *vfs = rift_project_load(folder, project, task) ? rift_vfs_open(folder, task) : NULL;
	if (!vfs)
		return;
	RiftStr game = compiler->options.project->game.path;
	if (rift_is_builtin_game(project->game.path) && !rift_str_equal(project->game.path, game))
		rift_report(task, RIFT_DIAG_BAD_DEPENDENCY, project->game.place, "its game is `%s`", project->game.path.data);
	rift_project_find_maps(project, vfs, task);
	RiftItemCompiler *nested = rift_item_compiler_new(&(RiftItemOptions){.project = project}, task);
	nested->root = compiler->root;
	nested->root->dependencies[nested->root->dependency_count++] = nested;
	RiftCheckHooks hooks[] = {rift_item_hooks(nested), {.context = project, .skips = is_no_content}};
	hooks[0].on_finish = NULL;
	rift_check(vfs,
	           &(RiftCheckOptions){
	               .schema = compiler->items.schema,
	               .hooks = hooks,
	               .hook_count = RIFT_COUNT(hooks),
	               .shown_folder = rift_format(&task->arena, "../%.*s", RIFT_STR_ARG(rift_path_name(rift_str(folder)))),
	               .own_namespace = project->id,
	               .other_namespaces = dependency_ids(&task->arena, project)},
	           task);
	rift_vfs_close(vfs);
}

static void report_broken(RiftItemCompiler *compiler, const RiftProjectDependency *dependency, RiftTask *nested)
{
	rift_diagnostics_sort(&nested->diagnostics);
	RiftDiagnostic *const *first = nested->diagnostics.items;
	while ((*first)->severity != RIFT_ERROR)
		first++;
	rift_report(compiler->task, RIFT_DIAG_BAD_DEPENDENCY, dependency->place, "`%s` cannot be used: %.*s:%u: %.*s",
	            dependency->id.data, RIFT_STR_ARG((*first)->place.file), (*first)->place.line,
	            RIFT_STR_ARG((*first)->message));
}

/* `dependency_count` if it has not been met yet. */
static size_t place_of(const RiftItemCompiler *root, RiftStr id)
{
	size_t place = 0;
	while (place < root->dependency_count && !rift_str_equal(root->dependencies[place]->options.project->id, id))
		place++;
	return place;
}

static void load_dependency(RiftItemCompiler *compiler, const RiftProjectDependency *dependency)
{
	const char *folder =
	    rift_dependency_find(compiler->options.project, dependency, &compiler->root->neighbours, compiler->task);
	RiftTask nested = {.jobs = compiler->task->jobs};
	if (folder)
		resolve_dependency(compiler, folder, &nested);
	if (rift_task_failed(&nested))
		report_broken(compiler, dependency, &nested);
	rift_arena_adopt(&compiler->task->arena, &nested.arena);
	rift_task_free(&nested);
}

/* Its place among the root's, or RIFT_NONE if it is not at hand. */
static size_t require_dependency(RiftItemCompiler *compiler, const RiftProjectDependency *dependency)
{
	const RiftItemCompiler *root = compiler->root;
	size_t place = place_of(root, dependency->id);
	bool is_known = place < root->dependency_count;
	if (is_known ? !root->dependencies[place]->is_resolved : rift_str_equal(root->options.project->id, dependency->id))
		rift_report(compiler->task, RIFT_DIAG_BAD_DEPENDENCY, dependency->place, "`%s` and `%s` depend on each other",
		            dependency->id.data, compiler->options.project->id.data);
	else if (place == MOST_DEPENDENCIES)
		rift_report(compiler->task, RIFT_DIAG_OVER_LIMIT, dependency->place, "there are more than %d dependencies",
		            MOST_DEPENDENCIES);
	else if (!is_known)
		load_dependency(compiler, dependency);
	return place < root->dependency_count && root->dependencies[place]->is_resolved ? place : RIFT_NONE;
}

/* Each before those that it depends on, so that its patches to them count. */
static void list_catalogues(RiftItemCompiler *compiler, const RiftItemCompiler *needy, bool *is_listed)
{
	for (size_t i = 0; i < needy->needs.count; i++)
	{
		size_t place = needy->needs.items[i];
		if (is_listed[place])
			continue;
		is_listed[place] = true;
		const RiftItemCompiler *needed = compiler->root->dependencies[place];
		RIFT_PUSH(&compiler->task->arena, &compiler->inheritance.dependencies, &needed->catalogue);
		list_catalogues(compiler, needed, is_listed);
	}
}

void rift_load_dependencies(RiftItemCompiler *compiler)
{
	const RiftProject *project = compiler->options.project;
	RiftArena *arena = &compiler->task->arena;
	const RiftItemCompiler *whole = compiler->options.whole;
	if (whole)
	{
		compiler->inheritance.dependencies = whole->inheritance.dependencies;
		compiler->inheritance.absent = whole->inheritance.absent;
		return;
	}
	for (size_t i = 0; i < project->dependencies.count; i++)
	{
		size_t place = require_dependency(compiler, &project->dependencies.items[i]);
		if (place != RIFT_NONE)
			RIFT_PUSH(arena, &compiler->needs, place);
		else
			RIFT_PUSH(arena, &compiler->inheritance.absent, project->dependencies.items[i].id);
	}
	list_catalogues(compiler, compiler, (bool[MOST_DEPENDENCIES]){0});
}

RiftStrList *rift_used_names(const RiftItemCompiler *compiler)
{
	RiftStrList *names = RIFT_NEW(&compiler->task->arena, RiftStrList, 1);
	for (size_t i = 0; i < compiler->file_count; i++)
	{
		const RiftSummary *summary = &compiler->check->files[i].summary;
		for (size_t j = 0; j < summary->uses.count; j++)
			RIFT_PUSH(&compiler->task->arena, names, summary->uses.items[j].name);
		for (size_t j = 0; j < summary->bases.count; j++)
			RIFT_PUSH(&compiler->task->arena, names, summary->bases.items[j].name);
	}
	return names;
}
