#include "pipeline/show.h"

#include "base/path.h"
#include "base/suggest.h"
#include "pipeline/mount.h"
#include "pipeline/native.h"
#include "scenario/figures.h"

/* Besides the errors, a file that is passed over matters, since it may hold what was asked for. */
static void report_what_matters(RiftDiagnostics found, RiftTask *task)
{
	for (size_t i = 0; i < found.count; i++)
		if (found.items[i]->severity == RIFT_ERROR || found.items[i]->code == RIFT_DIAG_NOTHING_CHECKED)
			rift_return_diagnostic(task, found.items[i]);
}

static RiftStr without_owner(RiftStr id)
{
	return rift_str_slice(id, rift_id_owner(id).size + 1, SIZE_MAX);
}

/* Whichever mod it belongs to. */
static RiftStr nearest_id(const RiftCatalogue *catalogue, RiftStr id)
{
	RiftSuggestion suggestion = {.wanted = without_owner(id)};
	RiftStr nearest = {0};
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		RiftStr other = catalogue->entries.items[i]->id;
		rift_suggestion_offer(&suggestion, without_owner(other));
		nearest = suggestion.best.data == without_owner(other).data ? other : nearest;
	}
	return nearest;
}

static const RiftEntry *find_entry(const RiftCatalogue *catalogue, RiftStr name, RiftTask *task)
{
	RiftStr id = rift_id_qualify(&task->arena, catalogue->owner, name);
	const RiftEntry *entry = rift_catalogue_find(catalogue, id);
	if (!entry)
		rift_suggest(task,
		             rift_report(task, RIFT_DIAG_DANGLING_REFERENCE, (RiftPlace){0}, "there is no item `%.*s`",
		                         RIFT_STR_ARG(id)),
		             nearest_id(catalogue, id));
	return entry;
}

static void add_figure(RiftShown *shown, RiftArena *arena, RiftStr group, const char *name, double value,
                       const char *unit)
{
	RIFT_PUSH(arena, &shown->figures, (RiftDerivedFigure){group, rift_str(name), value, rift_str(unit)});
}

static void add_weapon_figures(RiftShown *shown, const RiftMods *mods, const char *id, RiftArena *arena)
{
	RiftWeaponFigures weapon;
	if (!rift_weapon_figures(mods, id, &weapon))
		return;
	RiftStr group = rift_format(arena, "Against %d health at %d m", RIFT_FIGURES_HEALTH, RIFT_FIGURES_DISTANCE);
	add_figure(shown, arena, group, "damage per second", weapon.damage_per_second, "");
	add_figure(shown, arena, group, "shots per second", weapon.shots_per_second, "");
	if (weapon.seconds_to_kill >= 0)
		add_figure(shown, arena, group, "time to kill", weapon.seconds_to_kill, "s");
}

static void add_vehicle_figures(RiftShown *shown, const RiftMods *mods, const char *id, RiftArena *arena)
{
	RiftStr group = RIFT_STR("With the parts that it starts with");
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	RiftVehicleStats stats;
	if (world && rift_vehicle_stats(mods, world, rift_item_spawn(world, id), &stats))
	{
		add_figure(shown, arena, group, "mass", stats.mass, "kg");
		add_figure(shown, arena, group, "power", stats.power, "kW");
		add_figure(shown, arena, group, "top speed", stats.top_speed, "m/s");
		add_figure(shown, arena, group, "acceleration", stats.acceleration, "m/s²");
		add_figure(shown, arena, group, "braking distance", stats.braking_distance, "m");
		add_figure(shown, arena, group, "range", stats.range, "m");
	}
	rift_world_destroy(world);
}

/* These come from playing the item, which takes a build of the project and of all that it depends on. */
static void add_played_figures(const RiftShowOptions *options, RiftShown *shown, RiftTask *task)
{
	if (!rift_merged_child(&shown->tree, "Behaviour") && !rift_merged_child(&shown->tree, "Vehicle"))
		return;
	const char *id = rift_str_copy(&task->arena, shown->name).data;
	RiftTask own = {.jobs = task->jobs};
	RiftMods *mods = rift_project_mount(options->path, &own);
	if (mods)
	{
		add_weapon_figures(shown, mods, id, &task->arena);
		add_vehicle_figures(shown, mods, id, &task->arena);
	}
	for (size_t i = 0; i < own.diagnostics.count; i++)
		if (own.diagnostics.items[i]->severity == RIFT_ERROR)
			rift_set_severity(task, rift_report_copy(task, own.diagnostics.items[i]), RIFT_NOTE);
	rift_mods_close(mods);
	rift_task_free(&own);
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
	if (rift_task_failed(task) || entry->is_abstract)
		return true;
	add_played_figures(options, shown, task);
	rift_add_content_figures(&shown->figures, catalogue, entry, options->loot, task);
	return true;
}

static bool show_blueprint(const RiftShowOptions *options, RiftVfs *files, RiftShown *shown, RiftTask *task)
{
	const char *folder = rift_packs_folder(options->packs, task);
	RiftPacks *packs = folder ? rift_packs_open(folder, task) : NULL;
	RiftVfs *built = rift_native_open(files, RIFT_STR(""), packs, task);
	RiftDiagnostics of_building = rift_take_diagnostics(task, 0);
	bool is_found = (packs || !folder) && rift_blueprint_resolve(&shown->blueprint, built, packs, options->name, task);
	report_what_matters(of_building, task);
	shown->name = options->name;
	shown->tree = shown->blueprint.tree;
	rift_vfs_close(built);
	rift_packs_close(packs);
	return is_found;
}

/* As after a forgotten `cd`. The names of blueprints nearly all have a `/`, and those of items none. */
static bool asks_for_item_of_inner_project(const RiftVfs *tree, RiftStr name)
{
	RiftVfsFiles files = rift_vfs_files(tree);
	for (size_t i = 0; i < files.count && !rift_str_has(name, "/"); i++)
		if (rift_str_is(rift_path_name(files.items[i].path), RIFT_PROJECT_FILE) &&
		    rift_path_folder(files.items[i].path).size)
			return true;
	return false;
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
	if (!is_project || rift_project_is_for_riftbreaker(project))
		is_shown = show_blueprint(options, files, shown, task);
	else
	{
		rift_check_tree(&shown->job, files, project, task);
		report_what_matters(rift_take_diagnostics(task, 0), task);
		is_shown = shown->job.compiler && show_item(options, shown, task);
	}
	if (!is_shown && !is_project && asks_for_item_of_inner_project(files, options->name))
	{
		rift_take_diagnostics(task, 0);
		rift_report_no_project(options->path, task);
	}
	rift_vfs_close(files);
	return is_shown;
}

void rift_shown_free(RiftShown *shown)
{
	rift_check_job_end(&shown->job);
	rift_blueprint_release(&shown->blueprint);
}
