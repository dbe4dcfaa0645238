#include "pipeline/map_check.h"

#include "base/path.h"
#include "items/catalogue.h"
#include "tiles/tile_map.h"

static void warn_of_stray_map(void *context, RiftFileCheck *turn)
{
	(void)context;
	const RiftNode *entry = turn->file->doc ? rift_child(&turn->file->doc->root, "TileMap") : NULL;
	if (!entry || !rift_block_field(turn->file->top, entry->key))
		return;
	RiftDiagnostic *stray = rift_report(turn->task, RIFT_DIAG_NOTHING_CHECKED, rift_key_place(turn->file->doc, entry),
	                                    "this tile map is passed over, since it is no map of the project");
	rift_help(turn->task, stray, "move it into `maps`, or list it under `maps` in " RIFT_PROJECT_FILE);
}

/* Where the player starts, or else the first place that the mission sends them to. NULL if it names neither. */
static const RiftNamedPoint *find_start(const RiftMissionGraph *mission)
{
	for (RiftPointRole role = RIFT_POINT_START; role <= RIFT_POINT_GOAL; role++)
		for (size_t use = 0; use < mission->uses.count; use++)
			for (size_t i = 0; mission->uses.items[use].role == role && i < mission->points.count; i++)
				if (rift_str_equal(mission->points.items[i].name, mission->uses.items[use].name))
					return &mission->points.items[i];
	return NULL;
}

static bool is_cut_off(const RiftMissionGraph *mission, RiftStr name, const RiftTileMap *tiles, uint32_t region)
{
	bool is_known = false;
	for (size_t i = 0; i < mission->points.count; i++)
	{
		if (!rift_str_equal(mission->points.items[i].name, name))
			continue;
		if (rift_tile_region_at(tiles, mission->points.items[i].position) == region)
			return false;
		is_known = true;
	}
	return is_known && !rift_point_is_apart(tiles, name);
}

/* The layout has joined the map's points, but knows nothing of those that a mission brings along. */
static void check_mission(const RiftMissionGraph *mission, const RiftTileMap *tiles, RiftTask *task)
{
	const RiftNamedPoint *start = find_start(mission);
	uint32_t region = start ? rift_tile_region_at(tiles, start->position) : RIFT_TILE_NONE;
	for (size_t i = 0; start && i < mission->uses.count; i++)
	{
		const RiftPointUse *use = &mission->uses.items[i];
		if (use->role != RIFT_POINT_MENTIONED && is_cut_off(mission, use->name, tiles, region))
			rift_help(task,
			          rift_report(task, RIFT_DIAG_UNREACHABLE_POINT, use->place, "`%.*s` cannot be reached from `%.*s`",
			                      RIFT_STR_ARG(use->name), RIFT_STR_ARG(start->name)),
			          "move it, or make it a Point of the map, to which a drawn layout opens a way");
	}
}

static void check_map(RiftCheck *check, const RiftItems *items, const RiftProjectMap *map, RiftMapReading *reading)
{
	RiftTask *task = check->task;
	rift_map_read(reading, items->project, map, check->vfs, task);
	for (size_t i = 0; i < reading->task.diagnostics.count; i++)
	{
		RiftDiagnostic shown = *reading->task.diagnostics.items[i];
		shown.place.file = rift_path_join(&reading->task.arena, check->options.shown_folder, shown.place.file);
		rift_report_copy(task, &shown);
	}
	RiftStr name = rift_id_qualify(&task->arena, items->project->id, map->name);
	for (size_t i = 0; reading->scene.tiles && i < items->missions.count; i++)
		if (rift_str_equal(items->missions.items[i].map, name))
			check_mission(&items->missions.items[i], reading->scene.tiles, task);
	check->checked_count++;
}

/* The reader of scenes follows a map's paths on disk. */
static void note_map_in_zip(const RiftCheck *check, const RiftVfsFile *file)
{
	RiftPlace place = {.file = rift_path_join(&check->task->arena, check->options.shown_folder, file->path)};
	RiftDiagnostic *note = rift_report(check->task, RIFT_DIAG_NOTHING_CHECKED, place, "a map in a zip is not checked");
	rift_help(check->task, note, "unpack the project to check it");
	rift_set_severity(check->task, note, RIFT_NOTE);
}

static void check_maps(void *context, RiftCheck *check)
{
	RiftCheckJob *job = context;
	const RiftItems *items = rift_item_compiler_result(job->compiler);
	const RiftProject *project = items->project;
	for (size_t i = 0; i < project->maps.count; i++)
	{
		const RiftVfsFile *file = rift_vfs_find(check->vfs, project->maps.items[i].scene);
		if (!file || !rift_is_placement_file(file->path))
			continue;
		if (project->folder.size)
			check_map(check, items, &project->maps.items[i], &job->last_map);
		else
			note_map_in_zip(check, file);
	}
}

RiftCheckHooks rift_map_hooks(RiftCheckJob *job)
{
	return (RiftCheckHooks){.context = job, .on_file = warn_of_stray_map, .on_finish = check_maps};
}
