#include "pipeline/maps.h"

#include "bake/glb/glb.h"
#include "bake/report/mission.h"
#include "bake/report/review.h"
#include "base/output.h"
#include "base/path.h"
#include "base/table.h"
#include "bundle/map.h"
#include "pipeline/map_build.h"
#include "pipeline/map_sound.h"

#define NEVER_THE_SAME 0
#define PICTURE_WIDTH 1280
#define PICTURE_HEIGHT 720

static uint64_t stamp_of(const RiftMapJob *job, const RiftProjectMap *map, RiftStr name, const RiftStrList *sources)
{
	uint64_t settings[] = {map->has_authored_lod, map->colliders, map->is_instanced, map->is_audited};
	uint64_t stamp = rift_hash(name.data, name.size, rift_hash(map->scene.data, map->scene.size, 0));
	stamp = rift_hash(settings, sizeof settings, rift_hash(&map->cell_size, sizeof map->cell_size, stamp));
	stamp = rift_hash(&map->voxel_size, sizeof map->voxel_size, stamp + map->has_acoustics);
	stamp = rift_hash(&map->budgets, sizeof map->budgets, stamp);
	for (size_t i = 0; i < sources->count; i++)
	{
		/* The tree was listed before anything was read, so a file that is saved during the bake counts as changed. */
		const RiftVfsFile *file = rift_vfs_find(job->files, sources->items[i]);
		if (!file)
			return NEVER_THE_SAME;
		stamp = rift_hash(&file->size, sizeof file->size, rift_hash(&file->stamp, sizeof file->stamp, stamp));
	}
	return stamp;
}

static void remember(RiftMapJob *job, const RiftProjectMap *map, RiftStr name, RiftStrList sources)
{
	RiftArena *arena = &job->baked.arena;
	RiftBakedMap baked = {0};
	for (size_t i = 0; i < sources.count; i++)
		RIFT_PUSH(arena, &baked.sources, rift_str_copy(arena, sources.items[i]));
	baked.stamp = stamp_of(job, map, name, &baked.sources);
	RIFT_PUSH(arena, &job->baked.maps, baked);
}

static bool carry_over(RiftMapJob *job, const RiftProjectMap *map, RiftStr name)
{
	if (job->options.report_folder || job->options.glb_folder)
		return false;
	for (size_t i = 0; job->before && i < job->before->maps.count; i++)
	{
		const RiftBakedMap *old = &job->before->maps.items[i];
		if (old->stamp != NEVER_THE_SAME && old->stamp == stamp_of(job, map, name, &old->sources) &&
		    rift_carry_over_map(job->writer, name))
		{
			remember(job, map, name, old->sources);
			return true;
		}
	}
	return false;
}

static RiftBakeOptions bake_options(const RiftMapJob *job, const RiftProjectMap *map)
{
	static const RiftColliderMode colliders[] = {[RIFT_PROJECT_COLLIDERS_AUTHORED] = RIFT_COLLIDERS_AUTHORED,
	                                             [RIFT_PROJECT_COLLIDERS_BOX] = RIFT_COLLIDERS_BOX,
	                                             [RIFT_PROJECT_COLLIDERS_MESH] = RIFT_COLLIDERS_MESH};
	bool needs_colliders = map->has_acoustics && map->colliders == RIFT_PROJECT_COLLIDERS_AUTHORED;
	return (RiftBakeOptions){.cell_size = map->cell_size,
	                         .lod = map->has_authored_lod ? RIFT_LOD_AUTHORED : RIFT_LOD_AUTO,
	                         .colliders = needs_colliders ? RIFT_COLLIDERS_AUTHORED_OR_MESH : colliders[map->colliders],
	                         .shard = job->options.shard,
	                         .shard_count = job->options.shard_count};
}

static void summarize(const RiftReview *review, const RiftMapBuild *build, RiftMapSummary *summary, RiftArena *arena)
{
	RiftBuffer text = {.arena = arena}, json = {.arena = arena};
	rift_review_text(review, &text);
	rift_append_bytes(&text, build->text.data, build->text.size);
	rift_review_json(review, (RiftStr){build->json.data, build->json.size}, &json);
	summary->text = rift_buffer_text(&text);
	summary->json = rift_buffer_text(&json);
	summary->report = rift_str_copy(arena, review->report);
}

static RiftStr draw(const RiftBake *bake, RiftArena *arena, RiftTask *task)
{
	RiftBakeRays rays = rift_bake_rays(bake, &task->arena, task->jobs);
	if (rift_bounds_is_empty(rays.bounds))
		return (RiftStr){0};
	RiftColours colours = rift_colours_load(bake->scene, SIZE_MAX, &task->arena, task->jobs);
	RiftPictureCamera camera =
	    rift_picture_frame(rays.bounds, rays.bounds, (RiftVec3){-0.5, -0.6, -0.8}, PICTURE_WIDTH, PICTURE_HEIGHT);
	RiftPicture picture = rift_picture_draw(&rays.high, &colours, &camera, &task->arena, task->jobs);
	return rift_picture_jpeg(&picture, arena);
}

static void write_meshes(RiftMapBuild *build)
{
	if (build->writer)
		rift_write_map(build->writer, build->name, build->bake, build->is_instanced, build->task);
}

static void show_missions(RiftMapBuild *build)
{
	for (size_t i = 0; build->items && i < build->items->missions.count; i++)
		if (rift_str_equal(build->items->missions.items[i].map, build->name))
			RIFT_PUSH(&build->task->arena, &build->panels, rift_mission_panel(&build->items->missions.items[i]));
}

/* In the order of their sections. */
static RiftMapStage *const stages[] = {
    write_meshes,
    rift_build_sound,
    show_missions,
};

/* Such as `FOLDER/town.html`, or `FOLDER/town.1-of-2.html` for a shard. */
static const char *path_in(const char *folder, const RiftMapBuild *build, const char *extension)
{
	const RiftBakeOptions *options = &build->bake->options;
	RiftArena *arena = &build->task->arena;
	RiftStr name = build->map->name;
	if (options->shard_count > 1)
		name = rift_format(arena, "%s.%u-of-%u", name.data, options->shard + 1, options->shard_count);
	return rift_path_join(arena, rift_str(folder), rift_format(arena, "%s%s", name.data, extension)).data;
}

static void write_side_files(const RiftMapOptions *options, const RiftMapBuild *build, RiftStr report)
{
	RiftGlbResult written;
	if (options->report_folder)
		rift_file_write(path_in(options->report_folder, build, ".html"), report, build->task);
	if (options->glb_folder && !rift_task_failed(build->task))
		rift_glb_write(build->bake, path_in(options->glb_folder, build, ".glb"), RIFT_GLB_LIMIT, &written, build->task);
}

static void use_bake(RiftMapJob *job, RiftMapBuild *build, RiftMapSummary *summary, RiftArena *arena)
{
	const RiftProjectMap *map = build->map;
	for (size_t i = 0; i < RIFT_COUNT(stages) && !rift_task_failed(build->task); i++)
		stages[i](build);
	RiftReviewOptions options = {map->budgets, map->is_audited, build->makes_report, build->panels};
	RiftReview review = rift_review_bake(build->bake, &options, build->task);
	summarize(&review, build, summary, arena);
	write_side_files(&job->options, build, review.report);
	if (job->options.draws_picture && map == job->project->maps.items)
		summary->picture = draw(build->bake, arena, build->task);
}

static void bake_scene(RiftMapJob *job, const RiftProjectMap *map, const RiftScene *scene, RiftMapSummary *summary,
                       RiftArena *arena, RiftTask *task)
{
	RiftBakeOptions options = bake_options(job, map);
	RiftBake bake;
	RiftMapBuild build = {.map = map,
	                      .name = summary->name,
	                      .items = job->items,
	                      .bake = &bake,
	                      .is_instanced = map->is_instanced || job->options.is_instanced,
	                      .writer = job->writer,
	                      .makes_report = job->options.report_folder || !job->writer,
	                      .text.arena = &task->arena,
	                      .json.arena = &task->arena,
	                      .task = task};
	if (rift_bake(&bake, scene, &options, task))
		use_bake(job, &build, summary, arena);
	rift_bake_free(&bake);
}

/* From the top of the project. */
static RiftStrList sources_of(const RiftScene *scene, const RiftProject *project, RiftArena *arena)
{
	const char *top = rift_real_path(arena, project->folder.data);
	RiftStrList sources = {0};
	for (size_t i = 0; i < scene->files.count; i++)
		RIFT_PUSH(arena, &sources, rift_real_path_below(top, scene->files.items[i].data));
	return sources;
}

/* With a task of its own, which frees the map's memory and keeps another's errors from stopping its stages. */
static void bake_map(RiftMapJob *job, const RiftProjectMap *map, RiftMapSummary *summary, RiftTask *task)
{
	RiftTask own = rift_task_like(task);
	RiftMapReading *reading = job->last_map;
	rift_map_read(reading, job->project, map, job->files, task);
	/* The check has told of a placement file's faults, at the levels that the project gives them. */
	if (!reading->is_read || !reading->scene.is_placement_file)
		rift_report_copies(&own, &reading->task);
	if (reading->is_read)
	{
		bake_scene(job, map, &reading->scene, summary, &task->arena, &own);
		remember(job, map, summary->name, sources_of(&reading->scene, job->project, &own.arena));
	}
	rift_map_reading_free(reading);
	rift_report_copies(task, &own);
	rift_task_free(&own);
}

static RiftStr full_name(const RiftProject *project, const RiftProjectMap *map, RiftArena *arena)
{
	return rift_format(arena, "%s:%s", project->id.data, map->name.data);
}

void rift_write_maps(RiftMapJob *job, RiftTask *task)
{
	for (size_t i = 0; i < job->project->maps.count; i++)
	{
		const RiftProjectMap *map = &job->project->maps.items[i];
		RiftMapSummary summary = {.name = full_name(job->project, map, &task->arena)};
		if (!carry_over(job, map, summary.name))
			bake_map(job, map, &summary, task);
		RIFT_PUSH(&task->arena, &job->summaries, summary);
	}
}

RiftStr rift_map_report(const RiftProject *project, RiftVfs *files, const RiftItems *items, const RiftProjectMap *map,
                        RiftTask *task)
{
	RiftMapJob job = {.project = project, .files = files, .last_map = &(RiftMapReading){0}, .items = items};
	RiftMapSummary summary = {.name = full_name(project, map, &task->arena)};
	bake_map(&job, map, &summary, task);
	rift_arena_free(&job.baked.arena);
	return summary.report;
}
