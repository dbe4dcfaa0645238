#include "geom/raycast.h"
#include "support/unit.h"

#include <math.h>

typedef struct Corners
{
	float at[3][3];
} Corners;

static const RiftRayMesh *build_mesh(RiftTask *task, const Corners *triangles, size_t count, bool is_two_sided)
{
	RiftRayPart part = {
	    .positions = triangles, .vertex_count = 3 * count, .triangle_count = count, .is_two_sided = is_two_sided};
	RiftRayMesh *mesh = rift_ray_mesh_build(rift_alloc(&task->arena, rift_ray_mesh_bound(count), 1),
	                                        rift_alloc(&task->arena, rift_ray_scratch_bound(count), 1), &part, 1);
	assert_true(rift_ray_mesh_size(mesh) <= rift_ray_mesh_bound(count));
	return rift_alloc_copy(&task->arena, mesh, rift_ray_mesh_size(mesh), 1);
}

static const RiftRayScene *build_scene(RiftTask *task, const RiftRayInstance *instances, size_t count)
{
	return rift_ray_scene_build(rift_alloc(&task->arena, rift_ray_scene_bound(count), 1),
	                            rift_alloc(&task->arena, rift_ray_scratch_bound(count), 1), instances, count);
}

static float spread(uint64_t *seed, double reach)
{
	return (float)((2 * next_fraction(seed) - 1) * reach);
}

static Corners *random_triangles(RiftTask *task, size_t count, uint64_t *seed)
{
	Corners *triangles = RIFT_NEW(&task->arena, Corners, count);
	for (size_t i = 0; i < 3 * count; i++)
	{
		float centre = spread(seed, 5);
		for (int k = 0; k < 3; k++)
			triangles[i / 3].at[k][i % 3] = centre + spread(seed, 1.5);
	}
	return triangles;
}

static RiftRay random_ray(uint64_t *seed)
{
	return (RiftRay){{spread(seed, 8), spread(seed, 8), spread(seed, 8)},
	                 {spread(seed, 10), spread(seed, 10), spread(seed, 10)},
	                 1,
	                 false};
}

static double triple(const double a[3], const double b[3], const double c[3])
{
	return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static double brute_force(const Corners *triangles, size_t count, const RiftRay *ray, bool is_two_sided)
{
	double nearest = INFINITY;
	for (const Corners *p = triangles; p < triangles + count; p++)
	{
		double e[3], f[3], s[3], back[3];
		for (int k = 0; k < 3; k++)
		{
			e[k] = (double)p->at[1][k] - p->at[0][k];
			f[k] = (double)p->at[2][k] - p->at[0][k];
			s[k] = ray->origin[k] - p->at[0][k];
			back[k] = -ray->direction[k];
		}
		double facing = triple(back, e, f), t = triple(s, e, f) / facing;
		double u = triple(back, s, f) / facing, v = triple(back, e, s) / facing;
		if ((facing > 0 || is_two_sided) && u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= ray->reach)
			nearest = fmin(nearest, t);
	}
	return nearest;
}

static void meshes_agree_with_brute_force(void **state)
{
	uint64_t seed = 1;
	size_t hits = 0;
	for (size_t count = 0; count < 700; count += 1 + count / 2)
	{
		bool is_two_sided = count % 2;
		Corners *triangles = random_triangles(*state, count, &seed);
		const RiftRayMesh *mesh = build_mesh(*state, triangles, count, is_two_sided);
		for (int i = 0; i < 1500; i++)
		{
			RiftRay ray = random_ray(&seed);
			RiftRayHit hit;
			double expected = brute_force(triangles, count, &ray, is_two_sided);
			assert_int_equal(rift_ray_mesh_cast(mesh, &ray, NULL), isfinite(expected));
			assert_int_equal(rift_ray_mesh_cast(mesh, &ray, &hit), isfinite(expected));
			if (!isfinite(expected))
				continue;
			const Corners *p = &triangles[hit.triangle];
			assert_float_equal(hit.t, expected, 1e-4);
			assert_float_equal(ray.origin[0] + hit.t * ray.direction[0],
			                   (1 - hit.u - hit.v) * p->at[0][0] + hit.u * p->at[1][0] + hit.v * p->at[2][0], 1e-2);
			hits++;
		}
	}
	assert_true(hits > 300);
}

static RiftMatrix from_rows(double m[3][4])
{
	return (RiftMatrix){{m[0][0], m[1][0], m[2][0]},
	                    {m[0][1], m[1][1], m[2][1]},
	                    {m[0][2], m[1][2], m[2][2]},
	                    {m[0][3], m[1][3], m[2][3]}};
}

static void instances_agree_with_their_placed_triangles(void **state)
{
	enum
	{
		COPIES = 20,
		EACH = 15
	};
	const double far_out = 1e5;
	uint64_t seed = 2;
	Corners *model = random_triangles(*state, EACH, &seed), placed[COPIES * EACH];
	RiftRayInstance instances[COPIES];
	for (int i = 0; i < COPIES; i++)
	{
		double m[3][4];
		for (int k = 0; k < 12; k++)
			m[k / 4][k % 4] = spread(&seed, k % 4 == 3 ? 5 : 1);
		bool is_mirrored = triple(m[0], m[1], m[2]) < 0;
		for (int k = 0; k < 9 * EACH; k++)
		{
			int corner = k / 3 % 3;
			const float *p = model[k / 9].at[is_mirrored ? 2 - corner : corner];
			const double *row = m[k % 3];
			placed[i * EACH + k / 9].at[corner][k % 3] =
			    (float)(row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3]);
		}
		m[0][3] += far_out;
		instances[i] = (RiftRayInstance){build_mesh(*state, model, EACH, false), from_rows(m)};
	}
	const RiftRayScene *scene = build_scene(*state, instances, COPIES);
	for (int i = 0; i < 2000; i++)
	{
		RiftRay ray = random_ray(&seed);
		RiftRayHit hit;
		double expected = brute_force(placed, RIFT_COUNT(placed), &ray, false);
		ray.origin[0] += far_out;
		assert_int_equal(rift_ray_scene_cast(scene, &ray, NULL), isfinite(expected));
		if (!rift_ray_scene_cast(scene, &ray, &hit))
			continue;
		const float *n = hit.normal, *d = ray.direction;
		ray.origin[0] -= far_out;
		assert_float_equal(hit.t, expected, 1e-3);
		assert_float_equal(hit.t, brute_force(&placed[hit.instance * EACH + hit.triangle], 1, &ray, false), 1e-3);
		assert_true(n[0] * d[0] + n[1] * d[1] + n[2] * d[2] < 0);
	}
}

/* Copies of a few triangles, scaled, sheared and mirrored at random, round a point far from the origin. */
static const RiftRayScene *random_scene(RiftTask *task, RiftVec3 middle, uint64_t *seed)
{
	const RiftRayMesh *meshes[] = {build_mesh(task, random_triangles(task, 40, seed), 40, false),
	                               build_mesh(task, random_triangles(task, 3, seed), 3, false)};
	RiftRayInstance instances[30];
	for (size_t i = 0; i < RIFT_COUNT(instances); i++)
	{
		double m[3][4];
		for (int k = 0; k < 12; k++)
			m[k / 4][k % 4] = k % 4 == 3 ? rift_vec3_axis(middle, k / 4) + spread(seed, 9) : spread(seed, 1);
		instances[i] = (RiftRayInstance){meshes[i % 2], from_rows(m)};
	}
	return build_scene(task, instances, RIFT_COUNT(instances));
}

static RiftVec3 random_vector(uint64_t *seed, double reach)
{
	return (RiftVec3){spread(seed, reach), spread(seed, reach), spread(seed, reach)};
}

static void fans_and_combs_agree_with_single_rays(void **state)
{
	uint64_t seed = 5;
	const RiftVec3 middle = {1e6, -300, 2e7};
	const RiftRayScene *scene = random_scene(*state, middle, &seed);
	size_t hit_count = 0;
	for (size_t round = 0; round < 260; round++)
	{
		RiftVec3 vectors[RIFT_RAY_BATCH_SIZE], normals[RIFT_RAY_BATCH_SIZE];
		float distances[RIFT_RAY_BATCH_SIZE];
		RiftRayBatch batch = {rift_vec3_add(middle, random_vector(&seed, 9)),
		                      vectors,
		                      round % 65,
		                      2,
		                      round % 2,
		                      round % 4 == 1 ? (RiftVec3){0, -5, 0} : random_vector(&seed, 5)};
		for (size_t i = 0; i < batch.count; i++)
			vectors[i] = random_vector(&seed, 5);
		uint64_t hits = rift_ray_scene_cast_batch(scene, &batch, distances, normals, &(int64_t){INT64_MAX});
		for (size_t i = 0; i < batch.count; i++)
		{
			RiftVec3 from = batch.is_comb ? rift_vec3_add(batch.origin, vectors[i]) : batch.origin;
			RiftRay ray = {{from.x, from.y, from.z}, .reach = batch.reach, .hits_backs = true};
			rift_vec3_store(ray.direction, batch.is_comb ? batch.direction : vectors[i]);
			RiftRayHit hit;
			assert_int_equal(rift_ray_scene_cast(scene, &ray, &hit), hits >> i & 1);
			if (!(hits >> i & 1))
				continue;
			assert_float_equal(distances[i], hit.t, 1e-3);
			assert_true(rift_vec3_distance(rift_vec3_normalize(normals[i]),
			                               rift_vec3_normalize(rift_vec3_load(hit.normal))) < 1e-3);
			hit_count++;
		}
	}
	assert_true(hit_count > 1000);
}

static void an_extent_holds_all_that_rays_find_in_its_region(void **state)
{
	uint64_t seed = 6;
	const RiftVec3 middle = {1e6, -300, 2e7};
	const RiftRayScene *scene = random_scene(*state, middle, &seed);
	size_t empty_count = 0, hit_count = 0;
	for (int round = 0; round < 400; round++)
	{
		RiftVec3 centre = rift_vec3_add(middle, random_vector(&seed, 12));
		RiftBounds extent = rift_ray_scene_extent(scene, rift_bounds_grow((RiftBounds){centre, centre}, 1), round % 2);
		empty_count += rift_bounds_is_empty(extent);
		for (int i = 0; i < 50; i++)
		{
			RiftVec3 from = rift_vec3_add(centre, random_vector(&seed, 0.5)), step = random_vector(&seed, 0.5);
			RiftRay ray = {{from.x, from.y, from.z}, {(float)step.x, (float)step.y, (float)step.z}, 1, true};
			RiftRayHit hit;
			if (rift_ray_scene_cast(scene, &ray, &hit) && ++hit_count)
				assert_true(rift_bounds_contain(rift_bounds_grow(extent, 1e-4),
				                                rift_vec3_add(from, rift_vec3_scale(step, hit.t))));
		}
	}
	assert_true(empty_count > 100 && hit_count > 100);
}

static void a_cast_stops_when_its_budget_is_spent(void **state)
{
	static RiftRayInstance pile[5000];
	const RiftRayMesh *mesh = build_mesh(*state, &(Corners){{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}}, 1, false);
	for (size_t i = 0; i < RIFT_COUNT(pile); i++)
		pile[i] = (RiftRayInstance){mesh, RIFT_IDENTITY};
	const RiftRayScene *scene = build_scene(*state, pile, RIFT_COUNT(pile));
	int64_t budgets[] = {100, 100};
	rift_ray_scene_cast_within(scene, &(RiftRay){{0.9, 1, 0.9}, {0, -1, 0}, 2, true}, NULL, &budgets[0]);
	rift_ray_scene_cast_batch(scene, &(RiftRayBatch){{0.9, 1, 0.9}, &(RiftVec3){0, -1, 0}, 1, .reach = 2}, NULL, NULL,
	                          &budgets[1]);
	assert_true(budgets[0] <= 0 && budgets[0] > -100 && budgets[1] <= 0 && budgets[1] > -100);
}

static void no_ray_slips_through_a_shared_edge(void **state)
{
	Corners floor[2 * 64];
	for (size_t i = 0; i < 64; i++)
	{
		size_t row = i / 8;
		float x = (float)(i % 8), z = (float)row;
		floor[2 * i] = (Corners){{{x, 0, z}, {x, 0, z + 1}, {x + 1, 0, z + 1}}};
		floor[2 * i + 1] = (Corners){{{x, 0, z}, {x + 1, 0, z + 1}, {x + 1, 0, z}}};
	}
	const RiftRayMesh *mesh = build_mesh(*state, floor, RIFT_COUNT(floor), false);
	const RiftRayScene *scene = build_scene(*state, &(RiftRayInstance){mesh, RIFT_IDENTITY}, 1);
	uint64_t seed = 3;
	for (int i = 0; i < 5000; i++)
	{
		float along = 4 + spread(&seed, 3), across = i % 2 ? along : 3;
		float dx = i % 3 ? spread(&seed, 9) : 0, dz = i % 3 ? spread(&seed, 9) : 0;
		assert_true(rift_ray_mesh_cast(mesh, &(RiftRay){{along - dx, 7, across - dz}, {dx, -7, dz}, 2, false}, NULL));
		RiftVec3 direction = {dx, -7, dz};
		RiftRayBatch batch = {
		    {along - dx, 7, across - dz}, i % 4 < 2 ? &direction : &(RiftVec3){0}, 1, 2, i % 4 >= 2, direction};
		assert_true(rift_ray_scene_cast_batch(scene, &batch, &(float){0}, NULL, &(int64_t){INT64_MAX}));
	}
	assert_false(rift_ray_mesh_cast(mesh, &(RiftRay){{1.5, -1, 1.2}, {0, 1, 0}, INFINITY, false}, NULL));
	assert_true(rift_ray_mesh_cast(mesh, &(RiftRay){{1.5, -1, 1.2}, {0, 1, 0}, INFINITY, true}, NULL));
}

static void hostile_coordinates_leave_the_rest_working(void **state)
{
	const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, 1e9f, -1e9f, 1e-44f, 0, 0, 0};
	uint64_t seed = 4;
	Corners *triangles = random_triangles(*state, 3000, &seed);
	for (size_t i = 0; i < 9 * 2999; i++)
		triangles[i / 9].at[i / 3 % 3][i % 3] =
		    i < 9000 ? odd[next_random(&seed) % RIFT_COUNT(odd)] : ldexpf(1, (int)(i / 9 % 150) - 122);
	triangles[2999] = (Corners){{{0, 2e8f, 0}, {0, 2e8f, 9}, {9, 2e8f, 0}}};
	RiftRayInstance instances[50];
	const RiftRayMesh *mesh = build_mesh(*state, triangles, 3000, true);
	for (size_t i = 0; i < RIFT_COUNT(instances); i++)
	{
		double m[3][4] = {{0.1}, {0, 0.5}, {0, 0, 0.1}};
		m[i % 3][i % 4] = i ? odd[i % RIFT_COUNT(odd)] : 0.1;
		instances[i] = (RiftRayInstance){mesh, from_rows(m)};
	}
	const RiftRayScene *scene = build_scene(*state, instances, RIFT_COUNT(instances));
	assert_true(rift_ray_scene_cast(scene, &(RiftRay){{0.1, 1e8 + 64, 0.1}, {0, -1, 0}, 200, false}, NULL));
	for (int i = 0; i < 200; i++)
	{
		RiftRay ray = {.reach = odd[i % 7]};
		RiftRayHit hit;
		for (int k = 0; k < 3; k++)
		{
			ray.origin[k] = odd[next_random(&seed) % RIFT_COUNT(odd)];
			ray.direction[k] = odd[next_random(&seed) % RIFT_COUNT(odd)];
		}
		if (rift_ray_scene_cast(scene, &ray, &hit))
			assert_true(isfinite(hit.t) && hit.triangle < 3000);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(meshes_agree_with_brute_force),
	    TASK_TEST(instances_agree_with_their_placed_triangles),
	    TASK_TEST(fans_and_combs_agree_with_single_rays),
	    TASK_TEST(an_extent_holds_all_that_rays_find_in_its_region),
	    TASK_TEST(a_cast_stops_when_its_budget_is_spent),
	    TASK_TEST(no_ray_slips_through_a_shared_edge),
	    TASK_TEST(hostile_coordinates_leave_the_rest_working),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
