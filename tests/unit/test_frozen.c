/* Bundles of format 1 that an earlier riftmod wrote, as they are and as a stranger might change them. */
#include "base/file.h"
#include "support/allowance.h"
#include "support/read_all.h"
#include "support/reseal.h"
#include "support/unit.h"

#define FOLDER "tests/frozen"

static RiftStr frozen(RiftTask *task, const char *id)
{
	RiftStr bytes;
	assert_true(
	    rift_file_read(&task->arena, rift_format(&task->arena, FOLDER "/%s.rift", id).data, 1 << 20, &bytes, task));
	return bytes;
}

static RiftMods *mount_frozen(void)
{
	RiftError error;
	RiftMods *mods = rift_mods_open(FOLDER, NULL, &error);
	if (!mods)
		fail_msg("%s", error.message);
	return mods;
}

static void format_1_holds_its_definitions_texts_and_assets(void **state)
{
	(void)state;
	RiftMods *mods = mount_frozen();
	assert_int_equal(rift_bundle_info(rift_mods_bundle(mods, 0))->version, RIFT_MOD_VERSION(1, 2, 3));
	assert_true(rift_bundle_verify(rift_mods_bundle(mods, 0), NULL) &&
	            rift_bundle_verify(rift_mods_bundle(mods, 1), NULL));
	assert_int_equal(rift_data_integer(rift_data_get(rift_definition_find(mods, "base:ash", NULL), "stack"), 0), 250);

	RiftData rifle = rift_definition_find(mods, "base:rifle", NULL), tags = rift_data_get(rifle, "tag");
	double position[4];
	assert_true(rift_data_number(rift_data_get(rift_data_get(rifle, "Projectile"), "damage"), 0) == 15);
	assert_true(rift_data_number(rift_data_get(rift_data_get(rifle, "Magazine"), "reload_time"), 0) == 1.5);
	assert_string_equal(rift_data_text(rift_data_get(rifle, "rarity"), ""), "standard");
	assert_true(rift_data_has(tags, "gun") && rift_data_has(tags, "tuned") && !rift_data_has(tags, "long"));
	assert_int_equal(
	    rift_data_vector(rift_data_get(rift_data_at(rift_data_get(rifle, "Point"), 0), "position"), position), 3);
	assert_true(position[1] == 0.25);
	assert_string_equal(rift_text_find(mods, "rifle.name", "de"), "Gewehr");
	assert_string_equal(rift_text_find(mods, "rifle.name", "fr"), "Fusil");

	RiftSwaps *swaps = rift_swaps_create(mods, &(RiftConditions){.month = 10, .day = 26}, NULL);
	RiftAsset icon;
	assert_true(
	    rift_asset_find(mods, rift_swaps_apply(swaps, rift_data_text(rift_data_get(rifle, "icon"), "")), &icon, NULL));
	assert_string_equal(icon.name, "base:art/pumpkin.png");
	assert_true(icon.kind == RIFT_ASSET_ICON && icon.format == RIFT_ASSET_DXT1 && icon.width == 4);
	rift_swaps_destroy(swaps);
	rift_mods_close(mods);
}

static void format_1_holds_its_map_and_its_behaviour(void **state)
{
	(void)state;
	RiftMods *mods = mount_frozen();
	RiftMap *map = rift_map_open(mods, "base:yard", NULL);
	assert_int_equal(rift_map_info(map)->cell_count, 2);
	RiftMapMesh *mesh = rift_map_load_mesh(map, 0, RIFT_MAP_HIGH, 0, NULL);
	assert_int_equal(mesh->index_count, 12);
	rift_map_free_mesh(map, mesh);
	rift_map_close(map);

	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	RiftItemId rifle = rift_item_spawn(world, "base:rifle");
	RiftEvent events[4];
	double ammo;
	assert_true(rift_item_send(world, rifle, "trigger"));
	assert_int_equal(rift_world_tick(world, events, 4), 1);
	assert_int_equal(events[0].kind, RIFT_EVENT_FIRE);
	assert_true(rift_item_get(world, rifle, "ammo", &ammo) && ammo == 4);
	rift_world_destroy(world);
	rift_mods_close(mods);
}

/* In memory of just its size, so that the sanitizer sees a read past the end. */
static unsigned char *exact_copy(RiftStr bytes)
{
	return memcpy(malloc(bytes.size ? bytes.size : 1), bytes.data, bytes.size);
}

static void every_shorter_prefix_fails(void **state)
{
	RiftStr bytes = frozen(*state, "base");
	for (size_t size = 0; size < bytes.size; size++)
	{
		unsigned char *prefix = exact_copy(rift_str_slice(bytes, 0, size));
		assert_null(rift_bundle_open(prefix, size, NULL, NULL));
		reseal_bundle(prefix, size);
		assert_null(rift_bundle_open(prefix, size, NULL, NULL));
		free(prefix);
	}
}

static void a_change_to_any_byte_is_caught(void **state)
{
	RiftStr bytes = frozen(*state, "base");
	unsigned char *changed = exact_copy(bytes);
	for (size_t at = 0; at < bytes.size; at++)
	{
		changed[at] ^= 1 << at % 8;
		RiftBundle *bundle = rift_bundle_open(changed, bytes.size, NULL, NULL);
		if (bundle && rift_bundle_verify(bundle, NULL))
			fail_msg("byte %zu can change unseen", at);
		rift_bundle_close(bundle);
		changed[at] ^= 1 << at % 8;
	}
	free(changed);
}

/* Whether they mounted. */
static bool read_changed(const RiftStr *bytes, unsigned char *const *changed)
{
	RiftBundle *bundles[2];
	bool is_verified = true;
	for (size_t i = 0; i < 2; i++)
	{
		reseal_bundle(changed[i], bytes[i].size);
		bundles[i] = rift_bundle_open(changed[i], bytes[i].size, NULL, NULL);
		is_verified &= bundles[i] && rift_bundle_verify(bundles[i], NULL);
	}
	RiftMods *mods = rift_mods_mount(bundles, 2, NULL, NULL);
	Reader reader = mods ? read_all(mods) : (Reader){0};
	if (is_verified && reader.error.kind == RIFT_ERROR_DAMAGED)
		fail_msg("verified, and yet: %s", reader.error.message);
	rift_mods_close(mods);
	rift_bundle_close(bundles[0]);
	rift_bundle_close(bundles[1]);
	return mods != NULL;
}

static void changes_with_the_checksums_made_right_do_no_harm(void **state)
{
	static const uint32_t edges[] = {0, 1, 8, 16, 0x7fffffff, 0x80000000, 0xfffffff0, 0xffffffff};
	const RiftStr bytes[] = {frozen(*state, "base"), frozen(*state, "addon")};
	uint64_t seed = 6;
	size_t mounted = 0;
	for (size_t round = 0; round < 4000; round++)
	{
		unsigned char *changed[] = {exact_copy(bytes[0]), exact_copy(bytes[1])};
		for (size_t i = 0; i < 4; i++)
		{
			uint32_t *word = (uint32_t *)changed[round % 2] + next_random(&seed) % (bytes[round % 2].size / 4);
			uint64_t choice = next_random(&seed);
			*word = choice % 2 ? edges[choice / 2 % RIFT_COUNT(edges)] : *word ^ 1u << choice / 2 % 32;
		}
		mounted += read_changed(bytes, changed);
		free(changed[0]);
		free(changed[1]);
	}
	assert_in_range(mounted, 100, 3900);
}

static RiftError use_everything(const RiftOpenOptions *options)
{
	RiftError error = {0};
	RiftMods *mods = rift_mods_open(FOLDER, options, &error);
	if (mods && rift_bundle_verify(rift_mods_bundle(mods, 0), &error))
		error = read_all(mods).error;
	if (error.kind == RIFT_OK)
		assert_null(rift_mods_reload(mods, &error));
	rift_mods_close(mods);
	return error;
}

static void any_allocation_may_fail(void **state)
{
	(void)state;
	for (int is_live = 0; is_live < 2; is_live++)
		for (long nth = 0;; nth++)
		{
			Allowance allowance = {nth, 0};
			RiftError error = use_everything(&(RiftOpenOptions){allocator_of(&allowance), "sandbox", is_live});
			bool has_failed = allowance.left < 0;
			assert_int_equal(allowance.held, 0);
			assert_int_equal(error.kind, has_failed ? RIFT_ERROR_OUT_OF_MEMORY : RIFT_OK);
			if (!has_failed)
			{
				assert_true(nth > 30);
				break;
			}
		}
}

static void bytes_at_any_address_read_the_same(void **state)
{
	RiftTask *task = *state;
	RiftStr bytes = frozen(task, "base");
	uint64_t hashes[2];
	for (size_t shift = 0; shift < 2; shift++)
	{
		char *moved = (char *)rift_alloc(&task->arena, bytes.size + 1, 1) + shift;
		RiftBundle *bundle = rift_bundle_open(memcpy(moved, bytes.data, bytes.size), bytes.size, NULL, NULL);
		RiftMods *mods = rift_mods_mount(&bundle, 1, NULL, NULL);
		rift_bundle_close(bundle);
		hashes[shift] = read_all(mods).hash;
		rift_mods_close(mods);
	}
	assert_int_equal(hashes[0], hashes[1]);
}

typedef struct Race
{
	RiftMods *mods;
	uint64_t hashes[8];
} Race;

static void read_in_race(void *context, size_t index, size_t worker)
{
	(void)worker;
	Race *race = context;
	race->hashes[index] = read_all(race->mods).hash + rift_bundle_verify(rift_mods_bundle(race->mods, 0), NULL);
}

static void threads_may_be_the_first_to_use_a_block_together(void **state)
{
	(void)state;
	for (int round = 0; round < 20; round++)
	{
		Race race = {mount_frozen(), {0}};
		rift_parallel_for(4, RIFT_COUNT(race.hashes), read_in_race, &race);
		for (size_t i = 0; i < RIFT_COUNT(race.hashes); i++)
			assert_int_equal(race.hashes[i], read_all(race.mods).hash + 1);
		rift_mods_close(race.mods);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(format_1_holds_its_definitions_texts_and_assets),
	    TASK_TEST(format_1_holds_its_map_and_its_behaviour),
	    TASK_TEST(every_shorter_prefix_fails),
	    TASK_TEST(a_change_to_any_byte_is_caught),
	    TASK_TEST(changes_with_the_checksums_made_right_do_no_harm),
	    TASK_TEST(any_allocation_may_fail),
	    TASK_TEST(bytes_at_any_address_read_the_same),
	    TASK_TEST(threads_may_be_the_first_to_use_a_block_together),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
