/* Decides which low meshes are needed, from the whole map so that every shard decides alike, and has them made. */
#include "bake/low/low.h"

#include "bake/low/kin.h"
#include "bake/low/litter.h"
#include "bake/low/simplify.h"

/* Copies of a mesh share a low version unless one is this many times as large, as a boulder is beside a pebble. */
#define SIZE_STEP 3
#define SIZE_CLASSES 4
/* The cosine of the angle within which two copies count as standing the same way up. */
#define SAME_WAY_UP 0.95
/* Palettes have small files. A larger texture would take longer to decode than its meshes take to simplify. */
#define LARGEST_PALETTE_FILE ((size_t)128 * 1024)
/* While the layer has more than this share of the triangles, its heavy meshes are made again with more thrift. */
#define LOW_SHARE 0.25
#define THRIFT_STEP 1.5
#define MOST_THRIFT 2.25
/* The share is judged by the first meshes, up to this many triangles. Every shard makes those, to judge alike. */
#define SAMPLE_TRIANGLES 500000

/* One mesh at one class of size. An elder's version serves its kin too, and its stance covers theirs. */
typedef struct Version
{
	const RiftMesh *mesh;
	RiftStance stance;
	/* For kin. */
	const RiftMatrix *from_elder;
	const struct Version *elder;
	bool is_needed, is_sampled;
	/* For an elder: the versions of its kin, and the objects that it and they serve. */
	size_t kin_count, copies;
	const RiftMesh *low;
	const RiftPattern *pattern;
} Version;

typedef struct Deriver
{
	RiftBake *bake;
	RiftArena *arena;
	const RiftKin *kin;
	RiftColours colours;
	/* For each elder, its size at the largest that it or its kin is placed. */
	double *largest;
	/* For each mesh and class. */
	Version *(*slots)[SIZE_CLASSES];
	RIFT_ARRAY(Version *) versions, queue;
	uint64_t litter_triangles;
	double thrift;
	/* What is left to each version of the queue when it is shorter than there are threads. */
	size_t jobs_each;
	RiftArena *kept, *scratch;
} Deriver;

static RiftStance stance_of(const RiftMatrix *world)
{
	RiftVec3 scale = rift_matrix_scale(world);
	double least = 1e-6 * (scale.x + scale.y + scale.z) + 1e-30;
	scale = rift_vec3_max(scale, (RiftVec3){least, least, least});
	RiftVec3 up = {world->x.y / scale.x, world->y.y / scale.y, world->z.y / scale.z};
	RiftStance stance = {.scale = scale, .up = rift_vec3_normalize(up)};
	stance.least_rise = rift_stance_rise(stance);
	return stance;
}

static RiftStance elder_stance(const Deriver *deriver, const RiftObject *object)
{
	const RiftMatrix *from_elder = deriver->kin[object->kind].from_elder;
	RiftMatrix world = from_elder ? rift_matrix_multiply(object->world, from_elder) : *object->world;
	return stance_of(&world);
}

static double size_of(const RiftMesh *mesh, RiftStance stance)
{
	return rift_vec3_dot(rift_bounds_size(mesh->bounds), stance.scale);
}

static Version *widen_version(Deriver *deriver, uint32_t kind, size_t size_class, RiftStance stance, bool is_needed)
{
	Version *version = deriver->slots[kind][size_class];
	if (!version)
	{
		version = deriver->slots[kind][size_class] = RIFT_NEW_RAW(deriver->arena, Version, 1);
		*version = (Version){.mesh = &deriver->bake->meshes[kind], .stance = stance};
		RIFT_PUSH(deriver->arena, &deriver->versions, version);
	}
	version->is_needed |= is_needed;
	version->stance.least_rise = RIFT_MIN(version->stance.least_rise, stance.least_rise);
	version->stance.scale = rift_vec3_max(version->stance.scale, stance.scale);
	if (rift_vec3_dot(version->stance.up, stance.up) < SAME_WAY_UP)
		version->stance.up = (RiftVec3){0};
	return version;
}

static const Version *choose_version(Deriver *deriver, const RiftObject *object)
{
	RiftKin kin = deriver->kin[object->kind];
	RiftStance stance = elder_stance(deriver, object);
	double size = size_of(&deriver->bake->meshes[kin.elder], stance);
	size_t size_class = 0;
	while (size_class + 1 < SIZE_CLASSES && (size *= SIZE_STEP) < deriver->largest[kin.elder])
		size_class++;

	bool is_needed = deriver->bake->cells.items[object->cell].is_in_shard;
	Version *version = widen_version(deriver, kin.elder, size_class, stance, is_needed);
	version->copies++;
	if (kin.from_elder)
	{
		Version *elder = version;
		version = widen_version(deriver, object->kind, size_class, stance_of(object->world), is_needed);
		elder->kin_count += !version->elder;
		version->from_elder = kin.from_elder;
		version->elder = elder;
	}
	return version;
}

static bool is_derived(const RiftObject *object, bool is_litter)
{
	return object->layer == RIFT_BAKE_HIGH && !object->has_authored_lod && !is_litter;
}

/* Gives each object's version, or NULL. */
static const Version **choose_versions(Deriver *deriver)
{
	const RiftObjects *objects = &deriver->bake->objects;
	const bool *is_litter = rift_find_litter(deriver->bake, deriver->arena);
	for (size_t i = 0; i < objects->count; i++)
	{
		const RiftObject *object = &objects->items[i];
		deriver->litter_triangles += is_litter[i] ? object->mesh->triangle_count : 0;
		if (!is_derived(object, is_litter[i]))
			continue;
		uint32_t elder = deriver->kin[object->kind].elder;
		double size = size_of(&deriver->bake->meshes[elder], elder_stance(deriver, object));
		deriver->largest[elder] = RIFT_MAX(deriver->largest[elder], size);
	}
	const Version **chosen = RIFT_NEW(deriver->arena, const Version *, objects->count);
	for (size_t i = 0; i < objects->count; i++)
		if (is_derived(&objects->items[i], is_litter[i]))
			chosen[i] = choose_version(deriver, &objects->items[i]);
	return chosen;
}

static void choose_sample(Deriver *deriver)
{
	uint64_t room = SAMPLE_TRIANGLES;
	for (size_t i = 0; i < deriver->versions.count; i++)
	{
		Version *version = deriver->versions.items[i];
		if (version->elder || version->mesh->triangle_count > room)
			continue;
		room -= version->mesh->triangle_count;
		version->is_sampled = version->is_needed = true;
	}
}

/* The triangles that each copy has beyond its share. */
static double excess_of(const Version *version)
{
	return (double)version->low->triangle_count - LOW_SHARE * (double)version->mesh->triangle_count;
}

static bool is_layer_heavy(const Deriver *deriver)
{
	double excess = -LOW_SHARE * (double)deriver->litter_triangles;
	for (size_t i = 0; i < deriver->versions.count; i++)
	{
		const Version *version = deriver->versions.items[i];
		excess += version->is_sampled ? (double)version->copies * excess_of(version) : 0;
	}
	return excess > 0;
}

/* A version that was made before is replaced only by a lighter one. */
static void simplify_version(const Deriver *deriver, Version *version, RiftArena *kept, RiftArena *scratch)
{
	const RiftPattern *pattern = NULL;
	RiftSimplifyOptions options = {version->stance, deriver->thrift, &deriver->colours, version->kin_count,
	                               deriver->jobs_each};
	const RiftMesh *low = rift_simplify(version->mesh, &options, &pattern, kept, scratch);
	if (version->low && version->low->triangle_count <= low->triangle_count)
		return;
	version->low = low;
	version->pattern = pattern;
}

static void make_version(void *context, size_t index, size_t worker)
{
	Deriver *deriver = context;
	Version *version = deriver->queue.items[index];
	RiftArena *kept = &deriver->kept[worker], *scratch = &deriver->scratch[worker];
	const RiftPattern *pattern = version->elder ? version->elder->pattern : NULL;
	if (pattern)
		version->low = rift_pattern_fit(pattern, version->mesh, version->from_elder, kept, scratch);
	else if (version->elder && version->elder->low == version->elder->mesh)
		version->low = version->mesh;
	if (!version->low || !version->elder)
		simplify_version(deriver, version, kept, scratch);
	rift_arena_reset(scratch);
}

static int compare_work(const void *first, const void *second)
{
	const Version *const *a = first, *const *b = second;
	return RIFT_COMPARE((*b)->mesh->triangle_count, (*a)->mesh->triangle_count);
}

/* One that failed every proof would fail them at higher prices too, unless it was held at every height. */
static bool is_worth_making(const Deriver *deriver, const Version *version)
{
	if (version->low != version->mesh)
		return !version->low || excess_of(version) > 0;
	return deriver->thrift == THRIFT_STEP && version->mesh->triangle_count >= RIFT_RICH_FACE_COUNT;
}

/* The largest go first, so that no thread is left with one at the end. The order changes no result. */
static void make_versions(Deriver *deriver, bool of_kin, size_t jobs)
{
	deriver->queue.count = 0;
	for (size_t i = 0; i < deriver->versions.count; i++)
	{
		Version *version = deriver->versions.items[i];
		if (version->is_needed && (version->from_elder != NULL) == of_kin && is_worth_making(deriver, version))
			RIFT_PUSH(deriver->arena, &deriver->queue, version);
	}
	rift_sort(deriver->queue.items, deriver->queue.count, sizeof(Version *), compare_work);
	deriver->jobs_each = RIFT_MAX(jobs / RIFT_MAX(deriver->queue.count, 1), 1);
	rift_parallel_for(jobs, deriver->queue.count, make_version, deriver);
}

void rift_derive_low_layer(RiftBake *bake, RiftTask *task)
{
	RiftArena arena = {0};
	size_t mesh_count = bake->scene->meshes.count;
	Deriver deriver = {.bake = bake,
	                   .arena = &arena,
	                   .thrift = 1,
	                   .kin = rift_find_kin(bake, &arena, task->jobs),
	                   .colours = rift_colours_load(bake->scene, LARGEST_PALETTE_FILE, &arena, task->jobs),
	                   .largest = RIFT_NEW(&arena, double, mesh_count),
	                   .slots = rift_alloc(&arena, mesh_count, sizeof deriver.slots[0]),
	                   .kept = RIFT_NEW(&arena, RiftArena, task->jobs),
	                   .scratch = RIFT_NEW(&arena, RiftArena, task->jobs)};
	const Version **chosen = choose_versions(&deriver);
	choose_sample(&deriver);
	make_versions(&deriver, false, task->jobs);
	while (deriver.thrift < MOST_THRIFT && is_layer_heavy(&deriver))
	{
		deriver.thrift *= THRIFT_STEP;
		make_versions(&deriver, false, task->jobs);
	}
	make_versions(&deriver, true, task->jobs);

	for (size_t i = 0; i < bake->objects.count; i++)
	{
		RiftObject *object = &bake->objects.items[i];
		if (chosen[i] && bake->cells.items[object->cell].is_in_shard)
			object->low = chosen[i]->low;
	}
	for (size_t worker = 0; worker < task->jobs; worker++)
	{
		rift_arena_adopt(&bake->arena, &deriver.kept[worker]);
		rift_arena_free(&deriver.scratch[worker]);
	}
	rift_arena_free(&arena);
}
