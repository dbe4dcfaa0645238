#include "base/file.h"
#include "runtime/acoustics/shard.h"
#include "support/read_sound.h"
#include "support/reseal.h"
#include "support/rooms.h"
#include "support/unit.h"

#define FROZEN "tests/fuzz/seeds/acoustics/format-1.rift"
#define V(...) ((RiftVec3){__VA_ARGS__})

static void the_frozen_sample_still_sounds_the_same(void **state)
{
	Site site = new_site(*state);
	site.map.mods = rift_mods_open(FROZEN, NULL, NULL);
	assert_true(rift_bundle_verify(rift_mods_bundle(site.map.mods, 0), NULL));
	site.map.map = rift_map_open(site.map.mods, "frozen:room", NULL);
	site.acoustics = rift_acoustics_create(site.map.map, NULL);
	assert_true(reverb_at(&site, V(-1.5, 1.5, 1.5)).near_weight == 1);
	assert_true(reverb_at(&site, V(-1.5, 1.5, 3.3)).outdoors_weight == 1);
	assert_float_equal(occlusion_between(&site, V(-2, 1.5, 2), V(2.2, 1.5, 2)).occlusion,
	                   0.05 + (2 * hypot(2, 1.6) - 4) / 8, 0.01);
	close_site(&site);
}

static void any_changed_byte_is_refused_or_harmless(void **state)
{
	RiftTask *task = *state;
	RiftStr file;
	assert_true(rift_file_read(&task->arena, FROZEN, 1 << 20, &file, task));
	RiftBundle *bundle = rift_bundle_open_file(FROZEN, NULL, NULL);
	size_t count, refused = 0;
	RiftSectionEntry entry = rift_sections_of(bundle, RIFT_SECTION_ACOUSTICS, &count)->entry;
	rift_bundle_close(bundle);
	unsigned char *copy = rift_alloc(&task->arena, file.size, 1);
	for (size_t at = 0; at < entry.size; at++)
	{
		memcpy(copy, file.data, file.size);
		copy[entry.offset + at] ^= at % 2 ? 0xc1 : 0x24;
		assert_false(read_sound(copy, file.size));
		reseal_bundle(copy, file.size);
		refused += !read_sound(copy, file.size);
	}
	assert_true(refused > entry.size / 4 && refused < entry.size);
}

static void build_shard(Site *site, uint32_t shard, double voxel_size)
{
	site->map.options = (RiftBakeOptions){.shard = shard, .shard_count = 2};
	site->map.voxel_size = voxel_size;
	build_test_map(&site->map, shard ? "shards/2.rift" : "shards/1.rift");
}

static RiftErrorKind open_shards(Site *site)
{
	RiftError error = {RIFT_OK, ""};
	site->map.mods = rift_mods_open(scratch_path(site->map.task, "shards"), NULL, NULL);
	site->map.map = rift_map_open(site->map.mods, TEST_MAP, NULL);
	site->acoustics = rift_acoustics_create(site->map.map, &error);
	return error.kind;
}

static void shards_open_as_one_unless_they_differ(void **state)
{
	Site site = new_site(*state);
	add_ground(&site, 40);
	add_room(&site, V(-9, 0, -30), V(9, 7, 30), 0.2, 1);
	open_site(&site);
	RiftReverb reverbs[40];
	float occlusions[40];
	for (int i = 0; i < 40; i++)
	{
		reverbs[i] = reverb_at(&site, V(i - 20, 1.7, 2 * i - 40));
		occlusions[i] = occlusion_between(&site, V(3, 1, i - 20), V(12, 1, 2)).occlusion;
	}
	close_site(&site);

	build_shard(&site, 0, 3);
	build_shard(&site, 1, 3);
	assert_int_equal(open_shards(&site), RIFT_OK);
	for (int i = 0; i < 40; i++)
	{
		RiftReverb reverb = reverb_at(&site, V(i - 20, 1.7, 2 * i - 40));
		assert_memory_equal(&reverb, &reverbs[i], sizeof reverb);
		assert_float_equal(occlusion_between(&site, V(3, 1, i - 20), V(12, 1, 2)).occlusion, occlusions[i], 1e-4);
	}
	close_site(&site);

	for (int voxel_size = 0; voxel_size < 5; voxel_size += 4)
	{
		build_shard(&site, 1, voxel_size);
		assert_int_equal(open_shards(&site), RIFT_ERROR_WRONG_VERSION);
		close_site(&site);
	}
}

static void count_progress(void *context, const char *stage, uint64_t done, uint64_t total)
{
	size_t *counts = context;
	counts[0] += strcmp(stage, "Measuring reverb") == 0 && done < total;
	counts[1] += strcmp(stage, "Finding ways for sound") == 0 && done < total;
}

static void both_halves_of_the_bake_show_progress(void **state)
{
	RiftTask *task = *state;
	size_t counts[2] = {0};
	task->on_progress = count_progress;
	task->progress_context = counts;
	Site site = new_site(task);
	add_ground(&site, 40);
	open_site(&site);
	assert_true(counts[0] >= 16 && counts[1] == counts[0]);
	close_site(&site);
}

static uint64_t digest_with(RiftTask *task, double voxel_size)
{
	Site site = new_site(task);
	site.map.voxel_size = voxel_size;
	add_ground(&site, 4);
	uint64_t digest = rift_map_info(open_test_map(&site.map))->digest;
	close_site(&site);
	return digest;
}

static void a_map_whose_sound_has_changed_has_another_digest(void **state)
{
	assert_true(digest_with(*state, 3) == digest_with(*state, 3));
	assert_true(digest_with(*state, 3) != digest_with(*state, 2));
	assert_true(digest_with(*state, 3) != digest_with(*state, 0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(the_frozen_sample_still_sounds_the_same),
	    TASK_TEST(any_changed_byte_is_refused_or_harmless),
	    TASK_TEST(shards_open_as_one_unless_they_differ),
	    TASK_TEST(both_halves_of_the_bake_show_progress),
	    TASK_TEST(a_map_whose_sound_has_changed_has_another_digest),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
