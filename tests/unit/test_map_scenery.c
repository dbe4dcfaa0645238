/* What passes through a bake, and a map that is damaged or short of memory. */
#include "base/file.h"
#include "support/allowance.h"
#include "support/maps.h"
#include "support/read_map.h"
#include "support/reseal.h"
#include "support/unit.h"

/* The scene of add_everything, built with `is_instanced` in the first format. It is never written again. */
#define FROZEN "tests/fuzz/seeds/map/format-1.rift"

static void add_everything(TestMap *test)
{
	test->is_instanced = true;
	test->more_json = "'cameras':[{'type':'perspective','perspective':{'yfov':0.75,'znear':0.5}}],"
	                  "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':40,'spot':{}}]}},";
	size_t door = add_child(test, "'name':'door','mesh':1,'translation':[0,1,0],'extras':{'locked':true}");
	add_node(test, "'name':'gate NoBake','translation':[1000000.25,0,0],'children':[%zu]", door);
	add_node(test, "'name':'lamp','extensions':{'KHR_lights_punctual':{'light':0}}");
	add_node(test, "'name':'eye','camera':0");
	for (int i = 0; i < 8; i++)
		add_box(test, i < 6 ? "crate" : "DetailLOD", (RiftVec3){12 + 5 * i, 0, 16}, (RiftVec3){2, 2, 2});
	for (int i = 0; i < 5; i++)
		add_node(test, "'name':'%s','mesh':%d,'translation':[16,%d,16],'scale':[3,1,-3]", i < 3 ? "pane" : "Collider",
		         i ? 3 : 2, i);
}

static RiftMapNode find_node(const RiftMap *map, const char *name)
{
	RiftMapNode node;
	for (uint32_t number = 0; rift_map_node(map, number, &node, NULL); number++)
		if (strcmp(node.name, name) == 0)
			return node;
	fail_msg("there is no node %s", name);
	return node;
}

static void check_nodes(const RiftMap *map)
{
	RiftMapNode door = find_node(map, "door"), gate, lamp = find_node(map, "lamp"), eye = find_node(map, "eye");
	assert_string_equal(door.extras, "{\"locked\":true}");
	assert_true(door.matrix[12] == 1000000.25 && door.matrix[13] == 1 && door.model_count == 1);
	assert_true(rift_map_node(map, door.parent, &gate, NULL) && gate.parent == RIFT_MAP_NONE && !gate.extras[0]);
	assert_string_equal(gate.name, "gate NoBake");
	RiftMapMesh *model = rift_map_load_model(map, door.first_model, NULL);
	assert_true(model->index_count == 36 && model->material == 1 && fabsf(model->vertices[1]) == 0.5f);
	rift_map_free_mesh(map, model);
	assert_true(lamp.light.kind == RIFT_MAP_SPOT_LIGHT && lamp.light.intensity == 40 && !lamp.camera.kind);
	assert_true(eye.camera.kind == RIFT_MAP_PERSPECTIVE_CAMERA && eye.camera.y_fov == 0.75f && !eye.light.kind);
}

static void check_materials(const RiftMap *map)
{
	RiftMapMaterial wall = {0}, glass = {0};
	assert_true(rift_map_material(map, 0, &wall, NULL) && rift_map_material(map, 1, &glass, NULL));
	assert_string_equal(wall.name, "wall");
	assert_non_null(strstr(wall.json, "\"sound\":\"stone\""));
	RiftMapTextureUse use = wall.textures[RIFT_MAP_BASE_COLOUR_TEXTURE];
	assert_true(wall.base_colour[0] == 0.5f && use.offset[0] == 0.25f && use.scale[1] == 3 && !wall.is_unlit);
	assert_int_equal(wall.textures[RIFT_MAP_NORMAL_TEXTURE].texture, RIFT_MAP_NONE);
	assert_true(glass.alpha_mode == RIFT_MAP_BLENDED && glass.is_double_sided && glass.is_unlit);
	assert_true(glass.textures[RIFT_MAP_NORMAL_TEXTURE].strength == 0.5f);
	RiftMapTexture texture = {0};
	RiftMapImage image = {0};
	assert_true(rift_map_texture(map, use.texture, &texture, NULL) && rift_map_image(map, texture.image, &image, NULL));
	assert_true(texture.wrap_s == 33071 && texture.wrap_t == 10497 && texture.min_filter == 9728);
	assert_string_equal(image.mime_type, "image/png");
	assert_true(image.size == 67 && memcmp(image.bytes, "\x89PNG", 4) == 0);
}

static void check_everything(const RiftMods *mods)
{
	RiftMap *map = rift_map_open(mods, TEST_MAP, NULL);
	check_nodes(map);
	check_materials(map);
	RiftMapCell cell;
	assert_true(rift_map_cell(map, 0, &cell) && cell.mesh_count[RIFT_MAP_HIGH] == 2);
	RiftMapCaster *caster = rift_map_caster_create(map, NULL);
	RiftMapHit hit;
	assert_true(rift_map_cast_ray(caster, &(RiftMapRay){{16, 10, 16}, {0, -1, 0}, 0}, &hit, NULL));
	assert_float_equal(hit.position[1], 4.5, 1e-5);
	rift_map_caster_destroy(caster);
	rift_map_close(map);
	assert_true(read_map(mods, NULL) && rift_bundle_verify(rift_mods_bundle(mods, 0), NULL));
}

static void test_what_passed_through_is_all_there(void **state)
{
	TestMap test = {.task = *state};
	add_everything(&test);
	const void *file;
	size_t size;
	assert_true(rift_map_node_file(open_test_map(&test), &file, &size, NULL) && size == 0);
	check_everything(test.mods);
	close_test_map(&test);
}

static void test_a_frozen_bundle_still_reads(void **state)
{
	(void)state;
	RiftMods *mods = rift_mods_open(FROZEN, NULL, NULL);
	assert_non_null(mods);
	check_everything(mods);
	rift_mods_close(mods);
}

static void test_an_animation_comes_as_a_glb(void **state)
{
	TestMap test = {.task = *state};
	test.more_json = "'animations':[{'name':'swing','samplers':[{'input':6,'output':7}],"
	                 "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],";
	add_box(&test, "door", (RiftVec3){0, 0, 0}, (RiftVec3){1, 1, 1});
	const void *file;
	size_t size;
	assert_true(rift_map_node_file(open_test_map(&test), &file, &size, NULL));
	assert_true(rift_str_starts_with((RiftStr){file, size}, RIFT_STR("glTF")));
	assert_true(rift_str_find((RiftStr){file, size}, RIFT_STR("swing")) != SIZE_MAX);
	assert_int_equal(find_node(test.map, "door").model_count, 1);
	close_test_map(&test);
}

static void read_in_race(void *context, size_t index, size_t worker)
{
	(void)index, (void)worker;
	const RiftMap *map = context;
	PROMISED(read_open_map(map, NULL));
}

static void test_threads_share_a_map_with_no_lock(void **state)
{
	(void)state;
	for (int round = 0; round < 20; round++)
	{
		RiftMods *mods = rift_mods_open(FROZEN, NULL, NULL);
		RiftMap *map = rift_map_open(mods, TEST_MAP, NULL);
		rift_parallel_for(4, 8, read_in_race, map);
		rift_map_close(map);
		rift_mods_close(mods);
	}
}

static void test_any_allocation_may_fail(void **state)
{
	(void)state;
	bool is_read = false;
	long nth = 0;
	for (; !is_read; nth++)
	{
		Allowance allowance = {nth, 0};
		RiftError error = {RIFT_OK, ""};
		RiftMods *mods = rift_mods_open(FROZEN, &(RiftOpenOptions){.allocator = allocator_of(&allowance)}, &error);
		is_read = mods && read_map(mods, &error) && rift_bundle_verify(rift_mods_bundle(mods, 0), &error);
		rift_mods_close(mods);
		assert_int_equal(is_read, allowance.left >= 0);
		assert_int_equal(error.kind, is_read ? RIFT_OK : RIFT_ERROR_OUT_OF_MEMORY);
		assert_int_equal(allowance.held, 0);
	}
	assert_true(nth > 30);
}

static void test_any_byte_may_be_wrong_with_right_checksums(void **state)
{
	RiftTask *task = *state;
	RiftStr good;
	assert_true(rift_file_read(&task->arena, FROZEN, 1 << 20, &good, task));
	size_t refused = 0;
	for (size_t i = 0; i < 2 * good.size; i++)
	{
		unsigned char *bytes = memcpy(malloc(good.size), good.data, good.size);
		bytes[i / 2] = i % 2 ? 0xff : bytes[i / 2] ^ 1;
		reseal_bundle(bytes, good.size);
		RiftError error = {RIFT_OK, ""};
		RiftBundle *bundle = rift_bundle_open(bytes, good.size, NULL, NULL);
		RiftMods *mods = bundle ? rift_mods_mount(&bundle, 1, NULL, NULL) : NULL;
		if (mods && !read_map(mods, &error) && error.kind == RIFT_ERROR_DAMAGED)
		{
			assert_false(rift_bundle_verify(bundle, NULL));
			refused++;
		}
		rift_mods_close(mods);
		rift_bundle_close(bundle);
		free(bytes);
	}
	assert_true(refused > 1000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(test_what_passed_through_is_all_there), cmocka_unit_test(test_a_frozen_bundle_still_reads),
	    TASK_TEST(test_an_animation_comes_as_a_glb),      cmocka_unit_test(test_threads_share_a_map_with_no_lock),
	    cmocka_unit_test(test_any_allocation_may_fail),   TASK_TEST(test_any_byte_may_be_wrong_with_right_checksums),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
