/* Packing each cell's parts into the fewest merged meshes, from their counts alone. */
#include "bake/stages.h"

enum
{
	CELLS_PER_JOB = 64
};

/* A part that waits for its place. Those of one group can share a merged mesh. */
typedef struct Candidate
{
	uint64_t group;
	const RiftPart *part;
	uint32_t object, vertex_count, order;
	/* Itself until it is placed; then a later candidate, with none waiting between the two. */
	uint32_t next_waiting;
} Candidate;

typedef RIFT_ARRAY(Candidate) Candidates;
typedef RIFT_ARRAY(RiftBatch) Batches;

typedef struct Worker
{
	RiftArena results, scratch;
	Candidates candidates;
} Worker;

typedef struct Planning
{
	RiftBake *bake;
	Worker *workers;
	/* For each job. */
	Batches *batches;
} Planning;

#define LAYER_SHIFT 40

/*
 * A part that lacks UVs or colours can be given neutral ones, but none can be made up for normals or tangents.
 * Transparent materials come last, which is the order to draw them in.
 */
static uint64_t group_of(const RiftScene *scene, RiftBakeLayer layer, const RiftPart *part)
{
	uint64_t is_transparent = rift_scene_material(scene, part->material)->is_transparent;
	return (uint64_t)layer << LAYER_SHIFT | is_transparent << 34 | (uint64_t)part->material << 2 |
	       (uint64_t)!part->attributes[RIFT_NORMAL] << 1 | (uint64_t)!part->attributes[RIFT_TANGENT];
}

static void add_candidates(const RiftBake *bake, uint32_t object, const RiftMesh *mesh, RiftBakeLayer layer,
                           Worker *worker)
{
	for (size_t i = 0; mesh && i < mesh->part_count; i++)
	{
		const RiftPart *part = &mesh->parts[i];
		Candidate candidate = {group_of(bake->scene, layer, part), part, object, part->vertex_count,
		                       .order = (uint32_t)worker->candidates.count};
		RIFT_PUSH(&worker->scratch, &worker->candidates, candidate);
	}
}

static int compare_candidates(const void *first, const void *second)
{
	const Candidate *a = first, *b = second;
	return a->group != b->group                 ? RIFT_COMPARE(a->group, b->group)
	       : a->vertex_count != b->vertex_count ? RIFT_COMPARE(b->vertex_count, a->vertex_count)
	                                            : RIFT_COMPARE(a->order, b->order);
}

/* The largest waiting candidate from `at` on that fits in `room`, or `count`. */
static uint32_t next_fitting(Candidate *group, uint32_t count, uint32_t at, uint32_t room)
{
	for (uint32_t high = at < count && group[at].vertex_count > room ? count : at; at < high;)
	{
		uint32_t middle = at + (high - at) / 2;
		if (group[middle].vertex_count > room)
			at = middle + 1;
		else
			high = middle;
	}
	while (at < count && group[at].next_waiting != at)
	{
		uint32_t next = group[at].next_waiting;
		at = group[at].next_waiting = next < count ? group[next].next_waiting : next;
	}
	return at;
}

static uint32_t attributes_of(const Candidate *group, uint32_t count)
{
	uint32_t attributes = 0;
	for (size_t i = 0; i < count; i++)
		attributes |= rift_part_attributes(group[i].part);
	return attributes;
}

/* First fit, largest first: no two of the meshes that it makes could have been one. */
static void pack_group(Candidate *group, uint32_t count, uint32_t cell, Batches *batches, Worker *worker)
{
	RiftPiece *pieces = RIFT_NEW_RAW(&worker->results, RiftPiece, count);
	RiftBatch empty = {cell, (RiftBakeLayer)(group->group >> LAYER_SHIFT), group->part->material,
	                   .attributes = attributes_of(group, count)};
	for (uint32_t i = 0; i < count; i++)
		group[i].next_waiting = i;
	for (uint32_t at; (at = next_fitting(group, count, 0, RIFT_MAX_VERTICES)) < count;)
	{
		RiftBatch batch = empty;
		batch.pieces = pieces;
		for (; at < count && group[at].part->index_count <= UINT32_MAX - batch.index_count;
		     at = next_fitting(group, count, at + 1, RIFT_MAX_VERTICES - batch.vertex_count))
		{
			*pieces++ = (RiftPiece){group[at].part, group[at].object, batch.vertex_count, batch.index_count};
			batch.vertex_count += group[at].vertex_count;
			batch.index_count += group[at].part->index_count;
			batch.piece_count++;
			group[at].next_waiting = at + 1;
		}
		RIFT_PUSH(&worker->scratch, batches, batch);
	}
}

static void plan_cell(const RiftBake *bake, uint32_t index, Batches *batches, Worker *worker)
{
	const RiftBakeCell *cell = &bake->cells.items[index];
	Candidates *candidates = &worker->candidates;
	candidates->count = 0;
	for (size_t i = 0; i < cell->object_count; i++)
	{
		const RiftObject *object = &bake->objects.items[cell->objects[i]];
		add_candidates(bake, cell->objects[i], object->mesh, object->layer, worker);
		add_candidates(bake, cell->objects[i], object->low, RIFT_BAKE_LOW, worker);
	}
	rift_sort(candidates->items, candidates->count, sizeof(Candidate), compare_candidates);
	for (uint32_t first = 0, end = 0; first < candidates->count; first = end)
	{
		while (end < candidates->count && candidates->items[end].group == candidates->items[first].group)
			end++;
		pack_group(candidates->items + first, end - first, index, batches, worker);
	}
}

static void plan_cells(void *context, size_t job, size_t worker)
{
	const Planning *planning = context;
	const RiftBake *bake = planning->bake;
	for (size_t i = job * CELLS_PER_JOB; i < RIFT_MIN((job + 1) * CELLS_PER_JOB, bake->cells.count); i++)
		if (bake->cells.items[i].is_in_shard)
			plan_cell(bake, (uint32_t)i, &planning->batches[job], &planning->workers[worker]);
}

static void add_batch(RiftBake *bake, const RiftBatch *batch)
{
	RiftBatchRange *range = &bake->cells.items[batch->cell].layers[batch->layer];
	if (!range->count++)
		range->first = (uint32_t)bake->batches.count;
	RIFT_PUSH(&bake->arena, &bake->batches, *batch);
}

void rift_plan_batches(RiftBake *bake, RiftTask *task)
{
	RiftArena scratch = {0};
	size_t jobs = (bake->cells.count + CELLS_PER_JOB - 1) / CELLS_PER_JOB;
	Planning planning = {bake, RIFT_NEW(&scratch, Worker, task->jobs), RIFT_NEW(&scratch, Batches, jobs)};
	rift_parallel_for(task->jobs, jobs, plan_cells, &planning);
	for (size_t job = 0; job < jobs; job++)
		for (size_t i = 0; i < planning.batches[job].count; i++)
			add_batch(bake, &planning.batches[job].items[i]);
	for (size_t i = 0; i < task->jobs; i++)
	{
		rift_arena_adopt(&bake->arena, &planning.workers[i].results);
		rift_arena_free(&planning.workers[i].scratch);
	}
	rift_arena_free(&scratch);
}
