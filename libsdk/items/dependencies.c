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
static RiftItemCompiler *resolve_dependency(RiftItemCompiler *compiler, const char *folder, RiftTask *task)
{
	RiftProject *project = RIFT_NEW(&task->arena, RiftProject, 1);
	RiftVfs *vfs = rift_project_load(folder, project, task) ? rift_vfs_open(folder, task) : NULL;
	if (!vfs)
		return NULL;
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
	return nested;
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

static RiftItemCompiler *compiler_of(RiftItemCompiler *root, RiftStr id)
{
	for (size_t i = 0; i < root->dependency_count; i++)
		if (rift_str_equal(root->dependencies[i]->options.project->id, id))
			return root->dependencies[i];
	return rift_str_equal(root->options.project->id, id) ? root : NULL;
}

/* NULL if it is not at hand. */
static const RiftCatalogue *load_dependency(RiftItemCompiler *compiler, const RiftProjectDependency *dependency)
{
	RiftItemCompiler *loaded = compiler_of(compiler->root, dependency->id);
	if (loaded && !loaded->is_resolved)
		rift_report(compiler->task, RIFT_DIAG_BAD_DEPENDENCY, dependency->place, "`%s` and `%s` depend on each other",
		            dependency->id.data, compiler->options.project->id.data);
	else if (!loaded && compiler->root->dependency_count == MOST_DEPENDENCIES)
		rift_report(compiler->task, RIFT_DIAG_OVER_LIMIT, dependency->place, "there are more than %d dependencies",
		            MOST_DEPENDENCIES);
	else if (!loaded)
	{
		const char *folder =
		    rift_dependency_find(compiler->options.project, dependency, &compiler->root->neighbours, compiler->task);
		RiftTask nested = {.jobs = compiler->task->jobs};
		loaded = folder ? resolve_dependency(compiler, folder, &nested) : NULL;
		if (rift_task_failed(&nested))
			report_broken(compiler, dependency, &nested);
		rift_arena_adopt(&compiler->task->arena, &nested.arena);
		rift_task_free(&nested);
	}
	return loaded && loaded->is_resolved ? &loaded->catalogue : NULL;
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
		const RiftCatalogue *catalogue = load_dependency(compiler, &project->dependencies.items[i]);
		if (catalogue)
			RIFT_PUSH(arena, &compiler->inheritance.dependencies, catalogue);
		else
			RIFT_PUSH(arena, &compiler->inheritance.absent, project->dependencies.items[i].id);
	}
}
