#include "bake/low/thin.h"
#include "bake/low/triangle.h"
#include "bake/rays.h"
#include "support/unit.h"

#define SIDE 300
#define STEP 0.02

/* Gentle bumps with a millimetre of noise, and one sharp ridge along X = 3. */
static double height_at(double x, double z, uint64_t *seed)
{
	return 0.1 * sin(x) * cos(2 * z) + RIFT_MAX(0, 0.2 - 2 * fabs(x - 3)) + 0.001 * next_fraction(seed);
}

/* Too many vertices for one part. It is red beyond Z = 4. */
static RiftMesh scan(RiftArena *arena)
{
	RiftPrimitive ground = {RIFT_NO_INDEX, .indices = RIFT_NEW(arena, uint32_t, (size_t)6 * SIDE * SIDE)};
	float *positions = ground.attributes[RIFT_POSITION] = RIFT_NEW(arena, float, (size_t)3 * SIDE * SIDE);
	float *colours = ground.attributes[RIFT_COLOUR] = RIFT_NEW(arena, float, (size_t)4 * SIDE * SIDE);
	uint64_t seed = 1;
	for (uint32_t row = 0; row < SIDE; row++)
		for (uint32_t column = 0; column < SIDE; column++)
		{
			uint32_t at = (uint32_t)ground.vertex_count++;
			const uint32_t quad[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
			double x = column * STEP, z = row * STEP;
			rift_vec3_store(positions + 3 * (size_t)at, (RiftVec3){x, height_at(x, z, &seed), z});
			colours[4 * (size_t)at] = row > 200 ? 1.0f : 0.0f;
			for (size_t k = 0; k < RIFT_COUNT(quad) && row + 1 < SIDE && column + 1 < SIDE; k++)
				ground.indices[ground.index_count++] = quad[k];
		}
	return rift_prepare_mesh(RIFT_STR("scan"), &ground, 1, arena, arena);
}

static const RiftRayMesh *rays_of(const RiftPart *part, RiftArena *arena)
{
	RiftRayPart triangles = {.positions = part->attributes[RIFT_POSITION],
	                         .vertex_count = part->vertex_count,
	                         .indices = part->indices,
	                         .index_size = sizeof part->indices[0],
	                         .triangle_count = part->index_count / 3};
	return rift_rays_of_parts(&triangles, 1, arena, arena);
}

static void a_scan_keeps_its_shape_and_colours_in_a_tenth_of_its_triangles(void **state)
{
	RiftTask *task = *state;
	RiftMesh mesh = scan(&task->arena);
	const RiftMesh *thinned = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 1, &task->arena);
	assert_int_equal(mesh.part_count, 2);
	assert_int_equal(thinned->part_count, 1);
	assert_in_range(thinned->triangle_count, 1000, mesh.triangle_count / 10);

	const RiftPart *part = thinned->parts;
	const RiftRayMesh *rays = rays_of(part, &task->arena);
	uint64_t seed = 2;
	for (size_t i = 0; i < 20000; i++)
	{
		double x = (SIDE - 1) * STEP * next_fraction(&seed), z = (SIDE - 1) * STEP * next_fraction(&seed);
		RiftRay ray = rift_segment((RiftVec3){x, 1, z}, (RiftVec3){0, -2, 0});
		RiftRayHit hit;
		assert_true(rift_ray_mesh_cast(rays, &ray, &hit));
		/* The hollow at the foot of the ridge is filled a little. */
		double rise = 1 - 2 * hit.t - height_at(x, z, &seed);
		assert_true(rise > -0.025 && rise < (fabs(x - 3) < 0.5 ? 0.11 : 0.05));
		float red = part->attributes[RIFT_COLOUR][4 * (size_t)part->indices[3 * (size_t)hit.triangle]];
		assert_true(fabs(z - 4.01) < STEP || (red > 0) == (z > 4));
	}

	const RiftMesh *again = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 3, &task->arena);
	assert_int_equal(again->triangle_count, thinned->triangle_count);
	assert_memory_equal(again->parts->indices, part->indices, part->index_count * sizeof part->indices[0]);
}

/* A ball of 1 m with noise of a third of an edge. Each face has its own vertices and normal. */
static RiftMesh rough_ball(RiftArena *arena)
{
	enum
	{
		STEPS = 80
	};
	RiftVec3 *points = RIFT_NEW(arena, RiftVec3, (size_t)STEPS * STEPS);
	uint64_t seed = 3;
	for (size_t i = 0; i < (size_t)STEPS * STEPS; i++)
	{
		size_t row = i / STEPS;
		double up = 3.14159 * ((double)row + 0.5) / STEPS, around = 6.28319 * (double)(i % STEPS) / STEPS;
		points[i] = rift_vec3_scale((RiftVec3){sin(up) * cos(around), cos(up), sin(up) * sin(around)},
		                            1 - 0.025 * next_fraction(&seed));
	}
	size_t count = (size_t)6 * STEPS * (STEPS - 1);
	RiftPrimitive ball = {RIFT_NO_INDEX, count, count, .indices = RIFT_NEW(arena, uint32_t, count)};
	float *positions = ball.attributes[RIFT_POSITION] = RIFT_NEW(arena, float, 3 * count);
	float *normals = ball.attributes[RIFT_NORMAL] = RIFT_NEW(arena, float, 3 * count);
	for (uint32_t corner = 0; corner < count; corner++)
	{
		uint32_t at = corner / 6, next = at - at % STEPS + (at + 1) % STEPS;
		const uint32_t quad[] = {at, next, at + STEPS, next, next + STEPS, at + STEPS};
		rift_vec3_store(positions + 3 * (size_t)corner, points[quad[corner % 6]]);
		rift_vec3_store(normals + 3 * (size_t)corner,
		                rift_vec3_normalize(rift_triangle_normal(points, corner % 6 < 3 ? quad : quad + 3)));
		ball.indices[corner] = corner;
	}
	return rift_prepare_mesh(RIFT_STR("ball"), &ball, 1, arena, arena);
}

static void a_rough_flat_shaded_rock_comes_to_rest_near_its_peaks(void **state)
{
	RiftTask *task = *state;
	RiftMesh mesh = rough_ball(&task->arena);
	const RiftMesh *thinned = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 1, &task->arena);
	assert_in_range(thinned->triangle_count, 200, mesh.triangle_count / 8);

	const RiftRayMesh *rays = rays_of(thinned->parts, &task->arena);
	double depth = 0;
	for (int i = 0; i < 1000; i++)
	{
		RiftVec3 out = rift_vec3_normalize((RiftVec3){cos(i), sin(0.37 * i), sin(i)});
		RiftRay ray = rift_segment(out, rift_vec3_scale(out, -1));
		RiftRayHit hit;
		assert_true(rift_ray_mesh_cast(rays, &ray, &hit));
		assert_true(hit.t < 0.04);
		depth += hit.t / 1000.0;
	}
	/* The full mesh lies 12.5 mm inside the ball on average, though a chord between its peaks sags. */
	assert_true(depth < 0.015);
}

static void a_hard_edge_keeps_a_normal_on_each_side(void **state)
{
	RiftTask *task = *state;
	size_t side = 30, count = 2 * side * side;
	RiftPrimitive roof = {RIFT_NO_INDEX, count, .indices = RIFT_NEW(&task->arena, uint32_t, 6 * count)};
	float *positions = roof.attributes[RIFT_POSITION] = RIFT_NEW(&task->arena, float, 3 * count);
	float *normals = roof.attributes[RIFT_NORMAL] = RIFT_NEW(&task->arena, float, 3 * count);
	for (size_t at = 0; at < count; at++)
	{
		size_t row = at / side;
		double lean = row < side ? -1 : 1, z = (double)(row - (row >= side)) - (double)(side - 1);
		rift_vec3_store(positions + 3 * at, (RiftVec3){(double)(at % side), -0.5 * fabs(z), z});
		rift_vec3_store(normals + 3 * at, (RiftVec3){0, 2, lean});
		const size_t quad[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
		for (size_t k = 0; k < RIFT_COUNT(quad) && row % side + 1 < side && at % side + 1 < side; k++)
			roof.indices[roof.index_count++] = (uint32_t)quad[k];
	}
	RiftMesh mesh = rift_prepare_mesh(RIFT_STR("roof"), &roof, 1, &task->arena, &task->arena);
	const RiftPart *part = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 1, &task->arena)->parts;
	assert_true(part->index_count < mesh.parts->index_count / 4);
	for (const uint16_t *face = part->indices; face < part->indices + part->index_count; face += 3)
	{
		float z = 0;
		for (size_t k = 0; k < 3; k++)
			z += part->attributes[RIFT_POSITION][3 * (size_t)face[k] + 2];
		for (size_t k = 0; k < 3; k++)
			assert_true(z * part->attributes[RIFT_NORMAL][3 * (size_t)face[k] + 2] > 0);
	}
}

/* A floor of 4 m by 4 m. A ragged disc of 1 m radius in it is a chart of its own, 100 further along the texture. */
static RiftMesh floor_with_a_disc(RiftArena *arena)
{
	size_t count = (size_t)6 * 100 * 100;
	RiftPrimitive ground = {RIFT_NO_INDEX, count, count, .indices = RIFT_NEW(arena, uint32_t, count)};
	float *positions = ground.attributes[RIFT_POSITION] = RIFT_NEW(arena, float, 3 * count);
	float *uvs = ground.attributes[RIFT_TEXCOORD] = RIFT_NEW(arena, float, 2 * count);
	for (size_t corner = 0; corner < count; corner++)
	{
		int column = (int)(corner / 6 % 100) - 50, row = (int)(corner / 600) - 50;
		float x = 0.04f * (float)(column + "001101"[corner % 6] - '0'),
		      z = 0.04f * (float)(row + "010011"[corner % 6] - '0');
		rift_vec3_store(positions + 3 * corner, (RiftVec3){x, 0, z});
		uvs[2 * corner] = column * column + row * row < 25 * 25 ? x + 100 : x;
		uvs[2 * corner + 1] = z;
		ground.indices[corner] = (uint32_t)corner;
	}
	return rift_prepare_mesh(RIFT_STR("floor"), &ground, 1, arena, arena);
}

static void a_seam_is_thinned_with_no_crack_and_no_smear(void **state)
{
	RiftTask *task = *state;
	RiftMesh mesh = floor_with_a_disc(&task->arena);
	const RiftPart *part = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 1, &task->arena)->parts;
	double areas[2] = {0};
	size_t disc_faces = 0;
	for (const uint16_t *face = part->indices; face < part->indices + part->index_count; face += 3)
	{
		bool is_in_disc = part->attributes[RIFT_TEXCOORD][2 * (size_t)face[0]] > 50;
		RiftVec3 points[3];
		for (size_t k = 0; k < 3; k++)
		{
			points[k] = rift_vec3_load(part->attributes[RIFT_POSITION] + 3 * (size_t)face[k]);
			assert_float_equal(part->attributes[RIFT_TEXCOORD][2 * (size_t)face[k]], points[k].x + 100 * is_in_disc,
			                   1e-4);
		}
		areas[is_in_disc] += fabs(rift_triangle_normal(points, (const uint32_t[3]){0, 1, 2}).y) / 2;
		disc_faces += is_in_disc;
	}
	assert_float_equal(areas[0] + areas[1], 16, 1e-4);
	assert_float_equal(areas[1], 3.14, 0.25);
	/* The seam had about 200 edges. */
	assert_in_range(disc_faces, 6, 60);
}

static void what_is_rough_at_its_scale_stays_as_it_is(void **state)
{
	RiftTask *task = *state;
	RiftMesh mesh = scan(&task->arena);
	assert_ptr_equal(rift_thin(&mesh, (RiftVec3){1000, 1000, 1000}, 1, &task->arena), &mesh);
}

int main(void)
{
	const struct CMUnitTest tests[] = {TASK_TEST(a_scan_keeps_its_shape_and_colours_in_a_tenth_of_its_triangles),
	                                   TASK_TEST(a_rough_flat_shaded_rock_comes_to_rest_near_its_peaks),
	                                   TASK_TEST(a_hard_edge_keeps_a_normal_on_each_side),
	                                   TASK_TEST(a_seam_is_thinned_with_no_crack_and_no_smear),
	                                   TASK_TEST(what_is_rough_at_its_scale_stays_as_it_is)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
