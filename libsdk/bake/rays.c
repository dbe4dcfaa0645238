#include "bake/rays.h"

#include "base/table.h"
#include "base/workers.h"

typedef struct RiftShown Shown;
typedef RIFT_ARRAY(Shown) ShownList;

typedef struct Builder
{
	const RiftScene *scene;
	/* From a mesh's address to its place in `meshes` and `casters`. */
	RiftTable places;
	RIFT_ARRAY(const RiftMesh *) meshes;
	const RiftRayMesh **casters;
	RiftWorkerArenas *workers;
} Builder;

const RiftRayMesh *rift_rays_of_parts(const RiftRayPart *parts, size_t count, RiftArena *arena, RiftArena *scratch)
{
	size_t triangles = 0;
	for (size_t i = 0; i < count; i++)
		triangles += parts[i].triangle_count;
	if (triangles > RIFT_RAY_MAX_COUNT)
		rift_out_of_memory();
	RiftRayMesh *mesh =
	    rift_ray_mesh_build(rift_alloc_raw(scratch, rift_ray_mesh_bound(triangles), 1),
	                        rift_alloc_raw(scratch, rift_ray_scratch_bound(triangles), 1), parts, count);
	return arena == scratch ? mesh : rift_alloc_copy(arena, mesh, rift_ray_mesh_size(mesh), 1);
}

static void build_caster(void *context, size_t index, size_t worker)
{
	Builder *builder = context;
	const RiftMesh *mesh = builder->meshes.items[index];
	RiftArena *scratch = &builder->workers[worker].scratch;
	RiftRayPart *parts = RIFT_NEW(scratch, RiftRayPart, mesh->part_count);
	for (size_t i = 0; i < mesh->part_count; i++)
	{
		const RiftPart *part = &mesh->parts[i];
		parts[i] = (RiftRayPart){.positions = part->attributes[RIFT_POSITION],
		                         .vertex_count = part->vertex_count,
		                         .indices = part->indices,
		                         .index_size = sizeof part->indices[0],
		                         .triangle_count = part->index_count / 3,
		                         .is_two_sided = rift_scene_material(builder->scene, part->material)->is_double_sided};
	}
	builder->casters[index] = rift_rays_of_parts(parts, mesh->part_count, &builder->workers[worker].kept, scratch);
	rift_arena_reset(scratch);
}

static RiftStr mesh_key(const Shown *shown)
{
	return (RiftStr){(const char *)&shown->mesh, sizeof(const RiftMesh *)};
}

static ShownList list_layer(const RiftBake *bake, RiftBakeLayer layer, RiftArena *arena)
{
	ShownList list = {0};
	RIFT_RESERVE(arena, &list, bake->objects.count + bake->fixtures.count);
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		const RiftObject *object = &bake->objects.items[i];
		const RiftMesh *mesh = object->layer == layer ? object->mesh : layer == RIFT_BAKE_LOW ? object->low : NULL;
		if (mesh && bake->cells.items[object->cell].is_in_shard)
			RIFT_PUSH(arena, &list, (Shown){object, mesh});
	}
	for (size_t i = 0; i < bake->fixtures.count; i++)
		RIFT_PUSH(arena, &list, (Shown){&bake->fixtures.items[i], bake->fixtures.items[i].mesh});
	return list;
}

static void note_meshes(Builder *builder, const ShownList *list, RiftArena *arena)
{
	for (size_t i = 0; i < list->count; i++)
		if (rift_table_add(arena, &builder->places, mesh_key(&list->items[i]), builder->meshes.count) ==
		    builder->meshes.count)
			RIFT_PUSH(arena, &builder->meshes, list->items[i].mesh);
}

/* An export that loses its transforms piles every copy up in one place, and each ray would try them all. */
static void drop_exact_copies(RiftRayInstance *instances, size_t count, RiftArena *scratch)
{
	RiftTable seen = {0};
	rift_table_reserve(scratch, &seen, count);
	for (size_t i = 0; i < count; i++)
		if (rift_table_add(scratch, &seen, (RiftStr){(const char *)&instances[i], sizeof *instances}, i) != i)
			instances[i].mesh = NULL;
}

static RiftLayerRays build_layer(const Builder *builder, const ShownList *list, RiftArena *arena)
{
	RiftArena *scratch = &builder->workers->scratch;
	RiftRayInstance *instances = RIFT_NEW_RAW(scratch, RiftRayInstance, list->count);
	for (size_t i = 0; i < list->count; i++)
		instances[i] = (RiftRayInstance){builder->casters[rift_table_get(&builder->places, mesh_key(&list->items[i]))],
		                                 *list->items[i].object->world};
	if (list->count > RIFT_RAY_MAX_COUNT)
		rift_out_of_memory();
	drop_exact_copies(instances, list->count, scratch);
	const RiftRayScene *scene =
	    rift_ray_scene_build(rift_alloc_raw(arena, rift_ray_scene_bound(list->count), 1),
	                         rift_alloc_raw(scratch, rift_ray_scratch_bound(list->count), 1), instances, list->count);
	rift_arena_free(scratch);
	return (RiftLayerRays){scene, list->items, list->count};
}

static void build_casters(Builder *builder, RiftArena *arena, size_t jobs)
{
	builder->workers = RIFT_NEW(arena, RiftWorkerArenas, jobs);
	builder->casters = RIFT_NEW(arena, const RiftRayMesh *, builder->meshes.count);
	rift_parallel_for(jobs, builder->meshes.count, build_caster, builder);
	rift_workers_end(builder->workers, jobs, arena);
}

RiftLayerRays rift_collider_rays(const RiftBake *bake, RiftArena *arena, size_t jobs)
{
	Builder builder = {.scene = bake->scene};
	ShownList list = {0};
	for (size_t i = 0; i < bake->objects.count; i++)
		if (bake->objects.items[i].layer == RIFT_BAKE_COLLIDER)
			RIFT_PUSH(arena, &list, (Shown){&bake->objects.items[i], bake->objects.items[i].mesh});
	note_meshes(&builder, &list, arena);
	build_casters(&builder, arena, jobs);
	return build_layer(&builder, &list, arena);
}

RiftBakeRays rift_bake_rays(const RiftBake *bake, RiftArena *arena, size_t jobs)
{
	Builder builder = {.scene = bake->scene};
	ShownList high = list_layer(bake, RIFT_BAKE_HIGH, arena), low = list_layer(bake, RIFT_BAKE_LOW, arena);
	note_meshes(&builder, &high, arena);
	note_meshes(&builder, &low, arena);
	build_casters(&builder, arena, jobs);

	RiftBakeRays rays = {bake, build_layer(&builder, &high, arena), build_layer(&builder, &low, arena),
	                     RIFT_EMPTY_BOUNDS};
	for (size_t i = 0; i < high.count - bake->fixtures.count; i++)
		rays.bounds = rift_bounds_union(rays.bounds, high.items[i].object->bounds);
	return rays;
}
