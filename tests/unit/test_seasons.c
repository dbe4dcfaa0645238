#include "support/mod_folder.h"

static RiftMods *mount_seasons(RiftTask *task, const char *name, const char *seasons)
{
	ModFolder folder = mod_folder(task, name);
	build_mod(&folder, "town", "", rift_format(&task->arena, "{'Item': {'id': 'a'}, 'Season': [%s]}", seasons).data);
	return mount_folder(&folder);
}

static RiftConditions on_day(int day)
{
	return (RiftConditions){.year = day / 10000, .month = day / 100 % 100, .day = day % 100};
}

static void assert_swap(const RiftMods *mods, RiftConditions conditions, const char *name, const char *expected)
{
	RiftSwaps *swaps = rift_swaps_create(mods, &conditions, NULL);
	assert_non_null(swaps);
	assert_string_equal(rift_swaps_apply(swaps, name), expected);
	rift_swaps_destroy(swaps);
}

static void both_ends_of_a_window_count(void **state)
{
	static const struct
	{
		const char *dates;
		int on[3], off[3];
	} windows[] = {
	    {"'starts': '26 October', 'ends': 'Nov 10'", {20241026, 20251110, 19991101}, {20241025, 20241111, 0}},
	    {"'starts': 'Dec 20', 'ends': '01-06'", {20241220, 20241231, 20250106}, {20241219, 20250107, 20250701}},
	    {"'starts': '20 Jan 2024', 'ends': '5.2.2024'", {20240120, 20240205, 20240131}, {20250125, 20230125, 20240206}},
	    {"'starts': '2024-12-20', 'ends': '6 Jan'", {20241220, 20250101, 20250106}, {20240101, 20250107, 20251225}},
	    {"'starts': '20 Dec', 'ends': '2025-01-06'", {20241220, 20250101, 20250106}, {20241219, 20250107, 20251225}},
	    {"'starts': '2025-03-01'", {20250301, 20260101, 20990101}, {20250228, 20240601, 0}},
	    {"'ends': '2025-03-01'", {20250301, 20240601, 19700101}, {20250302, 20260101, 0}},
	    {"'starts': '1 December'", {20241201, 20241231, 20251215}, {20241130, 20250101, 0}},
	    {"'starts': '29 Feb', 'ends': '29 Feb'", {20240229, 20280229, 20000229}, {20250228, 20250301, 20240228}},
	};
	for (size_t i = 0; i < RIFT_COUNT(windows); i++)
	{
		RiftTask *task = *state;
		RiftMods *mods =
		    mount_seasons(task, __func__, rift_format(&task->arena, "{'id': 's', %s}", windows[i].dates).data);
		RiftData season = rift_definition_find(mods, "town:s", NULL);
		for (size_t j = 0; j < 3; j++)
		{
			RiftConditions inside = on_day(windows[i].on[j]), outside = on_day(windows[i].off[j]);
			if (!rift_season_is_on(season, &inside) || rift_season_is_on(season, &outside))
				fail_msg("%s, on %d or %d", windows[i].dates, windows[i].on[j], windows[i].off[j]);
		}
		rift_mods_close(mods);
	}
}

static void swaps_follow_the_date_the_biome_and_the_switch(void **state)
{
	RiftMods *mods =
	    mount_seasons(*state, __func__,
	                  "{'id': 'arctic', 'biomes': ['tundra', 'glacier'], 'Swap': [{'from': 'lamp', 'to': 'icicle'},"
	                  " {'from': 'pumpkin', 'to': 'mush'}]},"
	                  "{'id': 'halloween', 'starts': '26 October', 'ends': '10 November', 'Swap': {'from': 'lamp', "
	                  "'to': 'pumpkin'}}");
	RiftConditions now = on_day(20241025);
	assert_swap(mods, now, "lamp", "lamp");
	now.day = 26;
	assert_swap(mods, now, "lamp", "pumpkin");
	assert_swap(mods, now, "bench", "bench");
	now.biome = "glacier";
	assert_swap(mods, now, "lamp", "pumpkin");
	now.switched_off = (const char *[]){"town:halloween"};
	now.switched_off_count = 1;
	assert_swap(mods, now, "lamp", "icicle");
	now.biome = "glac";
	assert_swap(mods, now, "lamp", "lamp");

	size_t count = 0;
	for (RiftData season = {0}; rift_season_next(mods, &season, NULL);)
		count++;
	assert_int_equal(count, 2);
	assert_false(rift_season_is_on(rift_definition_find(mods, "town:a", NULL), &now));
	rift_mods_close(mods);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(both_ends_of_a_window_count),
	    TASK_TEST(swaps_follow_the_date_the_biome_and_the_switch),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
