#include "bake/acoustics/stages.h"
#include "support/rooms.h"
#include "support/unit.h"

#define V(...) ((RiftVec3){__VA_ARGS__})
#define ONE_STEP (1 / 255.f)
#define assert_weights(actual, ...) check_weights(actual, (RiftLanes){__VA_ARGS__}, __LINE__)

static void check_weights(RiftLanes actual, RiftLanes expected, int line)
{
	if (rift_lanes_bits(rift_lanes_abs(actual - expected) <= ONE_STEP) != 15)
		fail_msg("line %d: %g %g %g %g is not %g %g %g %g", line, actual[0], actual[1], actual[2], actual[3],
		         expected[0], expected[1], expected[2], expected[3]);
}

static RiftLanes heard(const Site *site, RiftVec3 point)
{
	RiftReverb reverb = reverb_at(site, point);
	return (RiftLanes){reverb.near_weight, reverb.middle_weight, reverb.far_weight, reverb.outdoors_weight};
}

static RiftProbe probe_at(const RiftRayScene *scene, RiftVec3 point)
{
	return rift_probe(&(RiftSight){scene, .budget = INT64_MAX}, point, RIFT_DEFAULT_VOXEL_SIZE);
}

static RiftLanes unsmoothed(const RiftRayScene *scene, RiftVec3 point)
{
	return rift_stretch_shares(rift_probe_shares(probe_at(scene, point)));
}

static const RiftRayScene *sphere(RiftTask *task, double radius, bool faces_in)
{
	static float corners[24 * 48 * 6][3];
	for (size_t i = 0; i < RIFT_COUNT(corners); i++)
	{
		size_t corner = (size_t[]){0, 2, 3, 0, 3, 1}[faces_in ? i % 6 : 5 - i % 6];
		size_t ring = i / 6 / 48 + corner / 2, segment = i / 6 % 48 + corner % 2;
		double down = (double)ring * acos(-1) / 24, around = (double)(segment % 48) * acos(-1) / 24;
		double width = ring % 24 ? sin(down) : 0;
		rift_vec3_store(corners[i], rift_vec3_scale(V(width * cos(around), cos(down), width * sin(around)), radius));
	}
	RiftRayPart part = {corners, 0, RIFT_COUNT(corners), .triangle_count = RIFT_COUNT(corners) / 3};
	RiftRayInstance instance = {rift_rays_of_parts(&part, 1, &task->arena, &task->arena), RIFT_IDENTITY};
	return rift_ray_scene_build(rift_alloc(&task->arena, rift_ray_scene_bound(1), 1),
	                            rift_alloc(&task->arena, rift_ray_scratch_bound(1), 1), &instance, 1);
}

static void a_probe_tells_open_air_a_cube_and_a_sphere(void **state)
{
	Site site = new_site(*state);
	add_room(&site, V(-2, -2, -2), V(2, 2, 2), 0.2, 0);
	open_site(&site);
	assert_weights(unsmoothed(site.map.sound.field.colliders, V(0, 200, 0)), 0, 0, 1, 1);
	assert_int_equal(probe_at(site.map.sound.field.colliders, V(0, 200, 0)).misses, 42);
	assert_weights(unsmoothed(site.map.sound.field.colliders, V(0, 0, 0)), 1, 0, 0, 0);
	close_site(&site);

	assert_weights(unsmoothed(sphere(*state, 9, true), V(0, 0, 0)), 0, 1, 0, 0);
	assert_weights(unsmoothed(sphere(*state, 5.9, true), V(0, 0, 0)), 1, 0, 0, 0);
	assert_weights(unsmoothed(sphere(*state, 12.2, true), V(0, 0, 0)), 0, 0, 1, 0);
	assert_weights(unsmoothed(sphere(*state, 99, true), V(0, 0, 0)), 0, 0, 1, 0);
	assert_weights(unsmoothed(sphere(*state, 101, true), V(0, 0, 0)), 0, 0, 1, 1);
	assert_false(probe_at(sphere(*state, 9, true), V(0, 0, 0)).flags & RIFT_VOXEL_BURIED);
	assert_true(probe_at(sphere(*state, 9, false), V(0, 0, 0)).flags & RIFT_VOXEL_BURIED);
}

/* Worked out apart from the product, for 1.5 m over a plane: the centre rises 6.1 m, and 17 hits lie 7.6 to 9 m off. */
static void the_centre_moves_towards_the_open(void **state)
{
	Site site = new_site(*state);
	add_ground(&site, 30);
	open_site(&site);
	for (int side = -1; side <= 1; side += 2)
	{
		RiftProbe probe = probe_at(site.map.sound.field.colliders, V(0, side * 1.5, 0));
		assert_int_equal(probe.near_hits, 0);
		assert_int_equal(probe.middle_hits, 17);
		assert_int_equal(probe.misses, 25);
	}
	close_site(&site);
}

static void shares_are_stretched(void **state)
{
	(void)state;
	assert_weights(rift_stretch_shares((RiftLanes){0.45f, 0.3f, 0.3f, 0.225f}), 0.5f, 0.5f, 0.5f, 0.5f);
	assert_weights(rift_stretch_shares((RiftLanes){0.25f, 0.1f, 0.15f, 0.1f}), 0, 0, 0, 0);
	assert_weights(rift_stretch_shares((RiftLanes){0.65f, 0.5f, 0.45f, 0.35f}), 1, 1, 1, 1);
	assert_weights(rift_stretch_shares((RiftLanes){0, 1, 0, 1}), 0, 1, 0, 1);
}

/* One brick of made-up probes, all far and indoors but for the one at 3, 3, 3. */
static const RiftSoundVoxel *smooth_around(RiftTask *task, RiftProbe lone, RiftProbe rest)
{
	RiftProbe probes[RIFT_BRICK_VOXELS];
	size_t middle = rift_number_in_cube(rift_coord_all(3), RIFT_BRICK_SIDE);
	for (size_t i = 0; i < RIFT_BRICK_VOXELS; i++)
		probes[i] = i == middle ? lone : rest;
	RiftPlannedBrick brick = {.enclosed = {{-99, -99, -99}, {99, 99, 99}}, .probes = probes};
	RiftSoundPlan plan = {.grid = {3, {0, 0, 0}, {7, 7, 7}}, .bricks = {&brick, 1, 1}};
	RiftSoundVoxel *voxels = RIFT_NEW(&task->arena, RiftSoundVoxel, RIFT_BRICK_VOXELS);
	rift_smooth_brick(&plan, &brick, voxels, &task->arena);
	return voxels + middle;
}

static void smoothing_takes_eighths_twice_and_stops_at_walls(void **state)
{
	assert_weights(rift_smooth_shares(rift_lanes(1), rift_lanes(0), 6), 0.25f, 0.25f, 0.25f, 0.25f);
	/* A quarter of a quarter and six eighths of an eighth are 0.15625, which stretches to 0.225. */
	assert_int_equal(smooth_around(*state, (RiftProbe){.misses = 42}, (RiftProbe){0})->weights[3], 57);

	const RiftSoundVoxel *shut = smooth_around(*state, (RiftProbe){.near_hits = 42, .flags = 63}, (RiftProbe){0});
	assert_memory_equal(shut[0].weights, ((uint8_t[]){255, 0, 0, 0}), 4);
	assert_memory_equal(shut[1].weights, ((uint8_t[]){0, 0, 255, 0}), 4);
	assert_int_equal(shut[1].flags_and_end, 1 << 3);
}

static void a_voxel_in_a_solid_takes_its_neighbours_mean(void **state)
{
	RiftProbe buried = {.near_hits = 42, .flags = RIFT_VOXEL_BURIED | 63}, room = {.middle_hits = 42};
	const RiftSoundVoxel *voxel = smooth_around(*state, buried, room);
	assert_memory_equal(voxel->weights, ((uint8_t[]){0, 255, 0, 0}), 4);
	assert_false(voxel->flags_and_end & RIFT_VOXEL_BURIED);
	assert_true(smooth_around(*state, buried, buried)->flags_and_end & RIFT_VOXEL_BURIED);
}

static void add_scatter(Site *site, uint64_t seed)
{
	add_ground(site, 30);
	add_room(site, V(-20, 0.1, -9), V(-8, 6, 4), 0.3, 1.2);
	for (int i = 0; i < 12; i++)
	{
		RiftVec3 at = V(54 * next_fraction(&seed) - 30, i % 3 ? 0 : 5, 54 * next_fraction(&seed) - 30);
		add_solid(site, at, rift_vec3_add(at, V(1 + 5 * next_fraction(&seed), 1 + 7 * next_fraction(&seed), 4)));
	}
	/* It makes the grid reach far into the sky and over empty land. */
	add_solid(site, V(170, 45, 0), V(171, 46, 1));
}

/* As the method is stated, with no short cut: every voxel is probed. False for a voxel that is not valid. */
static bool reference(const RiftSoundField *field, const RiftProbe *probes, RiftCoord voxel, int pass, RiftLanes *out)
{
	RiftCoord at = rift_coord_within(rift_coord_load(field->grid.low), -1, voxel);
	if (!rift_grid_has(&field->grid, voxel))
		return false;
	RiftProbe probe = probes[rift_number_in_cube(at, 72)];
	*out = rift_probe_shares(probe);
	if (pass == 0 || probe.flags & RIFT_VOXEL_BURIED)
		return !(probe.flags & RIFT_VOXEL_BURIED);
	RiftLanes own, next;
	reference(field, probes, voxel, pass - 1, &own);
	*out = own;
	for (int side = 0; side < 6; side++)
		if (!(probe.flags >> side & 1) && reference(field, probes, rift_coord_step(voxel, side, 1), pass - 1, &next))
			*out += (next - own) / 8;
	return true;
}

static void open_sky_is_skipped_and_changes_nothing(void **state)
{
	Site site = new_site(*state);
	add_scatter(&site, 1);
	open_site(&site);
	const RiftSoundField *field = &site.map.sound.field;
	const size_t cube = (size_t)72 * 72 * 72;
	RiftProbe *probes = RIFT_NEW(&site.map.task->arena, RiftProbe, cube);
	size_t count = 0;
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < cube; i++)
		{
			RiftCoord voxel = rift_coord_add(rift_coord_load(field->grid.low), rift_coord_in_cube(i, 72));
			RiftLanes shares;
			if (pass == 0 && rift_grid_has(&field->grid, voxel) && ++count)
				probes[i] = probe_at(field->colliders, rift_cube_centre(voxel, 3));
			else if (pass == 1 && reference(field, probes, voxel, 2, &shares))
				check_weights(rift_field_voxel(field, voxel).weights, rift_stretch_shares(shares), __LINE__);
		}
	assert_true(site.map.sound.probe_count < count * 3 / 4 && site.map.sound.voxel_count < count / 10);
	close_site(&site);
}

static void it_is_trilinear_and_fades_outside_the_grid(void **state)
{
	Site site = new_site(*state);
	add_room(&site, V(0, 0, 0), V(20, 9, 14), 0.2, 3);
	add_ground(&site, 30);
	open_site(&site);
	const RiftSoundField *field = &site.map.sound.field;
	RiftCoord first = {{0, 0, 0}};
	RiftLanes expected = {0};
	for (size_t corner = 0; corner < 8; corner++)
		expected += rift_field_voxel(field, rift_coord_in_cube(corner, 2)).weights * (corner & 1 ? 0.25f : 0.75f) *
		            (corner & 2 ? 0.9f : 0.1f) * 0.5f;
	check_weights(heard(&site, rift_vec3_add(rift_cube_centre(first, 3), V(0.75, 1.5, 2.7))), expected, __LINE__);

	RiftCoord lowest = {{-5, field->grid.low[1], -5}};
	RiftLanes edge = rift_field_voxel(field, lowest).weights;
	assert_true(edge[1] > 0.5f);
	for (int voxels = 0; voxels <= 6; voxels++)
		check_weights(heard(&site, rift_cube_centre(rift_coord_step(lowest, 4, voxels), 3)),
		              edge + (RIFT_OPEN_AIR - edge) * fminf((float)voxels / 5, 1), __LINE__);
	assert_weights(heard(&site, V(NAN, 0, 1e300)), 0, 0, 1, 1);
	close_site(&site);
}

/* On the grid and off it, turned, with floors through the centres, and far from the origin. */
static Site site_number(RiftTask *task, size_t number)
{
	static const RiftVec3 origins[] = {{0, 0, 0}, {1.5, 1.5, 1.5}, {-40.7, -13.2, 0.9}, {3e6 + 2, 800.4, -7e6}};
	Site site = new_site(task);
	site.origin = origins[number % 4];
	site.turn = number < 4 ? 0 : 0.37 * (double)number;
	return site;
}

static void a_closet_a_hall_and_a_field_are_near_far_and_outdoors(void **state)
{
	for (size_t i = 0; i < 6; i++)
	{
		Site site = site_number(*state, i);
		add_ground(&site, 45);
		add_room(&site, V(-1, 0, -1), V(1, 2.4, 1), 0.02, 0);
		add_room(&site, V(-44, 0, -20), V(-1.04, 16, 20), 0.02, 2);
		open_site(&site);
		/* The closet leans on the hall and stands in the field, and neither is heard in it, even at its walls. */
		for (size_t corner = 0; corner < 8; corner++)
			assert_weights(heard(&site, V(corner & 1 ? 0.97 : -0.97, corner & 2 ? 2.3 : 0, corner & 4 ? 0.97 : -0.97)),
			               1, 0, 0, 0);
		RiftLanes hall = heard(&site, V(-22, 1.7, 0)), field = heard(&site, V(30, 1.7, 20));
		assert_true(hall[2] == 1 && hall[0] < 0.3f && hall[3] == 0);
		assert_true(field[3] == 1 && field[0] == 0);
		assert_true(heard(&site, V(-22, 1.7, 19.95))[3] == 0 && heard(&site, V(-22, 15.95, 0))[3] == 0);
		assert_true(heard(&site, V(-22, 1.7, 20.07))[3] > 0.7f && heard(&site, V(-22, 16.02, 0))[3] == 1);
		close_site(&site);
	}
}

static void storeys_of_one_sided_sheets_keep_their_own_sound(void **state)
{
	for (size_t i = 0; i < 8; i++)
	{
		Site site = site_number(*state, i);
		for (int storey = 0; storey < 3; storey++)
			add_sheet(&site, V(-2, storey * 2.6, -2), V(2, storey * 2.6, 2), true);
		for (int side = -2; side <= 2; side += 4)
		{
			add_sheet(&site, V(side, -0.1, -2.1), V(side, 5.3, 2.1), side > 0);
			add_sheet(&site, V(-2.1, -0.1, side), V(2.1, 5.3, side), i % 2);
		}
		open_site(&site);
		for (int step = 0; step < 26; step++)
			assert_weights(heard(&site, V(1.9, step * 0.2, -1.9)), 1, 0, 0, 0);
		assert_true(heard(&site, V(0, 5.2, 0))[3] == 1 && heard(&site, V(2.05, 1.7, 0))[3] == 1);
		close_site(&site);
	}
}

static void a_stray_prop_costs_only_its_own_surroundings(void **state)
{
	Site site = new_site(*state);
	add_solid(&site, V(9e8, -9e8, 9e8), V(9e8 + 2, -9e8 + 2, 9e8 + 2));
	add_ground(&site, 9);
	add_room(&site, V(-2, 0, -2), V(2, 3, 2), 0.2, 0);
	open_site(&site);
	assert_true(site.map.sound.probe_count < 4000);
	assert_weights(heard(&site, V(0, 1.7, 0)), 1, 0, 0, 0);
	assert_weights(heard(&site, V(5e8, -3e8, 4e8)), 0, 0, 1, 1);
	close_site(&site);
}

static void a_map_with_no_colliders_is_open_air(void **state)
{
	Site site = new_site(*state);
	add_box(&site.map, "crate", V(0, 0, 0), V(4, 4, 4));
	open_site(&site);
	assert_int_equal(site.map.sound.probe_count + site.map.sound.voxel_count, 0);
	assert_weights(heard(&site, V(1, 1, 1)), 0, 0, 1, 1);
	assert_true(occlusion_between(&site, V(-9, 0, 0), V(9, 0, 0)).obstruction == 0);
	close_site(&site);

	RiftError error;
	site.map.voxel_size = 0;
	assert_null(rift_acoustics_create(open_test_map(&site.map), &error));
	assert_int_equal(error.kind, RIFT_ERROR_NOT_FOUND);
	close_test_map(&site.map);
}

static void shards_together_are_the_whole_bake(void **state)
{
	RiftTask *task = *state;
	Site site = new_site(task);
	add_scatter(&site, 2);
	open_site(&site);
	const RiftSoundField *whole = &site.map.sound.field;
	RiftBake bake = site.map.bake;
	for (bake.options.shard_count = 3; bake.options.shard_count < 300; bake.options.shard_count *= 40)
	{
		size_t count = 0;
		task->jobs = 3;
		for (bake.options.shard = 0; bake.options.shard < bake.options.shard_count; bake.options.shard++)
		{
			RiftBakedSound part;
			assert_true(rift_bake_acoustics(&part, &bake, 0, task));
			for (size_t i = 0; i < part.field.brick_count; i++, count++)
			{
				const RiftSoundBrick *own = &part.field.bricks[i];
				assert_true(count < whole->brick_count && !rift_coord_compare(own->place, whole->bricks[count].place));
				assert_memory_equal(own->data, whole->bricks[count].data, rift_sound_brick_size(own));
			}
		}
		assert_int_equal(count, whole->brick_count);
	}
	close_site(&site);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(a_probe_tells_open_air_a_cube_and_a_sphere),
	    TASK_TEST(the_centre_moves_towards_the_open),
	    TASK_TEST(shares_are_stretched),
	    TASK_TEST(smoothing_takes_eighths_twice_and_stops_at_walls),
	    TASK_TEST(a_voxel_in_a_solid_takes_its_neighbours_mean),
	    TASK_TEST(open_sky_is_skipped_and_changes_nothing),
	    TASK_TEST(it_is_trilinear_and_fades_outside_the_grid),
	    TASK_TEST(a_closet_a_hall_and_a_field_are_near_far_and_outdoors),
	    TASK_TEST(storeys_of_one_sided_sheets_keep_their_own_sound),
	    TASK_TEST(a_stray_prop_costs_only_its_own_surroundings),
	    TASK_TEST(a_map_with_no_colliders_is_open_air),
	    TASK_TEST(shards_together_are_the_whole_bake),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
