#include "bake/low/thin.h"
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

static void a_scan_keeps_its_shape_and_colours_in_a_tenth_of_its_triangles(void **state)
{
	RiftTask *task = *state;
	RiftMesh mesh = scan(&task->arena);
	const RiftMesh *thinned = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 1, &task->arena);
	assert_int_equal(mesh.part_count, 2);
	assert_int_equal(thinned->part_count, 1);
	assert_in_range(thinned->triangle_count, 1000, mesh.triangle_count / 10);

	const RiftPart *part = thinned->parts;
	RiftRayPart triangles = {.positions = part->attributes[RIFT_POSITION],
	                         .vertex_count = part->vertex_count,
	                         .indices = part->indices,
	                         .index_size = sizeof part->indices[0],
	                         .triangle_count = part->index_count / 3};
	const RiftRayMesh *rays = rift_rays_of_parts(&triangles, 1, &task->arena, &task->arena);
	uint64_t seed = 2;
	for (size_t i = 0; i < 20000; i++)
	{
		double x = (SIDE - 1) * STEP * next_fraction(&seed), z = (SIDE - 1) * STEP * next_fraction(&seed);
		RiftRay ray = rift_segment((RiftVec3){x, 1, z}, (RiftVec3){0, -2, 0});
		RiftRayHit hit;
		assert_true(rift_ray_mesh_cast(rays, &ray, &hit));
		assert_true(fabs(1 - 2 * hit.t - height_at(x, z, &seed)) < 0.02);
		float red = part->attributes[RIFT_COLOUR][4 * (size_t)part->indices[3 * (size_t)hit.triangle]];
		assert_true(fabs(z - 4.01) < STEP || (red > 0) == (z > 4));
	}

	const RiftMesh *again = rift_thin(&mesh, (RiftVec3){1, 1, 1}, 3, &task->arena);
	assert_int_equal(again->triangle_count, thinned->triangle_count);
	assert_memory_equal(again->parts->indices, part->indices, part->index_count * sizeof part->indices[0]);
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
	                                   TASK_TEST(what_is_rough_at_its_scale_stays_as_it_is)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
