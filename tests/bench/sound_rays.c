/*
 * Bakes a scene's sound, keeps an even sample of the rays that the bake casts, and casts them again on one thread with
 * riftmod's caster and with Embree. Prints JSON. Usage: sound_rays SCENE authored|box|mesh
 *
 * Embree gets its best: high build quality, the processor's widest instructions, denormals off, and no robust mode.
 * It is timed with instances and with all triangles in one mesh, and with single rays and packets of 16.
 */
#include "bake/acoustics/acoustics.h"
#include "base/table.h"

#include <embree3/rtcore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if defined(__SSE__)
#include <xmmintrin.h>
#endif

/* Runs of rays are kept whole, so that they find the caches as the bake's did. */
#define RUN 16384
#define MOST_RUNS 64
#define ROUNDS 3
#define PACKET 16
#define MOST_FLAT_TRIANGLES 3000000
#define MISS (-1.f)

typedef struct Cast
{
	RiftRay ray;
	bool wants_nearest;
	/* In the first ray of a batch, and otherwise NULL. */
	const RiftRayBatch *batch;
} Cast;

static Cast casts[(RUN + RIFT_RAY_BATCH_SIZE) * MOST_RUNS];
static size_t run_starts[MOST_RUNS], run_count, cast_count, bake_ray_count, stride = 1;
static RiftArena batches;
/* How far each ray got: 0 for one that asks only whether it hits. */
static float ours[RIFT_COUNT(casts)], theirs[RIFT_COUNT(casts)];

static void drop_every_other_run(void)
{
	cast_count = 0;
	for (size_t run = 0; run < MOST_RUNS; run += 2)
	{
		size_t start = run_starts[run], size = run_starts[run + 1] - start;
		memmove(casts + cast_count, casts + start, size * sizeof *casts);
		run_starts[run / 2] = cast_count;
		cast_count += size;
	}
	run_count /= 2;
	stride *= 2;
}

/* Whether the next rays of the bake belong to the sample. */
static bool are_kept(size_t count)
{
	size_t run = bake_ray_count / RUN;
	bake_ray_count += count;
	if (run == run_count * stride)
	{
		if (run_count == MOST_RUNS)
			drop_every_other_run();
		run_starts[run_count++] = cast_count;
	}
	return run % stride == 0;
}

static void keep_batch(const RiftRayBatch *batch)
{
	RiftRayBatch *copy = rift_alloc_copy(&batches, batch, 1, sizeof *batch);
	if (batch->is_comb)
		copy->vectors = rift_alloc_copy(&batches, batch->vectors, batch->count, sizeof *batch->vectors);
	for (size_t i = 0; i < batch->count; i++)
	{
		RiftVec3 origin = batch->is_comb ? rift_vec3_add(batch->origin, batch->vectors[i]) : batch->origin;
		RiftRay ray = {{origin.x, origin.y, origin.z}, .reach = batch->reach};
		rift_vec3_store(ray.direction, batch->is_comb ? batch->direction : batch->vectors[i]);
		casts[cast_count++] = (Cast){ray, true, i == 0 ? copy : NULL};
	}
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are the linker's. */
bool __real_rift_ray_scene_cast_within(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit, int64_t *budget);
uint64_t __real_rift_ray_scene_cast_batch(const RiftRayScene *scene, const RiftRayBatch *batch, float *distances,
                                          RiftVec3 *normals, int64_t *budget);

bool __wrap_rift_ray_scene_cast_within(const RiftRayScene *scene, const RiftRay *ray, RiftRayHit *hit, int64_t *budget)
{
	if (are_kept(1))
		casts[cast_count++] = (Cast){*ray, hit != NULL, NULL};
	return __real_rift_ray_scene_cast_within(scene, ray, hit, budget);
}

uint64_t __wrap_rift_ray_scene_cast_batch(const RiftRayScene *scene, const RiftRayBatch *batch, float *distances,
                                          RiftVec3 *normals, int64_t *budget)
{
	if (are_kept(batch->count))
		keep_batch(batch);
	return __real_rift_ray_scene_cast_batch(scene, batch, distances, normals, budget);
}

/* With normals for a fan, as in the bake. */
static void cast_batch(const RiftRayScene *scene, const RiftRayBatch *batch, float *results)
{
	RiftVec3 normals[RIFT_RAY_BATCH_SIZE];
	for (size_t i = 0; i < batch->count; i++)
		results[i] = MISS;
	__real_rift_ray_scene_cast_batch(scene, batch, results, batch->is_comb ? NULL : normals, &(int64_t){INT64_MAX});
}

static void cast_with_riftmod(const void *scene)
{
	for (size_t i = 0; i < cast_count; i += casts[i].batch ? casts[i].batch->count : 1)
	{
		RiftRayHit hit;
		RiftRayHit *wanted = casts[i].wants_nearest ? &hit : NULL;
		if (casts[i].batch)
			cast_batch(scene, casts[i].batch, &ours[i]);
		else if (__real_rift_ray_scene_cast_within(scene, &casts[i].ray, wanted, &(int64_t){INT64_MAX}))
			ours[i] = wanted ? hit.t : 0;
		else
			ours[i] = MISS;
	}
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static struct RTCRay embree_ray(const RiftRay *ray)
{
	return (struct RTCRay){(float)ray->origin[0],
	                       (float)ray->origin[1],
	                       (float)ray->origin[2],
	                       0,
	                       ray->direction[0],
	                       ray->direction[1],
	                       ray->direction[2],
	                       0,
	                       ray->reach,
	                       .mask = UINT32_MAX};
}

static float cast_one(RTCScene scene, struct RTCIntersectContext *context, const Cast *cast)
{
	struct RTCRayHit both;
	both.ray = embree_ray(&cast->ray);
	if (!cast->wants_nearest)
	{
		rtcOccluded1(scene, context, &both.ray);
		return both.ray.tfar < 0 ? 0 : MISS;
	}
	both.hit.geomID = both.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
	rtcIntersect1(scene, context, &both);
	return both.hit.geomID == RTC_INVALID_GEOMETRY_ID ? MISS : both.ray.tfar;
}

static void cast_singly(const void *scene)
{
	struct RTCIntersectContext context;
	rtcInitIntersectContext(&context);
	for (size_t i = 0; i < cast_count; i++)
		theirs[i] = cast_one((RTCScene)scene, &context, &casts[i]);
}

static void fill_lane(struct RTCRayHit16 *packet, size_t lane, struct RTCRay ray)
{
	packet->ray.org_x[lane] = ray.org_x;
	packet->ray.org_y[lane] = ray.org_y;
	packet->ray.org_z[lane] = ray.org_z;
	packet->ray.dir_x[lane] = ray.dir_x;
	packet->ray.dir_y[lane] = ray.dir_y;
	packet->ray.dir_z[lane] = ray.dir_z;
	packet->ray.tfar[lane] = ray.tfar;
	packet->hit.geomID[lane] = packet->hit.instID[0][lane] = RTC_INVALID_GEOMETRY_ID;
}

/* Each batch is cut into even packets, which keeps them as coherent as they can be. */
static size_t packet_size(size_t first, size_t *left)
{
	if (casts[first].batch)
		*left = casts[first].batch->count;
	if (*left == 0)
		return 1;
	size_t packets = (*left + PACKET - 1) / PACKET, count = (*left + packets - 1) / packets;
	*left -= count;
	return count;
}

static void cast_in_packets(const void *scene)
{
	struct RTCIntersectContext context;
	struct RTCRayHit16 packet = {0};
	_Alignas(64) int is_used[PACKET];
	rtcInitIntersectContext(&context);
	memset(packet.ray.mask, 0xff, sizeof packet.ray.mask);
	for (size_t first = 0, left = 0, count; first < cast_count; first += count)
	{
		count = packet_size(first, &left);
		if (count == 1)
		{
			theirs[first] = cast_one((RTCScene)scene, &context, &casts[first]);
			continue;
		}
		for (size_t lane = 0; lane < PACKET; lane++)
			is_used[lane] = -(lane < count);
		for (size_t lane = 0; lane < count; lane++)
			fill_lane(&packet, lane, embree_ray(&casts[first + lane].ray));
		rtcIntersect16(is_used, (RTCScene)scene, &context, &packet);
		for (size_t lane = 0; lane < count; lane++)
			theirs[first + lane] = packet.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID ? MISS : packet.ray.tfar[lane];
	}
}

static RTCScene new_scene(RTCDevice device)
{
	RTCScene scene = rtcNewScene(device);
	rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
	return scene;
}

static void attach(RTCScene scene, RTCGeometry geometry)
{
	rtcCommitGeometry(geometry);
	rtcAttachGeometry(scene, geometry);
	rtcReleaseGeometry(geometry);
}

static void add_mesh(RTCDevice device, RTCScene scene, const RiftMesh *mesh, const RiftMatrix *matrix)
{
	for (const RiftPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
	{
		RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
		float *positions =
		    rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, part->vertex_count);
		uint32_t *indices =
		    rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, part->index_count / 3);
		for (size_t i = 0; i < 3 * (size_t)part->vertex_count; i += 3)
			rift_vec3_store(positions + i,
			                rift_matrix_point(matrix, rift_vec3_load(part->attributes[RIFT_POSITION] + i)));
		for (size_t i = 0; i < part->index_count; i++)
			indices[i] = part->indices[i];
		attach(scene, geometry);
	}
}

static RTCScene flat_scene(RTCDevice device, const RiftLayerRays *colliders)
{
	RTCScene scene = new_scene(device);
	for (size_t i = 0; i < colliders->count; i++)
		add_mesh(device, scene, colliders->shown[i].mesh, colliders->shown[i].object->world);
	rtcCommitScene(scene);
	return scene;
}

static RTCScene instanced_scene(RTCDevice device, const RiftLayerRays *colliders, RiftArena *arena)
{
	RTCScene scene = new_scene(device), *models = rift_alloc(arena, colliders->count, sizeof(void *));
	RiftTable firsts = {0};
	for (size_t i = 0; i < colliders->count; i++)
	{
		const struct RiftShown *shown = &colliders->shown[i];
		size_t first = rift_table_add(arena, &firsts, (RiftStr){(const char *)&shown->mesh, sizeof(void *)}, i);
		if (first == i)
		{
			add_mesh(device, models[i] = new_scene(device), shown->mesh, &RIFT_IDENTITY);
			rtcCommitScene(models[i]);
		}
		const RiftMatrix *world = shown->object->world;
		float columns[4][3];
		for (size_t k = 0; k < 4; k++)
			rift_vec3_store(columns[k], (RiftVec3[]){world->x, world->y, world->z, world->origin}[k]);
		RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
		rtcSetGeometryInstancedScene(instance, models[first]);
		rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
		attach(scene, instance);
	}
	rtcCommitScene(scene);
	return scene;
}

typedef struct Entrant
{
	const char *name;
	void (*cast)(const void *scene);
	const void *scene;
	double best;
	size_t differences;
} Entrant;

static void take_turn(Entrant *entrant, bool is_embree)
{
#if defined(__SSE__)
	const unsigned denormals_off = 0x8040;
	_mm_setcsr(is_embree ? _mm_getcsr() | denormals_off : _mm_getcsr() & ~denormals_off);
#endif
	clock_t start = clock();
	entrant->cast(entrant->scene);
	entrant->best = fmax(entrant->best, (double)cast_count * CLOCKS_PER_SEC / (double)(clock() - start));
	entrant->differences = 0;
	for (size_t i = 0; is_embree && i < cast_count; i++)
		entrant->differences += fabsf(ours[i] - theirs[i]) > 0.01f;
}

static void race(const RiftBakedSound *sound, RiftArena *arena)
{
	size_t triangles = 0, hits = 0;
	for (size_t i = 0; i < sound->colliders.count; i++)
		triangles += sound->colliders.shown[i].mesh->triangle_count;
	RTCDevice device = rtcNewDevice("threads=1");
	RTCScene instanced = instanced_scene(device, &sound->colliders, arena);
	RTCScene flat = triangles <= MOST_FLAT_TRIANGLES ? flat_scene(device, &sound->colliders) : NULL;
	Entrant entrants[] = {{"riftmod", cast_with_riftmod, .scene = sound->colliders.scene},
	                      {"instances, single rays", cast_singly, .scene = instanced},
	                      {"instances, packets", cast_in_packets, .scene = instanced},
	                      {"flat, single rays", cast_singly, .scene = flat},
	                      {"flat, packets", cast_in_packets, .scene = flat}};
	size_t count = flat ? 5 : 3;
	for (size_t turn = 0; turn < ROUNDS * count; turn++)
		take_turn(&entrants[turn % count], turn % count > 0);
	for (size_t i = 0; i < cast_count; i++)
		hits += ours[i] != MISS;
	printf("{\"bake_rays\":%zu,\"rays\":%zu,\"hits\":%zu,\"triangles\":%zu,\"entrants\":[", bake_ray_count, cast_count,
	       hits, triangles);
	for (size_t i = 0; i < count; i++)
		printf("%s{\"name\":\"%s\",\"rate\":%.0f,\"differences\":%zu}", i ? "," : "", entrants[i].name,
		       entrants[i].best, entrants[i].differences);
	puts("]}");
}

int main(int count, char **arguments)
{
	if (count != 3)
		return 2;
	RiftTask task = {.jobs = 1};
	RiftBakeOptions options = {.lod = RIFT_LOD_AUTHORED,
	                           .colliders = strcmp(arguments[2], "box") == 0    ? RIFT_COLLIDERS_BOX
	                                        : strcmp(arguments[2], "mesh") == 0 ? RIFT_COLLIDERS_MESH
	                                                                            : RIFT_COLLIDERS_AUTHORED};
	RiftScene scene;
	RiftBake bake;
	RiftBakedSound sound;
	if (!rift_scene_read(&scene, arguments[1], &(RiftSceneOptions){0}, &task) ||
	    !rift_bake(&bake, &scene, &options, &task) || !rift_bake_acoustics(&sound, &bake, 0, &task))
		return 1;
	race(&sound, &task.arena);
	return 0;
}
