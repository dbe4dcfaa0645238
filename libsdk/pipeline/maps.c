#include "pipeline/maps.h"

#include "bake/report/picture.h"
#include "bake/report/review.h"
#include "base/path.h"
#include "base/table.h"
#include "bundle/map.h"

#define NEVER_THE_SAME 0
#define PICTURE_WIDTH 1280
#define PICTURE_HEIGHT 720

static uint64_t stamp_of(const RiftMapJob *job, const RiftProjectMap *map, RiftStr name, const RiftStrList *sources)
{
	uint64_t settings[] = {map->has_authored_lod, map->colliders, map->is_instanced, map->is_audited};
	uint64_t stamp = rift_hash(name.data, name.size, rift_hash(map->scene.data, map->scene.size, 0));
	stamp = rift_hash(settings, sizeof settings, rift_hash(&map->cell_size, sizeof map->cell_size, stamp));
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

static void remember(RiftMapJob *job, const RiftProjectMap *map, RiftStr name, const RiftStrList *paths, size_t skipped)
{
	RiftArena *arena = &job->baked.arena;
	RiftBakedMap baked = {0};
	for (size_t i = 0; i < paths->count; i++)
		RIFT_PUSH(arena, &baked.sources, rift_str_copy(arena, rift_str_slice(paths->items[i], skipped, SIZE_MAX)));
	baked.stamp = stamp_of(job, map, name, &baked.sources);
	RIFT_PUSH(arena, &job->baked.maps, baked);
}

static bool carry_over(RiftMapJob *job, const RiftProjectMap *map, RiftStr name)
{
	for (size_t i = 0; job->before && i < job->before->maps.count; i++)
	{
		const RiftBakedMap *old = &job->before->maps.items[i];
		if (old->stamp != NEVER_THE_SAME && old->stamp == stamp_of(job, map, name, &old->sources) &&
		    rift_carry_over_map(job->writer, name))
		{
			remember(job, map, name, &old->sources, 0);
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
	return (RiftBakeOptions){.cell_size = map->cell_size,
	                         .lod = map->has_authored_lod ? RIFT_LOD_AUTHORED : RIFT_LOD_AUTO,
	                         .colliders = colliders[map->colliders],
	                         .shard = job->options.shard,
	                         .shard_count = job->options.shard_count};
}

static void summarize(const RiftReview *review, RiftMapSummary *summary, RiftArena *arena)
{
	RiftBuffer text = {.arena = arena}, json = {.arena = arena};
	rift_review_text(review, &text);
	rift_review_json(review, &json);
	summary->text = rift_buffer_text(&text);
	summary->json = rift_buffer_text(&json);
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

static void bake_scene(RiftMapJob *job, const RiftProjectMap *map, const RiftScene *scene, RiftMapSummary *summary,
                       RiftArena *arena, RiftTask *task)
{
	RiftBakeOptions options = bake_options(job, map);
	RiftBake bake;
	if (rift_bake(&bake, scene, &options, task))
	{
		RiftReview review =
		    rift_review_bake(&bake, &(RiftReviewOptions){.budgets = map->budgets, .is_audited = map->is_audited}, task);
		summarize(&review, summary, arena);
		if (job->options.draws_picture && map == job->project->maps.items)
			summary->picture = draw(&bake, arena, task);
		if (!rift_task_failed(task))
			rift_write_map(job->writer, summary->name, &bake, map->is_instanced || job->options.is_instanced, task);
	}
	rift_bake_free(&bake);
}

/* With a task of its own, which frees the map's memory and keeps another's errors from stopping its stages. */
static void bake_map(RiftMapJob *job, const RiftProjectMap *map, RiftMapSummary *summary, RiftTask *task)
{
	RiftTask own = {.jobs = task->jobs, .on_progress = task->on_progress, .progress_context = task->progress_context};
	const char *root = job->project->folder.data;
	const RiftVfsFile *file = rift_vfs_find(job->files, map->scene);
	RiftScene scene;
	if (rift_scene_read(&scene, rift_path_join(&own.arena, job->project->folder, file ? file->path : map->scene).data,
	                    &(RiftSceneOptions){.root = root, .names_from_root = true}, &own))
	{
		bake_scene(job, map, &scene, summary, &task->arena, &own);
		remember(job, map, summary->name, &scene.files, rift_str(rift_real_path(&own.arena, root)).size + 1);
	}
	rift_scene_free(&scene);
	for (size_t i = 0; i < own.diagnostics.count; i++)
		rift_report_copy(task, own.diagnostics.items[i]);
	rift_task_free(&own);
}

void rift_write_maps(RiftMapJob *job, RiftTask *task)
{
	for (size_t i = 0; i < job->project->maps.count; i++)
	{
		const RiftProjectMap *map = &job->project->maps.items[i];
		RiftMapSummary summary = {.name = rift_format(&task->arena, "%s:%s", job->project->id.data, map->name.data)};
		if (!carry_over(job, map, summary.name))
			bake_map(job, map, &summary, task);
		RIFT_PUSH(&task->arena, &job->summaries, summary);
	}
}
