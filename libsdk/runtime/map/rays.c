/* Ray casts. A model gets a tree of triangles, and a cell one of colliders, when a ray first comes near. */
#include "runtime/map/rays.h"

#include "runtime/map/model.h"
#include "runtime/map/search.h"

#include <string.h>

/* In all the cells along one ray. It bounds the time of a cast, however often a bundle places a model on one spot. */
#define MAX_TRIANGLES_PER_RAY (1u << 28)

typedef struct CellColliders
{
	RiftRayScene *scene;
	/* The pieces of a layer's meshes lie end to end, so these are the scene's instances. */
	const RiftMapPiece *pieces;
	size_t piece_count;
	uint64_t triangle_count;
} CellColliders;

struct RiftMapCaster
{
	const RiftMap *map;
	CellColliders *cells;
	RiftRayMesh **models;
	RiftRayScene *whole;
};

typedef struct Cast
{
	RiftMapCaster *caster;
	RiftMapLine line;
	uint64_t triangle_count;
	RiftMapHit *hit;
	RiftError *error;
} Cast;

static RiftRayMesh *build_model(const RiftAllocator *allocator, const RiftMapMesh *mesh, RiftError *error)
{
	RiftRayPart part = {.positions = mesh->vertices,
	                    .vertex_count = mesh->vertex_count,
	                    .indices = mesh->indices,
	                    .index_size = sizeof *mesh->indices,
	                    .triangle_count = mesh->index_count / 3};
	void *memory = rift_take_raw(allocator, rift_ray_mesh_bound(part.triangle_count), 1, error);
	void *scratch = rift_take_raw(allocator, rift_ray_scratch_bound(part.triangle_count), 1, error);
	RiftRayMesh *built = memory && scratch ? rift_ray_mesh_build(memory, scratch, &part, 1) : NULL;
	RiftRayMesh *kept = built ? rift_take_raw(allocator, rift_ray_mesh_size(built), 1, error) : NULL;
	if (kept)
		memcpy(kept, built, rift_ray_mesh_size(built));
	rift_give_back(allocator, scratch);
	rift_give_back(allocator, memory);
	return kept;
}

static const RiftRayMesh *find_model(RiftMapCaster *caster, const RiftMapShard *shard, uint32_t model, RiftError *error)
{
	const RiftAllocator *allocator = caster->map->allocator;
	RiftRayMesh **slot = &caster->models[shard->first_model + model];
	if (*slot)
		return *slot;
	RiftMapMesh *mesh = rift_model_load(allocator, shard, model, 1u << RIFT_MAP_POSITION, error);
	*slot = mesh ? build_model(allocator, mesh, error) : NULL;
	rift_give_back(allocator, mesh);
	return *slot;
}

static bool list_colliders(const RiftCellData *cell, CellColliders *colliders, RiftError *error)
{
	*colliders = (CellColliders){0};
	for (uint32_t number = 0; number < cell->record->mesh_count[RIFT_MAP_COLLIDER]; number++)
	{
		RiftCellMesh mesh;
		if (!rift_cell_mesh(cell, RIFT_MAP_COLLIDER, number, &mesh, error))
			return false;
		colliders->pieces = number == 0 ? mesh.pieces : colliders->pieces;
		colliders->piece_count += mesh.piece_count;
		colliders->triangle_count += mesh.index_count / 3;
	}
	return true;
}

/* `origin` is where the cell's own lies in the scene. */
static bool place_colliders(RiftMapCaster *caster, const RiftCellData *cell, const CellColliders *colliders,
                            RiftVec3 origin, RiftRayInstance *instances, RiftError *error)
{
	for (size_t i = 0; i < colliders->piece_count; i++)
	{
		instances[i] = (RiftRayInstance){find_model(caster, cell->shard, colliders->pieces[i].model, error),
		                                 rift_piece_matrix(cell, &colliders->pieces[i])};
		instances[i].matrix.origin = rift_vec3_add(instances[i].matrix.origin, origin);
		if (!instances[i].mesh)
			return false;
	}
	return true;
}

static RiftRayScene *build_scene(const RiftAllocator *allocator, const RiftRayInstance *instances, size_t count,
                                 RiftError *error)
{
	void *scratch = rift_take_raw(allocator, rift_ray_scratch_bound(count), 1, error);
	void *memory = scratch ? rift_take_raw(allocator, rift_ray_scene_bound(count), 1, error) : NULL;
	RiftRayScene *scene = memory ? rift_ray_scene_build(memory, scratch, instances, count) : NULL;
	rift_give_back(allocator, scratch);
	return scene;
}

static bool build_cell(RiftMapCaster *caster, const RiftCellData *cell, CellColliders *colliders, RiftError *error)
{
	const RiftAllocator *allocator = caster->map->allocator;
	RiftRayInstance *instances = rift_take_raw(allocator, colliders->piece_count, sizeof *instances, error);
	if (instances && place_colliders(caster, cell, colliders, (RiftVec3){0}, instances, error))
		colliders->scene = build_scene(allocator, instances, colliders->piece_count, error);
	rift_give_back(allocator, instances);
	return colliders->scene != NULL;
}

typedef struct Instances
{
	RiftRayInstance *items;
	size_t count, capacity;
} Instances;

static bool add_cell(RiftMapCaster *caster, uint32_t number, Instances *all, RiftError *error)
{
	const RiftMap *map = caster->map;
	RiftCellData cell;
	CellColliders colliders;
	if (!rift_map_read_cell(map, number, &cell, error) || !list_colliders(&cell, &colliders, error))
		return false;
	size_t first = all->count;
	all->count += colliders.piece_count;
	if (all->count > RIFT_RAY_MAX_COUNT)
		return RIFT_FAIL(error, RIFT_ERROR_OVER_LIMIT, "the map `%s` has too many colliders", map->info.name);
	RiftRayInstance *items =
	    rift_take_more(map->allocator, all->items, &all->capacity, all->count + 1, sizeof *items, error);
	all->items = items ? items : all->items;
	return items && place_colliders(caster, &cell, &colliders, rift_vec3_of(cell.record->origin), items + first, error);
}

const RiftRayScene *rift_map_all_colliders(RiftMapCaster *caster, RiftError *error)
{
	const RiftMap *map = caster->map;
	Instances all = {0};
	uint32_t cell = 0;
	while (cell < map->info.cell_count && add_cell(caster, cell, &all, error))
		cell++;
	if (cell == map->info.cell_count)
		caster->whole = build_scene(map->allocator, all.items, all.count, error);
	rift_give_back(map->allocator, all.items);
	return caster->whole;
}

static const CellColliders *find_colliders(Cast *cast, uint32_t number)
{
	RiftMapCaster *caster = cast->caster;
	CellColliders *colliders = &caster->cells[number];
	RiftCellData cell;
	if (!colliders->scene &&
	    !(rift_map_read_cell(caster->map, number, &cell, cast->error) && list_colliders(&cell, colliders, cast->error)))
		return NULL;
	cast->triangle_count += colliders->triangle_count;
	if (cast->triangle_count > MAX_TRIANGLES_PER_RAY || colliders->piece_count > RIFT_RAY_MAX_COUNT)
	{
		rift_set_error(cast->error, RIFT_ERROR_OVER_LIMIT, "the map `%s` has too many colliders along one ray",
		               caster->map->info.name);
		return NULL;
	}
	return colliders->scene || build_cell(caster, &cell, colliders, cast->error) ? colliders : NULL;
}

static RiftVec3 point_along(const RiftMapLine *line, double distance)
{
	return rift_vec3_add(line->origin, rift_vec3_scale(line->direction, distance));
}

static void keep_hit(Cast *cast, double distance, RiftVec3 normal, uint32_t cell, uint32_t object)
{
	RiftVec3 at = point_along(&cast->line, distance);
	*cast->hit = (RiftMapHit){true, distance, {at.x, at.y, at.z}, .cell = cell, .object = object};
	double side = rift_vec3_dot(normal, cast->line.direction) > 0 ? -1 : 1;
	rift_vec3_store(cast->hit->normal, rift_vec3_scale(rift_vec3_normalize(normal), side));
	cast->line.length = distance;
}

/* The ray starts again where it enters the cell, so that floats are enough however far it has come. */
static bool cast_in_cell(void *context, uint32_t cell, double entry)
{
	Cast *cast = context;
	const RiftMapCellRecord *record = cast->caster->map->cells[cell].record;
	if (record->mesh_count[RIFT_MAP_COLLIDER] == 0)
		return true;
	const CellColliders *colliders = find_colliders(cast, cell);
	if (!colliders)
		return false;
	RiftVec3 start = rift_vec3_sub(point_along(&cast->line, entry), rift_vec3_of(record->origin));
	RiftRay ray = {.origin = {start.x, start.y, start.z},
	               .reach = (float)fmin(cast->line.length - entry, RIFT_MAP_MAX_VALUE),
	               .hits_backs = true};
	rift_vec3_store(ray.direction, cast->line.direction);
	RiftRayHit hit;
	if (rift_ray_scene_cast(colliders->scene, &ray, &hit))
		keep_hit(cast, entry + hit.t, rift_vec3_load(hit.normal), cell, colliders->pieces[hit.instance].object);
	return true;
}

bool rift_map_cast_ray(RiftMapCaster *caster, const RiftMapRay *ray, RiftMapHit *hit, RiftError *error)
{
	*hit = (RiftMapHit){.cell = RIFT_MAP_NONE, .object = RIFT_MAP_NONE};
	RiftVec3 direction = rift_vec3_of(ray->direction);
	if (!rift_map_doubles_are_sound(ray->origin, 3) || !rift_map_doubles_are_sound(ray->direction, 3) ||
	    rift_vec3_length(direction) == 0 || !(ray->max_distance >= 0))
		return RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "a ray needs a finite origin, a direction and a distance");
	RiftMapLine line = {rift_vec3_of(ray->origin), rift_vec3_normalize(direction),
	                    ray->max_distance > 0 ? ray->max_distance : HUGE_VAL, RIFT_MAP_LATTICE};
	Cast cast = {.caster = caster, .line = line, .hit = hit, .error = error};
	return rift_map_search(caster->map, &cast.line, cast_in_cell, &cast);
}

RiftMapCaster *rift_map_caster_create(const RiftMap *map, RiftError *error)
{
	RiftMapCaster *caster = RIFT_TAKE(map->allocator, RiftMapCaster, 1, error);
	if (!caster)
		return NULL;
	caster->map = map;
	caster->cells = RIFT_TAKE(map->allocator, CellColliders, map->info.cell_count, error);
	caster->models = rift_take(map->allocator, map->info.model_count, sizeof(void *), error);
	if (caster->cells && caster->models)
		return caster;
	rift_map_caster_destroy(caster);
	return NULL;
}

void rift_map_caster_destroy(RiftMapCaster *caster)
{
	if (!caster)
		return;
	const RiftMap *map = caster->map;
	for (size_t cell = 0; caster->cells && cell < map->info.cell_count; cell++)
		rift_give_back(map->allocator, caster->cells[cell].scene);
	for (size_t model = 0; caster->models && model < map->info.model_count; model++)
		rift_give_back(map->allocator, caster->models[model]);
	rift_give_back(map->allocator, caster->whole);
	rift_give_back(map->allocator, caster->cells);
	rift_give_back(map->allocator, caster->models);
	rift_give_back(map->allocator, caster);
}
