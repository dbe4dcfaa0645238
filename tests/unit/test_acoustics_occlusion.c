#include "support/allowance.h"
#include "support/rooms.h"
#include "support/unit.h"

#define V(...) ((RiftVec3){__VA_ARGS__})
#define SITES 12
#define TOLERANCE 0.02
#define assert_way(site, a, b, length) check_way(site, a, b, length, __LINE__)

static void check_way(const Site *site, RiftVec3 a, RiftVec3 b, double length, int line)
{
	double expected = fmin(0.05 + (length - rift_vec3_distance(a, b)) / 8, 1);
	RiftOcclusion found = occlusion_between(site, a, b);
	if (found.obstruction != 1 || !(fabs(found.occlusion - expected) <= TOLERANCE))
		fail_msg("line %d: %g and %g, not 1 and %g, at %g %g %g turned %g", line, found.obstruction, found.occlusion,
		         expected, site->origin.x, site->origin.y, site->origin.z, site->turn);
	assert_true(occlusion_between(site, b, a).occlusion == found.occlusion);
}

/* The first is on the grid. The others lie anywhere on it, every other one is turned, and some are far out. */
static Site site_number(RiftTask *task, uint64_t number)
{
	Site site = new_site(task);
	uint64_t seed = number + 1;
	if (number > 0)
		site.origin =
		    V(3 * next_fraction(&seed) - (number % 5 ? 0 : 4e6), 3 * next_fraction(&seed), 3 * next_fraction(&seed));
	site.turn = number % 2 ? 6 * next_fraction(&seed) : 0;
	return site;
}

static void ten_metres_straight_and_fourteen_round_give_055(void **state)
{
	for (uint64_t i = 0; i < SITES; i++)
	{
		Site site = site_number(*state, i);
		add_ground(&site, 15);
		add_sheet(&site, V(0, -0.1, -15), V(0, 14, sqrt(7 * 7 - 5 * 5)), true);
		open_site(&site);
		assert_way(&site, V(-5, 1.7, 0), V(5, 1.7, 0), 14);
		assert_float_equal(occlusion_between(&site, V(-5, 1.7, 0), V(5, 1.7, 0)).occlusion, 0.55, TOLERANCE);
		double z = sqrt(7 * 7 - 5 * 5) - sqrt(8.8 * 8.8 - 5 * 5);
		assert_way(&site, V(-5, 1.7, z), V(5, 1.7, z), 17.6);
		assert_way(&site, V(-5, 1.7, 4.8), V(5, 1.7, 4.8), 10);
		assert_way(&site, V(-5, 12, -6), V(3, 11, -2), hypot(hypot(5, 2) + hypot(3, 3), 4));
		RiftOcclusion clear = occlusion_between(&site, V(-5, 1.7, 5), V(5, 1.7, 5));
		assert_true(clear.obstruction == 0 && clear.occlusion == 0);
		close_site(&site);
	}
}

static void a_wall_hides_more_than_the_door_beside_it(void **state)
{
	for (uint64_t i = 0; i < SITES; i++)
	{
		Site site = site_number(*state, i);
		add_ground(&site, 12);
		add_room(&site, V(-8, 0, -6), V(0, 3, 6), 0.2, 0.8);
		open_site(&site);
		assert_true(occlusion_between(&site, V(-3, 1.5, 0), V(3, 1.5, 0)).occlusion == 0);
		assert_way(&site, V(-3, 1.5, 1), V(3.2, 1.5, 1), 2 * hypot(3, 0.6) + 0.2);
		assert_way(&site, V(-3, 1.5, 4), V(3.2, 1.5, 4), 2 * hypot(3, 3.6) + 0.2);
		assert_way(&site, V(-0.5, 1.5, -3), V(0.7, 1.5, -3), 2 * hypot(0.5, 2.6) + 0.2);
		assert_way(&site, V(-7, 1.5, 0), V(-9, 1.5, 0), 99);
		close_site(&site);
	}
}

static void sound_leaves_a_closet_and_follows_a_narrow_corridor(void **state)
{
	for (uint64_t i = 0; i < SITES; i++)
	{
		Site site = site_number(*state, i);
		add_ground(&site, 18);
		add_room(&site, V(-1.2, 0, -0.9), V(0, 2.2, 0.9), 0.1, 0.8);
		/* 1 m wide: along z at x 5 to 6, and then along x at z 9 to 10. */
		add_solid(&site, V(6, 0, -2), V(16, 2.3, 9));
		add_solid(&site, V(4.8, 0, -2), V(5, 2.3, 10.2));
		add_solid(&site, V(4.8, 0, 10), V(16, 2.3, 10.2));
		add_solid(&site, V(4.8, 2.2, -2), V(16, 2.4, 10.2));
		open_site(&site);
		assert_way(&site, V(-0.3, 1, 0.8), V(2.1, 1, 2.4), 0.5 + 0.1 + hypot(2, 2));
		assert_way(&site, V(5.5, 1, 1), V(13, 1, 9.5), hypot(0.5, 8) + hypot(7, 0.5));
		close_site(&site);
	}
}

static void a_shut_room_and_the_storey_above_are_wholly_occluded(void **state)
{
	for (uint64_t i = 0; i < SITES; i++)
	{
		Site site = site_number(*state, i);
		add_room(&site, V(-9, 0, -4), V(9, 6, 4), 0.01, 0);
		add_sheet(&site, V(-9.005, 3, -4.005), V(7.5, 3, 4.005), true);
		open_site(&site);
		assert_way(&site, V(8.9, 1, 0), V(9.1, 1, 0), 99);
		/* A footstep is on the floor itself. */
		assert_way(&site, V(-5, 3, 0), V(-5, 1.7, 0), 99);
		assert_true(occlusion_between(&site, V(-5, 3, 0), V(2, 4.7, 0)).obstruction == 0);
		assert_way(&site, V(5.5, 4.5, 0), V(5.5, 1.5, 0), 5);
		close_site(&site);
	}
}

static void the_shorter_of_two_ways_wins(void **state)
{
	for (uint64_t i = 0; i < SITES; i++)
	{
		Site site = site_number(*state, i);
		add_ground(&site, 14);
		add_solid(&site, V(-1, 0, -4), V(1, 6.5, 5));
		open_site(&site);
		assert_way(&site, V(-5, 1.5, 0), V(5, 1.5, 0), 2 * hypot(4, 4) + 2);
		assert_way(&site, V(-5, 1.5, 1), V(5, 1.5, 1), 2 * hypot(4, 4) + 2);
		assert_way(&site, V(-5, 3.5, 0.5), V(5, 3.5, 0.5), 2 * hypot(4, 3) + 2);
		close_site(&site);
	}
}

static void sound_does_not_pass_under_a_wall_where_the_ground_has_no_collider(void **state)
{
	Site site = new_site(*state);
	add_solid(&site, V(0, 0, -20), V(0.2, 20, 20));
	open_site(&site);
	assert_way(&site, V(-5, 1.7, 0), V(5, 1.7, 0), 99);
	close_site(&site);
}

static void distance_and_force_fields_have_fixed_values(void **state)
{
	Site site = new_site(*state);
	add_room(&site, V(-2, 0, -2), V(2, 3, 2), 0.2, 0);
	open_site(&site);
	assert_way(&site, V(0, 1, 0), V(79.9, 1, 0), 999);
	RiftOcclusion distant = occlusion_between(&site, V(0, 1, 0), V(80.1, 1, 0));
	assert_true(distant.obstruction == 1 && distant.occlusion == 0);
	RiftOcclusion shielded = rift_acoustics_occlusion(site.acoustics, &(RiftSoundPath){{5, 1, 0}, {9, 1, 0}, true});
	assert_true(shielded.obstruction == 1 && shielded.occlusion == 0.7f);
	assert_true(occlusion_between(&site, V(0, 1, 0), V(INFINITY, NAN, 0)).obstruction == 0);
	assert_true(occlusion_between(&site, V(0, 1, 0), V(0, 1, 0)).obstruction == 0);
	close_site(&site);
}

static void values_move_by_at_most_two_and_a_half_a_second(void **state)
{
	(void)state;
	RiftOcclusion now = {0, 1};
	rift_occlusion_follow(&now, (RiftOcclusion){1, 0.9f}, 0.1);
	assert_true(now.obstruction == 0.25f && now.occlusion == 0.9f);
	for (int tick = 0; tick < 9; tick++)
		rift_occlusion_follow(&now, (RiftOcclusion){1, 0}, 0.033);
	assert_float_equal(now.obstruction, 0.9925, 1e-5);
	assert_float_equal(now.occlusion, 0.1575, 1e-5);
	RiftReverb reverb = {0, 0, 1, 1};
	rift_reverb_follow(&reverb, (RiftReverb){1, 0.1f, 0, 1}, -1);
	rift_reverb_follow(&reverb, (RiftReverb){1, 0.1f, 0, 1}, NAN);
	rift_reverb_follow(&reverb, (RiftReverb){1, 0.1f, 0, 1}, 0.2);
	assert_memory_equal(&reverb, (&(RiftReverb){0.5f, 0.1f, 0.5f, 1}), sizeof reverb);
}

static void creating_survives_any_failure_and_queries_allocate_nothing(void **state)
{
	Site site = new_site(*state);
	add_room(&site, V(-8, 0, -6), V(0, 3, 6), 0.2, 0.8);
	Allowance allowance = {.left = -1};
	RiftOpenOptions options = {.allocator = allocator_of(&allowance)};
	site.map.mods = rift_mods_open(build_test_map(&site.map, "counted.rift"), &options, NULL);
	site.map.map = rift_map_open(site.map.mods, TEST_MAP, NULL);
	for (int allowed = 0; !site.acoustics; allowed++)
	{
		RiftError error = {0};
		allowance.left = allowed;
		site.acoustics = rift_acoustics_create(site.map.map, &error);
		assert_int_equal(error.kind, allowance.left < 0 ? RIFT_ERROR_OUT_OF_MEMORY : RIFT_OK);
	}
	allowance.left = 0;
	assert_way(&site, V(-3, 1.5, 4), V(3.2, 1.5, 4), 2 * hypot(3, 3.6) + 0.2);
	assert_true(reverb_at(&site, V(-4, 1.5, 3)).near_weight > 0.9f);
	assert_int_equal(allowance.left, 0);
	close_site(&site);
	assert_int_equal(allowance.held, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(ten_metres_straight_and_fourteen_round_give_055),
	    TASK_TEST(a_wall_hides_more_than_the_door_beside_it),
	    TASK_TEST(sound_leaves_a_closet_and_follows_a_narrow_corridor),
	    TASK_TEST(a_shut_room_and_the_storey_above_are_wholly_occluded),
	    TASK_TEST(the_shorter_of_two_ways_wins),
	    TASK_TEST(sound_does_not_pass_under_a_wall_where_the_ground_has_no_collider),
	    TASK_TEST(distance_and_force_fields_have_fixed_values),
	    TASK_TEST(values_move_by_at_most_two_and_a_half_a_second),
	    TASK_TEST(creating_survives_any_failure_and_queries_allocate_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
