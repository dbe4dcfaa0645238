/* Decoding and preparing each distinct mesh once, in parallel. */
#include "bake/stages.h"
#include "base/workers.h"

enum
{
	IS_DRAWN = 1,
	IS_SHAPE = 2,
	LOST_TANGENTS = 4
};

typedef struct Preparation
{
	RiftBake *bake;
	RiftTask *task;
	uint8_t *flags;
	RiftMesh *shapes;
	RiftWorkerArenas *arenas;
	atomic_bool has_failed;
} Preparation;

/* Without a normal map a tangent does nothing but make every vertex half as large again. */
static bool drop_idle_tangents(const RiftScene *scene, RiftPrimitives *primitives)
{
	bool has_dropped = false;
	for (size_t i = 0; i < primitives->count; i++)
	{
		RiftPrimitive *primitive = &primitives->items[i];
		if (!primitive->attributes[RIFT_TANGENT] || rift_scene_material(scene, primitive->material)->uses_tangents)
			continue;
		primitive->attributes[RIFT_TANGENT] = NULL;
		has_dropped = true;
	}
	return has_dropped;
}

/* The same triangles with positions alone, so that they weld across creases and seams. */
static RiftPrimitive *bare_copies(const RiftPrimitives *primitives, RiftArena *scratch)
{
	RiftPrimitive *copies = RIFT_NEW_RAW(scratch, RiftPrimitive, primitives->count);
	for (size_t i = 0; i < primitives->count; i++)
	{
		const RiftPrimitive *from = &primitives->items[i];
		copies[i] = (RiftPrimitive){
		    RIFT_NO_INDEX, from->vertex_count, from->index_count, .attributes = {from->attributes[RIFT_POSITION]},
		    .indices = rift_alloc_copy(scratch, from->indices, from->index_count, sizeof(uint32_t))};
	}
	return copies;
}

static void prepare(void *context, size_t index, size_t worker)
{
	Preparation *work = context;
	const RiftScene *scene = work->bake->scene;
	RiftArena *arena = &work->arenas[worker].kept, *scratch = &work->arenas[worker].scratch;
	RiftStr name = scene->meshes.items[index].name;
	RiftPrimitives primitives = {0};
	rift_arena_reset(scratch);
	if (work->flags[index] && !rift_scene_read_mesh(scene, (uint32_t)index, scratch, &primitives, work->task))
	{
		work->has_failed = true;
		return;
	}
	if (work->flags[index] & IS_SHAPE)
		work->shapes[index] =
		    rift_prepare_mesh(name, bare_copies(&primitives, scratch), primitives.count, arena, scratch);
	if (!(work->flags[index] & IS_DRAWN))
		primitives.count = 0;
	if (drop_idle_tangents(scene, &primitives))
		work->flags[index] |= LOST_TANGENTS;
	work->bake->meshes[index] = rift_prepare_mesh(name, primitives.items, primitives.count, arena, scratch);
	rift_progress(work->task, "Preparing meshes", index, scene->meshes.count);
}

static uint8_t flags_for(const RiftBake *bake, const RiftRole *role)
{
	if (role->use == RIFT_BAKE_COLLIDER)
		return IS_SHAPE;
	bool is_shape =
	    role->is_own_collider || (role->use == RIFT_BAKE_HIGH && bake->options.colliders == RIFT_COLLIDERS_MESH);
	return is_shape ? IS_DRAWN | IS_SHAPE : IS_DRAWN;
}

static void note_lost_tangents(const Preparation *work, const RiftRole *roles)
{
	const RiftScene *scene = work->bake->scene;
	RiftLoss loss = {0};
	for (size_t i = 0; i < scene->nodes.count; i++)
		if (roles[i].use < RIFT_BAKE_COLLIDER && work->flags[scene->nodes.items[i].mesh] & LOST_TANGENTS)
			rift_count_loss(&loss, i);
	rift_report_loss(work->bake, loss, RIFT_NOTE, "tangents are left out where the material has no normal map",
	                 work->task);
}

const RiftMesh *rift_prepare_meshes(RiftBake *bake, const RiftRole *roles, RiftTask *task)
{
	const RiftScene *scene = bake->scene;
	bake->meshes = RIFT_NEW(&bake->arena, RiftMesh, scene->meshes.count);
	Preparation work = {bake, task, .flags = RIFT_NEW(&bake->arena, uint8_t, scene->meshes.count),
	                    .shapes = RIFT_NEW(&bake->arena, RiftMesh, scene->meshes.count),
	                    .arenas = RIFT_NEW(&bake->arena, RiftWorkerArenas, task->jobs)};
	for (size_t i = 0; i < scene->nodes.count; i++)
		if (roles[i].use != RIFT_USE_NONE)
			work.flags[scene->nodes.items[i].mesh] |= flags_for(bake, &roles[i]);
	rift_parallel_for(task->jobs, scene->meshes.count, prepare, &work);
	rift_workers_end(work.arenas, task->jobs, &bake->arena);
	if (work.has_failed)
		return NULL;
	note_lost_tangents(&work, roles);
	return work.shapes;
}
