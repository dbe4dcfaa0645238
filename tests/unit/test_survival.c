/* The runtime's loot, crafting, pieces, vehicles and matches, on the project in tests/unit/survival. */
#include "support/unit.h"

#include "pipeline/build.h"
#include "riftmod/runtime.h"

#include <math.h>

#define ROLLS 100000

static int build_and_mount(void **state)
{
	RiftTask task = {.jobs = 1};
	RiftBuildOptions options = {.folder = "tests/unit/survival", .output = scratch_path(&task, "t.rift")};
	RiftBuildResult result;
	bool is_clean = rift_build(&options, &result, &task) && task.diagnostics.count == 0;
	*state = is_clean ? rift_mods_open(options.output, NULL, NULL) : NULL;
	rift_task_free(&task);
	return *state == NULL;
}

static int unmount(void **state)
{
	rift_mods_close(*state);
	return 0;
}

static RiftData find(void **state, const char *id)
{
	return rift_definition_find(*state, id, NULL);
}

static int64_t count_of(const RiftStacks *stacks, const char *item)
{
	for (size_t i = 0; i < stacks->count; i++)
		if (strcmp(stacks->stacks[i].item, item) == 0)
			return stacks->stacks[i].count;
	return 0;
}

static double mean_amount(void **state, const char *table, RiftLootChance chance, const char *item)
{
	RiftStacks drops = {(RiftStack[4]){{0}}, 0, 4};
	int64_t total = 0;
	for (size_t i = 0; i < ROLLS; i++)
	{
		assert_true(rift_loot_roll(*state, find(state, table), &chance, &drops, NULL));
		total += count_of(&drops, item);
	}
	return (double)total / ROLLS;
}

static void one_against_three_is_a_quarter(void **state)
{
	double wood = mean_amount(state, "t:pile", (RiftLootChance){.seed = 7}, "t:wood");
	assert_true(fabs(wood - 0.25) < 0.01);
	assert_true(fabs(wood + mean_amount(state, "t:pile", (RiftLootChance){.seed = 7}, "t:stone") - 1) < 1e-9);
	assert_true(wood != mean_amount(state, "t:pile", (RiftLootChance){.seed = 8}, "t:wood"));
}

static void nested_tables_give_their_mean(void **state)
{
	assert_true(fabs(mean_amount(state, "t:chest", (RiftLootChance){0}, "t:gem") - 2) < 0.03);
}

static int64_t ice_in(void **state, const char *biome, int64_t level)
{
	RiftStacks drops = {(RiftStack[4]){{0}}, 0, 4};
	assert_true(rift_loot_roll(*state, find(state, "t:chest"), &(RiftLootChance){1, biome, level}, &drops, NULL));
	return count_of(&drops, "t:ice");
}

static void conditions_decide_what_drops(void **state)
{
	assert_int_equal(ice_in(state, "arctic", 3), 1);
	assert_int_equal(ice_in(state, "arctic", 2) + ice_in(state, "arc", 3) + ice_in(state, NULL, 3), 0);
}

static void a_roll_that_cannot_be_made_is_an_error(void **state)
{
	RiftError error;
	assert_false(rift_loot_roll(*state, find(state, "t:pile"), &(RiftLootChance){0}, &(RiftStacks){0}, &error));
	assert_int_equal(error.kind, RIFT_ERROR_BAD_ARGUMENT);
	assert_false(rift_loot_roll(*state, find(state, "t:wood"), &(RiftLootChance){0}, &(RiftStacks){0}, &error));
	assert_int_equal(error.kind, RIFT_ERROR_NOT_FOUND);
}

static void crafting_is_all_or_nothing(void **state)
{
	RiftData plank = find(state, "t:plank");
	RiftStacks bag = {(RiftStack[3]){{"t:wood", 4}, {"t:axe", 1}}, 1, 2};
	RiftStack lacking;
	assert_int_equal(rift_craft(find(state, "t:wood"), &bag, NULL), RIFT_CRAFT_NO_RECIPE);
	assert_int_equal(rift_craft(plank, &bag, NULL), RIFT_CRAFT_WRONG_STATION);
	assert_int_equal(rift_craft(plank, &bag, "t:bench"), RIFT_CRAFT_LACKS_TOOL);
	bag.count = 2;
	assert_int_equal(rift_craft(plank, &bag, "t:bench"), RIFT_CRAFT_NO_ROOM);
	assert_int_equal(count_of(&bag, "t:wood"), 4);
	bag.stacks[0].count = 2;
	assert_int_equal(rift_craft(plank, &bag, "t:bench"), RIFT_CRAFT_DONE);
	assert_true(bag.count == 2 && count_of(&bag, "t:plank") == 4 && count_of(&bag, "t:axe") == 1);
	assert_int_equal(rift_craft_check(plank, &bag, "t:bench", &lacking), RIFT_CRAFT_LACKS_INGREDIENT);
	assert_true(strcmp(lacking.item, "t:wood") == 0 && lacking.count == 2);
}

static void a_door_fits_only_a_free_doorway(void **state)
{
	RiftBuiltPiece wall = {find(state, "t:wall"), (const char *[]){"gap"}, 0};
	RiftData door = find(state, "t:door");
	RiftSocket socket;
	assert_int_equal(rift_piece_fit(&wall, NULL, door, &socket), RIFT_FIT_FITS);
	assert_true(strcmp(socket.name, "gap") == 0 && socket.position[2] == 1.5);
	assert_int_equal(rift_piece_fit(&wall, "foot", door, NULL), RIFT_FIT_WRONG_TYPE);
	assert_int_equal(rift_piece_fit(&wall, "roof", door, NULL), RIFT_FIT_NO_SOCKET);
	wall.taken_count = 1;
	assert_int_equal(rift_piece_fit(&wall, "gap", door, NULL), RIFT_FIT_TAKEN);
	assert_int_equal(rift_piece_fit(&wall, NULL, door, NULL), RIFT_FIT_TAKEN);
}

static void a_vehicle_follows_its_parts(void **state)
{
	RiftWorld *world = rift_world_create(*state, NULL, NULL);
	RiftItemId buggy = rift_item_spawn(world, "t:buggy"), engine = rift_item_spawn(world, "t:engine");
	RiftVehicleStats stats;
	assert_false(rift_vehicle_stats(*state, world, engine, &stats));
	assert_true(rift_vehicle_stats(*state, world, buggy, &stats) && stats.mass == 800 && stats.top_speed == 0);
	assert_true(rift_item_attach(world, buggy, NULL, engine) && rift_vehicle_stats(*state, world, buggy, &stats));
	assert_true(stats.mass == 1000 && stats.power == 60);
	/* 0.6125 v^3 + 147.15 v = 60,000; two driven wheels push with 3,924 N against 208.4 N; the tank lasts two hours. */
	assert_true(fabs(stats.top_speed - 44.37) < 0.01 && fabs(stats.acceleration - 3.7156) < 1e-4);
	assert_true(fabs(stats.range - 7200 * stats.top_speed) < 1e-6 && fabs(stats.braking_distance - 125.4) < 0.1);
	rift_world_destroy(world);
}

static double played(void **state, const char *preset, const char *name, double chosen)
{
	RiftMatchRule rule;
	assert_true(rift_match_rule(&(RiftMatch){find(state, "t:rules"), preset, &(RiftMatchChoice){name, chosen}, 1}, name,
	                            &rule));
	return rule.value;
}

static void presets_override_and_bounds_hold(void **state)
{
	assert_true(played(state, "arcade", "shield", 9) == 2 && played(state, "custom", "shield", 9) == 9);
	assert_true(played(state, "arcade", "batteries", 1) == 0 && played(state, NULL, "batteries", 0) == 1);
	assert_true(played(state, "custom", "shield", 99) == 20 && played(state, "custom", "shield", NAN) == 2);
	assert_true(played(state, "custom", "cooldown_speed", 0) == 0.25 &&
	            played(state, "custom", "cooldown_speed", 1.3) == 1.25);
	assert_true(played(state, "arcade", "players", 9) == 9);
	assert_false(rift_match_rule(&(RiftMatch){.definition = find(state, "t:rules"), .preset = "x"}, "shield",
	                             &(RiftMatchRule){0}));
}

static void a_bot_leaves_for_a_human(void **state)
{
	RiftMatch match = {.definition = find(state, "t:rules")};
	uint32_t bots;
	assert_true(rift_match_seat(&match, 0, &bots) && bots == 4);
	assert_true(rift_match_seat(&match, 1, &bots) && bots == 3);
	assert_true(rift_match_seat(&match, 4, &bots) && bots == 0);
	assert_false(rift_match_seat(&match, 5, &bots));
}

static void either_limit_moves_to_the_next_map(void **state)
{
	RiftMatch match = {find(state, "t:rules"), NULL,
	                   (RiftMatchChoice[]){{"kill_limit", 0}, {"minutes", 0}, {"bots", 0}, {"players", 0}}, 0};
	uint32_t bots;
	assert_false(rift_match_is_over(&match, 19, 599));
	assert_true(rift_match_is_over(&match, 20, 0) && rift_match_is_over(&match, 0, 600));
	assert_string_equal(rift_match_map(&match, 1), "roof");
	assert_string_equal(rift_match_map(&match, 2), "yard");
	match.choice_count = 3;
	assert_false(rift_match_is_over(&match, 1e9, 1e9));
	assert_true(rift_match_seat(&match, 1, &bots) && bots == 0);
	match.choice_count = 4;
	assert_false(rift_match_seat(&match, 1, &bots));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(one_against_three_is_a_quarter), cmocka_unit_test(nested_tables_give_their_mean),
	    cmocka_unit_test(conditions_decide_what_drops),   cmocka_unit_test(a_roll_that_cannot_be_made_is_an_error),
	    cmocka_unit_test(crafting_is_all_or_nothing),     cmocka_unit_test(a_door_fits_only_a_free_doorway),
	    cmocka_unit_test(a_vehicle_follows_its_parts),    cmocka_unit_test(presets_override_and_bounds_hold),
	    cmocka_unit_test(a_bot_leaves_for_a_human),       cmocka_unit_test(either_limit_moves_to_the_next_map),
	};
	return cmocka_run_group_tests(tests, build_and_mount, unmount);
}
