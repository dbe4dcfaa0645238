#include "base/buffer.h"
#include "base/file.h"
#include "base/output.h"
#include "runtime/content.h"
#include "runtime/mods.h"
#include "support/mod_folder.h"

#define RIFLE \
	"{'id': 'rifle', 'name': 'Rifle', 'tag': ['gun', 'long'], 'weight': 4, 'Projectile': {'damage': 12, 'speed': " \
	"500}," \
	" 'Magazine': {'size': 5}, 'Slot': [{'name': 'scope', 'accepts': ['optic', 'laser']}," \
	" {'name': 'stock', 'accepts': 'stock'}]}"
#define BASE "{'Item': [" RIFLE ", {'id': 'ash'}]}"
#define NEEDS_BASE "'dependencies': {'base': '^1.0'}"

static void assert_order(ModFolder *folder, const char *expected)
{
	RiftMods *mods = mount_folder(folder);
	RiftBuffer ids = {.arena = &folder->task->arena};
	for (size_t i = 0; i < rift_mods_count(mods); i++)
		rift_append_format(&ids, "%s%s", i ? " " : "", rift_bundle_info(rift_mods_bundle(mods, i))->id);
	rift_mods_close(mods);
	assert_str(rift_buffer_text(&ids), expected);
}

static void assert_refused(ModFolder *folder, RiftErrorKind kind, const char *message)
{
	RiftError error;
	assert_null(rift_mods_open(folder->path, &(RiftOpenOptions){.game = "sandbox"}, &error));
	if (error.kind != kind || !strstr(error.message, message))
		fail_msg("error %d: %s", error.kind, error.message);
}

static RiftData get(const RiftMods *mods, const char *id, const char *component, const char *field)
{
	RiftData block = rift_data_get(rift_definition_find(mods, id, NULL), component);
	return field ? rift_data_get(block, field) : block;
}

static RiftStr words(ModFolder *folder, RiftData list, const char *field)
{
	RiftBuffer out = {.arena = &folder->task->arena};
	for (size_t i = 0; i < rift_data_count(list); i++)
	{
		RiftData entry = rift_data_at(list, i);
		rift_append_format(&out, "%s%s", i ? " " : "",
		                   rift_data_text(field ? rift_data_get(entry, field) : entry, "?"));
	}
	return rift_buffer_text(&out);
}

static RiftStr authors(ModFolder *folder, const RiftMods *mods, const char *id)
{
	static const char *const roles[] = {"lost", "won", "patched"};
	RiftAuthor found[8];
	RiftBuffer out = {.arena = &folder->task->arena};
	for (size_t i = 0, count = rift_definition_authors(mods, id, found, 8); i < count; i++)
		rift_append_format(&out, "%s%s %s", i ? ", " : "", rift_bundle_info(found[i].bundle)->id, roles[found[i].role]);
	return rift_buffer_text(&out);
}

static uint64_t hash_of(ModFolder *folder)
{
	RiftMods *mods = mount_folder(folder);
	uint64_t hash = rift_mods_hash(mods);
	rift_mods_close(mods);
	return hash;
}

static void mods_load_after_their_dependencies_and_otherwise_by_id(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	assert_order(&folder, "");
	build_mod(&folder, "m1", "", "{}");
	build_mod(&folder, "m2", "", "{}");
	build_mod(&folder, "z", "", "{}");
	assert_order(&folder, "m1 m2 z");
	build_mod(&folder, "a", "'dependencies': {'m2': '*', 'b': '1'}", "{}");
	build_mod(&folder, "b", "'dependencies': {'m2': '>=1 <2'}", "{}");
	assert_order(&folder, "m1 m2 b a z");
}

static void a_set_that_cannot_load_names_the_mod_at_fault(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "scopes", "'dependencies': {'base': '^1.2'}", "{}");
	assert_refused(&folder, RIFT_ERROR_MISSING_DEPENDENCY,
	               "the mod `scopes` needs `base` (^1.2), which is not installed");
	build_mod(&folder, "base", "", "{}");
	assert_refused(&folder, RIFT_ERROR_WRONG_VERSION, "`scopes` needs `base` ^1.2, but 1.0.0 is installed");
	build_mod(&folder, "base", "'version': '2.0.0'", "{}");
	assert_refused(&folder, RIFT_ERROR_WRONG_VERSION, "but 2.0.0 is installed");
	build_mod(&folder, "base", "'version': '1.9.9', 'dependencies': {'zoo': '*'}", "{}");
	build_mod(&folder, "zoo", "'dependencies': {'scopes': '*'}", "{}");
	build_mod(&folder, "addon", "'dependencies': {'zoo': '*'}", "{}");
	assert_refused(&folder, RIFT_ERROR_DEPENDENCY_CYCLE,
	               "`base` needs `zoo`, which needs `scopes`, which needs `base`");

	RiftStr bytes = read_mod(&folder, build_mod(&folder, "zoo", "", "{}"));
	assert_order(&folder, "zoo addon base scopes");
	const char *copy = rift_format(&folder.task->arena, "%s/1234/Copy.RIFT", folder.path).data;
	assert_true(rift_file_write(copy, bytes, folder.task));
	assert_refused(&folder, RIFT_ERROR_DUPLICATE_MOD, "the mod `zoo` is there twice");

	RiftError error;
	assert_null(rift_mods_open(copy, &(RiftOpenOptions){.game = "frontier"}, &error));
	assert_int_equal(error.kind, RIFT_ERROR_WRONG_GAME);
	assert_null(rift_mods_open("no such folder", NULL, &error));
	assert_int_equal(error.kind, RIFT_ERROR_CANNOT_READ);
}

static void the_last_override_wins_whichever_bundle_is_largest(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	const char *ids[] = {"base", "first", "second"};
	for (size_t largest = 0; largest < 3; largest++)
	{
		for (size_t i = 0; i < 3; i++)
			build_mod(&folder, ids[i], i ? NEEDS_BASE : "",
			          rift_format(&folder.task->arena,
			                      "{'Item': [{'id': 'base:rifle', 'stack': %zu}, {'id': 'own'}%s]}", i + 1,
			                      i == largest ? ", {'id': 'more'}" : "")
			              .data);
		RiftMods *mods = mount_folder(&folder);
		assert_int_equal(rift_data_integer(get(mods, "base:rifle", "stack", NULL), 0), 3);
		assert_str(authors(&folder, mods, "base:rifle"), "base lost, first lost, second won");
		assert_str(authors(&folder, mods, "first:own"), "first won");
		size_t count = 0;
		RiftError error;
		for (RiftData item = {0}; rift_definition_next(mods, &item, &error);)
			count++;
		assert_int_equal(error.kind, RIFT_OK);
		assert_int_equal(count, 5);
		assert_int_equal(rift_definition_count(mods), 5);
		assert_null(rift_definition_find(mods, "base:Rifle", &error).source);
		assert_int_equal(error.kind, RIFT_ERROR_NOT_FOUND);
		rift_mods_close(mods);
	}
}

static void every_key_of_a_full_table_is_found(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	RiftArena *arena = &folder.task->arena;
	const int counts[] = {3275, 1000};
	for (int mod = 0; mod < 2; mod++)
	{
		RiftBuffer items = {.arena = arena};
		for (int i = 0; i < counts[mod]; i++)
			rift_append_format(&items, "%s{'id': 'base:i%d', 'stack': %d}", i ? "," : "{'Item': [", i * (1 + 3 * mod),
			                   1 + mod);
		rift_append(&items, "]}");
		build_mod(&folder, mod ? "more" : "base", mod ? NEEDS_BASE : "", rift_buffer_text(&items).data);
	}
	RiftMods *mods = mount_folder(&folder);
	for (int i = 0; i < 5000; i++)
		assert_int_equal(rift_data_integer(get(mods, rift_format(arena, "base:i%d", i).data, "stack", NULL), 0),
		                 i % 4 == 0 && i < 4000 ? 2 : i < counts[0]);
	assert_int_equal(rift_definition_count(mods), 3275 + 181);
	rift_mods_close(mods);
}

static void patches_change_single_fields_and_add_up(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "base", "", BASE);
	build_mod(&folder, "one", NEEDS_BASE,
	          "{'Patch': {'target': 'base:rifle', 'tag': ['gun', 'tuned'], 'Projectile': {'damage': 15},"
	          " 'remove': ['Magazine', 'Slot[stock]', 'Slot[scope].accepts[laser]', 'weight', 'tag[long]'],"
	          " 'Slot': [{'name': 'grip', 'accepts': 'grip'}, {'name': 'scope', 'accepts': 'thermal'}]}}");
	build_mod(&folder, "two", NEEDS_BASE,
	          "{'Patch': [{'target': 'base:rifle', 'Projectile': {'pellets': 3}}, {'target': 'base:rifle',"
	          " 'Heat': {'per_shot': 0.25}}]}");
	RiftMods *mods = mount_folder(&folder);
	RiftData slots = get(mods, "base:rifle", "Slot", NULL);
	assert_true(rift_data_number(get(mods, "base:rifle", "Projectile", "damage"), 0) == 15);
	assert_true(rift_data_number(get(mods, "base:rifle", "Projectile", "speed"), 0) == 500);
	assert_true(rift_data_number(get(mods, "base:rifle", "Projectile", "pellets"), 0) == 3);
	assert_true(rift_data_number(get(mods, "base:rifle", "Heat", "drain"), 0) == 0.8);
	assert_true(rift_data_number(get(mods, "base:rifle", "weight", NULL), -1) == 0);
	assert_null(get(mods, "base:rifle", "Magazine", NULL).source);
	assert_str(words(&folder, get(mods, "base:rifle", "tag", NULL), NULL), "gun tuned");
	assert_str(words(&folder, slots, "name"), "scope grip");
	assert_str(words(&folder, rift_data_get(rift_data_at(slots, 0), "accepts"), NULL), "optic thermal");

	assert_string_equal(rift_definition_id(rift_definition_find(mods, "base:rifle", NULL)), "base:rifle");
	assert_string_equal(rift_data_name(rift_definition_find(mods, "base:rifle", NULL)), "Item");
	assert_str(authors(&folder, mods, "base:rifle"), "base won, one patched, two patched");
	assert_string_equal(rift_bundle_info(rift_data_bundle(get(mods, "base:rifle", "Projectile", "damage")))->id, "one");
	assert_string_equal(rift_bundle_info(rift_data_bundle(get(mods, "base:rifle", "Projectile", "speed")))->id, "base");
	rift_mods_close(mods);

	build_mod(&folder, "three", NEEDS_BASE, "{'Item': {'id': 'base:rifle', 'Projectile': {'damage': 1}}}");
	mods = mount_folder(&folder);
	assert_true(rift_data_number(get(mods, "base:rifle", "Projectile", "damage"), 0) == 1);
	assert_str(authors(&folder, mods, "base:rifle"), "base lost, one lost, three won, two patched");
	rift_mods_close(mods);
}

static void a_patch_whose_target_is_gone_is_refused(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "base", "", BASE);
	build_mod(&folder, "fix", NEEDS_BASE, "{'Patch': {'target': 'base:ash', 'stack': 9}}");
	build_mod(&folder, "base", "", "{'Item': " RIFLE "}");
	assert_refused(&folder, RIFT_ERROR_NOT_FOUND, "`fix` patches `base:ash`, which no installed mod defines");
}

static const char *with_tags(ModFolder *folder, const char *before, int first, int end)
{
	RiftBuffer out = {.arena = &folder->task->arena};
	rift_append(&out, before);
	for (int i = first; i < end; i++)
		rift_append_format(&out, "%s't%d'", i > first ? ", " : "", i);
	rift_append(&out, "]}}");
	return rift_buffer_text(&out).data;
}

static void long_lists_merge_and_endless_work_is_refused(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "base", "", with_tags(&folder, "{'Item': {'id': 'ash', 'tag': [", 0, 12000));
	build_mod(&folder, "fix", NEEDS_BASE, with_tags(&folder, "{'Patch': {'target': 'base:ash', 'tag': [", 6000, 18000));
	RiftMods *mods = mount_folder(&folder);
	assert_int_equal(rift_data_count(get(mods, "base:ash", "tag", NULL)), 18000);
	RiftError error;
	RiftEffort effort = {20000, &error};
	assert_false(rift_apply_patches(mods, &effort));
	assert_int_equal(error.kind, RIFT_ERROR_OVER_LIMIT);
	rift_mods_close(mods);
}

static size_t machine_size(ModFolder *folder)
{
	RiftMods *mods = mount_folder(folder);
	const void *bytes;
	size_t size;
	assert_true(rift_definition_machine(rift_definition_find(mods, "base:lamp", NULL), &bytes, &size, NULL));
	rift_mods_close(mods);
	return size;
}

static void a_patch_keeps_or_replaces_a_behaviour(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	folder.has_projects_together = true;
	build_mod(&folder, "base", "", "{'Item': {'id': 'lamp', 'Behaviour': {'State': {'name': 'on', 'final': true}}}}");
	size_t own = machine_size(&folder);
	assert_true(own > 0);
	build_mod(&folder, "fix", NEEDS_BASE, "{'Patch': {'target': 'base:lamp', 'stack': 9}}");
	assert_int_equal(machine_size(&folder), own);
	build_mod(&folder, "fix", NEEDS_BASE,
	          "{'Patch': {'target': 'base:lamp', 'Behaviour': {'State': [{'name': 'on', 'final': false, 'Transition': "
	          "{'on': 'use',"
	          " 'to': 'off'}}, {'name': 'off', 'final': true}]}}}");
	assert_true(machine_size(&folder) > own);
}

static void the_hash_follows_play_and_not_looks(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "base", "", "{'Item': {'id': 'ash', 'name': 'Ash', 'weight': 1}}");
	uint64_t hash = hash_of(&folder);
	build_mod(&folder, "base", "'version': '1.1.0'", "{'Item': {'id': 'ash', 'description': 'Grey', 'weight': '1.0'}}");
	build_mod(&folder, "names", NEEDS_BASE, "{'Patch': {'target': 'base:ash', 'name': 'Cinders'}}");
	build_mod(&folder, "winter", "", "{'Season': {'id': 'snow', 'Swap': {'from': 'rain', 'to': 'snow'}}}");
	assert_int_equal(hash_of(&folder), hash);

	const char *changes[] = {"{'Patch': {'target': 'base:ash', 'weight': 2}}",
	                         "{'Patch': {'target': 'base:ash', 'weight': 3}}",
	                         "{'Patch': {'target': 'base:ash', 'stack': 3}}",
	                         "{'Patch': {'target': 'base:ash', 'remove': 'weight'}}",
	                         "{'Patch': {'target': 'base:ash', 'Projectile': {}}}",
	                         "{'Item': {'id': 'a'}}",
	                         "{'Item': {'id': 'b'}}",
	                         "{'Item': {'id': 'b', 'Behaviour': {'State': {'name': 'on', 'final': true}}}}"};
	uint64_t seen[RIFT_COUNT(changes) + 1] = {hash};
	for (size_t i = 0; i < RIFT_COUNT(changes); i++)
	{
		build_mod(&folder, "names", NEEDS_BASE, changes[i]);
		seen[i + 1] = hash_of(&folder);
		for (size_t j = 0; j <= i; j++)
			assert_int_not_equal(seen[i + 1], seen[j]);
	}
}

static void a_translation_adds_to_the_languages_before_it(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	add_mod_file(&folder, "base", "texts.csv", "key,en,de,pt,pt-BR\nash.name,Ash,Asche,Cinza,Cinzas\n");
	add_mod_file(&folder, "more", "texts.csv", "key,de,fr-CA\nash.name,Glut,Cendre\n");
	build_mod(&folder, "base", "'texts': ['texts.csv']", "{'Item': {'id': 'ash', 'name': 'ash.name'}}");
	build_mod(&folder, "more", "'texts': ['texts.csv'], " NEEDS_BASE, "{}");
	RiftMods *mods = mount_folder(&folder);
	const char *cases[][2] = {
	    {"de", "Glut"}, {"de-AT", "Glut"}, {"pt_BR.UTF-8", "Cinzas"}, {"pt-PT", "Cinza"}, {"fr", "Cendre"},
	    {"ja", "Ash"},  {"d", "Ash"},      {"fr-FR", "Cendre"},       {"deu", "Ash"},     {NULL, "Ash"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
		assert_string_equal(rift_text_find(mods, "ash.name", cases[i][0]), cases[i][1]);
	assert_string_equal(rift_text_find(mods, "Plain words", "de"), "Plain words");
	rift_mods_close(mods);
}

static void assert_no_news(RiftMods *mods)
{
	RiftError error = {.kind = RIFT_ERROR_DAMAGED};
	assert_null(rift_mods_reload(mods, &error));
	assert_int_equal(error.kind, RIFT_OK);
}

static void a_reload_takes_good_files_and_keeps_the_old_set_after_bad_ones(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	build_mod(&folder, "other", "", BASE);
	const char *path = build_mod(&folder, "base", "", "{'Item': {'id': 'ash', 'stack': 12}}");
	RiftError error;
	RiftMods *old = rift_mods_open(folder.path, &(RiftOpenOptions){.is_live = true}, &error);
	assert_no_news(old);

	RiftStr good = read_mod(&folder, build_mod(&folder, "base", "", "{'Item': {'id': 'ash', 'stack': 15}}"));
	RiftStr bad = rift_str_copy(&folder.task->arena, good);
	((char *)bad.data)[sizeof(RiftBundleHeader) + 20] ^= 1;
	RiftStr faults[] = {bad, rift_str_slice(good, 0, 100), {0}};
	for (size_t i = 0; i < RIFT_COUNT(faults); i++)
	{
		overwrite_in_place(path, faults[i]);
		assert_null(rift_mods_reload(old, &error));
		assert_int_equal(error.kind, faults[i].size ? RIFT_ERROR_DAMAGED : RIFT_ERROR_NOT_A_BUNDLE);
		assert_no_news(old);
		assert_int_equal(rift_data_integer(get(old, "base:ash", "stack", NULL), 0), 12);
	}

	overwrite_in_place(path, good);
	RiftMods *fresh = rift_mods_reload(old, &error);
	assert_ptr_equal(rift_mods_bundle(fresh, 1), rift_mods_bundle(old, 1));
	assert_ptr_equal(rift_section_find(rift_mods_bundle(fresh, 0), RIFT_SECTION_MANIFEST, 0)->bytes,
	                 rift_section_find(rift_mods_bundle(old, 0), RIFT_SECTION_MANIFEST, 0)->bytes);
	rift_mods_close(old);
	assert_int_equal(rift_data_integer(get(fresh, "base:ash", "stack", NULL), 0), 15);
	assert_no_news(fresh);

	assert_int_equal(rift_os_remove(path), 0);
	build_mod(&folder, "added", "", "{}");
	RiftMods *last = rift_mods_reload(fresh, &error);
	rift_mods_close(fresh);
	assert_string_equal(rift_bundle_info(rift_mods_bundle(last, 0))->id, "added");
	assert_int_equal(rift_mods_count(last), 2);
	rift_mods_close(last);
}

static void one_file_reloads_also_after_it_was_gone(void **state)
{
	ModFolder folder = mod_folder(*state, __func__);
	const char *path = build_mod(&folder, "base", "", "{'Item': {'id': 'ash', 'stack': 12}}");
	RiftError error;
	RiftMods *old = rift_mods_open(path, &(RiftOpenOptions){.is_live = true}, &error);
	assert_int_equal(rift_os_remove(path), 0);
	assert_null(rift_mods_reload(old, &error));
	assert_int_equal(error.kind, RIFT_ERROR_CANNOT_READ);
	assert_no_news(old);
	build_mod(&folder, "base", "", "{'Item': {'id': 'ash', 'stack': 15}}");
	RiftMods *fresh = rift_mods_reload(old, &error);
	assert_int_equal(rift_data_integer(get(fresh, "base:ash", "stack", NULL), 0), 15);
	rift_mods_close(old);
	rift_mods_close(fresh);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(mods_load_after_their_dependencies_and_otherwise_by_id),
	    TASK_TEST(a_set_that_cannot_load_names_the_mod_at_fault),
	    TASK_TEST(the_last_override_wins_whichever_bundle_is_largest),
	    TASK_TEST(every_key_of_a_full_table_is_found),
	    TASK_TEST(patches_change_single_fields_and_add_up),
	    TASK_TEST(a_patch_whose_target_is_gone_is_refused),
	    TASK_TEST(long_lists_merge_and_endless_work_is_refused),
	    TASK_TEST(a_patch_keeps_or_replaces_a_behaviour),
	    TASK_TEST(the_hash_follows_play_and_not_looks),
	    TASK_TEST(a_translation_adds_to_the_languages_before_it),
	    TASK_TEST(a_reload_takes_good_files_and_keeps_the_old_set_after_bad_ones),
	    TASK_TEST(one_file_reloads_also_after_it_was_gone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
