#include "bake/acoustics/stages.h"
#include "base/workers.h"

#include <string.h>

typedef struct Work
{
	RiftSoundPlan plan;
	RiftTask *task;
	/* This shard's bricks, and what becomes of each. One that is all open air gets no data. */
	RiftPlannedBrick *bricks;
	RiftSoundBrick *results;
	size_t count;
	RiftWorkerArenas *arenas;
	atomic_size_t probe_count;
} Work;

/* Shares are runs of neighbouring bricks. */
static void choose_share(Work *work, const RiftBakeOptions *options, RiftCoord share[2])
{
	uint64_t total = work->plan.bricks.count;
	size_t first = (size_t)(total * options->shard / options->shard_count);
	size_t end = (size_t)(total * (options->shard + 1) / options->shard_count);
	work->count = end - first;
	work->bricks = work->count ? work->plan.bricks.items + first : NULL;
	share[0] = first > 0 ? work->plan.bricks.items[first].place : rift_coord_all(INT64_MIN);
	share[1] = end < total ? work->plan.bricks.items[end].place : rift_coord_all(INT64_MAX);
}

static void probe_brick(void *context, size_t index, size_t worker)
{
	(void)worker;
	Work *work = context;
	RiftPlannedBrick *brick = &work->bricks[index];
	size_t count = 0;
	for (size_t i = 0; i < RIFT_BRICK_VOXELS; i++)
		if (rift_needs_probe(&work->plan, brick, rift_voxel_of(brick, i)))
		{
			brick->probes[i] = rift_probe_voxel(&work->plan, rift_voxel_of(brick, i));
			count++;
		}
	work->probe_count += count;
	rift_progress(work->task, "Measuring reverb", index, work->count);
}

/* Leaves out each voxel that is open air and has no passages. */
static RiftSoundBrick pack_brick(RiftCoord place, RiftSoundVoxel *voxels, RiftSoundPassages passages, RiftArena *arena)
{
	RiftSoundBrick brick = {.place = place, .passage_count = (uint32_t)passages.count};
	RiftSoundBrickData mask = {{0}};
	RiftSoundVoxel open_air = {{0, 0, 255, 255}, 0};
	for (size_t i = 0; i < RIFT_BRICK_VOXELS; i++)
	{
		if (memcmp(&voxels[i], &open_air, sizeof open_air) == 0)
			continue;
		open_air.flags_and_end = voxels[i].flags_and_end >> RIFT_VOXEL_FLAG_BITS << RIFT_VOXEL_FLAG_BITS;
		mask.is_stored[i / 64] |= (uint64_t)1 << i % 64;
		voxels[brick.voxel_count++] = voxels[i];
	}
	if (brick.voxel_count == 0)
		return brick;
	RiftSoundBrickData *data = rift_alloc_raw(arena, rift_sound_brick_size(&brick), 1);
	*data = mask;
	memcpy(data->voxels, voxels, brick.voxel_count * sizeof *voxels);
	RiftSoundPassage *kept = (RiftSoundPassage *)(data->voxels + brick.voxel_count);
	for (size_t i = 0; i < passages.count; i++)
		kept[i] = passages.items[i];
	brick.data = data;
	brick.passages = kept;
	return brick;
}

static void finish_brick(void *context, size_t index, size_t worker)
{
	Work *work = context;
	RiftArena *arena = &work->arenas[worker].kept, *scratch = &work->arenas[worker].scratch;
	const RiftPlannedBrick *brick = &work->bricks[index];
	RiftSoundVoxel voxels[RIFT_BRICK_VOXELS];
	rift_arena_reset(scratch);
	rift_smooth_brick(&work->plan, brick, voxels, scratch);
	RiftSoundPassages passages = rift_find_passages(&work->plan, brick, voxels, scratch);
	work->results[index] = pack_brick(brick->place, voxels, passages, arena);
	rift_progress(work->task, "Finding ways for sound", index, work->count);
}

static void bake_bricks(Work *work, RiftArena *scratch)
{
	RiftTask *task = work->task;
	for (size_t i = 0; i < work->count; i++)
		work->bricks[i].probes = RIFT_NEW_RAW(scratch, RiftProbe, RIFT_BRICK_VOXELS);
	work->results = RIFT_NEW_RAW(&task->arena, RiftSoundBrick, work->count);
	work->arenas = RIFT_NEW(scratch, RiftWorkerArenas, task->jobs);
	rift_parallel_for(task->jobs, work->count, probe_brick, work);
	rift_parallel_for(task->jobs, work->count, finish_brick, work);
	rift_workers_end(work->arenas, task->jobs, &task->arena);
}

static void keep_results(RiftBakedSound *sound, const Work *work)
{
	sound->field = (RiftSoundField){work->plan.grid, work->plan.colliders, work->results, 0};
	sound->probe_count = work->probe_count;
	for (size_t i = 0; i < work->count; i++)
	{
		sound->voxel_count += work->results[i].voxel_count;
		sound->passage_count += work->results[i].passage_count;
		if (work->results[i].data)
			sound->field.bricks[sound->field.brick_count++] = work->results[i];
	}
}

static void refuse_size(const RiftBake *bake, double voxel_size, RiftTask *task)
{
	rift_help(task,
	          rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = bake->scene->name},
	                      "the map's sound needs more than %d million voxels of %g m",
	                      RIFT_MAX_BRICKS * RIFT_BRICK_VOXELS / 1000000, voxel_size),
	          "give the map a larger `voxel`, or look for a collider that is far larger than the ground in play");
}

bool rift_bake_acoustics(RiftBakedSound *sound, const RiftBake *bake, double voxel_size, RiftTask *task)
{
	voxel_size = voxel_size > 0 ? voxel_size : RIFT_DEFAULT_VOXEL_SIZE;
	*sound = (RiftBakedSound){.colliders = rift_collider_rays(bake, &task->arena, task->jobs)};
	RiftArena scratch = {0};
	Work work = {.task = task};
	bool fits = rift_plan_sound(&work.plan, &sound->colliders, voxel_size, &scratch);
	if (fits)
	{
		choose_share(&work, &bake->options, sound->share);
		bake_bricks(&work, &scratch);
		keep_results(sound, &work);
	}
	else
		refuse_size(bake, voxel_size, task);
	rift_arena_free(&scratch);
	return fits;
}
