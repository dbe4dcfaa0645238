/* What the runtime gives out, against what the bake would have written to a GLB. */
#include "bake/merge.h"
#include "base/file.h"
#include "support/maps.h"
#include "support/unit.h"

/* Turned, stretched and sometimes mirrored. The last meshes are placed once each, and one box is 3 km long. */
static void scatter(TestMap *test, size_t count, double offset)
{
	uint64_t seed = 21;
	for (size_t i = 0; i < count; i++)
	{
		double r[10];
		for (size_t k = 0; k < RIFT_COUNT(r); k++)
			r[k] = 2 * next_fraction(&seed) - 1;
		double length = sqrt(r[3] * r[3] + r[4] * r[4] + r[5] * r[5] + r[6] * r[6]);
		add_node(test,
		         "'name':'prop %zu%s','mesh':%zu,'translation':[%.17g,%.17g,%.17g],'rotation':[%.9g,%.9g,%.9g,%.9g],"
		         "'scale':[%g,%g,%g]",
		         i,
		         i % 7 == 6   ? " Collider"
		         : i % 7 == 5 ? " DetailLOD"
		                      : "",
		         i < TEST_MESH_COUNT ? i : i % 2, offset + 70 * r[0], 9 * r[1], offset + 70 * r[2], r[3] / length,
		         r[4] / length, r[5] / length, r[6] / length, i == 20 ? 3000 : 2 + r[7], 4 + 3 * r[8],
		         r[9] < -0.3 ? -2.5 : 1.5);
	}
}

static const float *vertex_of(const RiftMapMesh *mesh, size_t vertex, size_t attribute)
{
	return mesh->vertices + (vertex * mesh->stride + mesh->offsets[attribute]) / sizeof(float);
}

static void compare_positions(TestMap *test, const RiftBatch *batch, const RiftMapCell *cell, const RiftMapMesh *mesh)
{
	for (const RiftPiece *piece = batch->pieces; piece < batch->pieces + batch->piece_count; piece++)
		for (size_t i = 0; i < piece->part->vertex_count; i++)
		{
			RiftVec3 local = rift_vec3_load(piece->part->attributes[RIFT_POSITION] + 3 * i);
			RiftVec3 exact = rift_matrix_point(test->bake.objects.items[piece->object].world, local);
			const float *xyz = vertex_of(mesh, piece->first_vertex + i, RIFT_MAP_POSITION);
			RiftVec3 loaded = {cell->origin[0] + xyz[0], cell->origin[1] + xyz[1], cell->origin[2] + xyz[2]};
			assert_true(rift_vec3_length(rift_vec3_sub(loaded, exact)) < 0.001);
			for (int axis = 0; axis < 3; axis++)
			{
				assert_true(fmod(rift_vec3_axis(loaded, axis) * 1024, 1) == 0);
				assert_true(xyz[axis] >= cell->min[axis] && xyz[axis] <= cell->max[axis]);
			}
		}
}

static void compare_attribute(TestMap *test, const RiftBatch *batch, RiftAttribute attribute, const RiftMapMesh *mesh)
{
	size_t width = rift_attribute_width(attribute);
	float *expected = RIFT_NEW(&test->task->arena, float, width * batch->vertex_count + RIFT_STREAM_SLACK);
	rift_merge_attribute(&test->bake, batch, attribute, expected);
	for (size_t i = 0; i < width * batch->vertex_count; i++)
		assert_float_equal(vertex_of(mesh, i / width, attribute)[i % width], expected[i],
		                   attribute <= RIFT_TANGENT ? 0.007 : 1.0 / 32768);
}

/* The index codec may start a triangle at another corner. */
static void compare_triangles(TestMap *test, const RiftBatch *batch, const RiftMapMesh *mesh)
{
	uint16_t *expected = RIFT_NEW(&test->task->arena, uint16_t, batch->index_count + RIFT_STREAM_SLACK);
	rift_merge_indices(&test->bake, batch, expected);
	for (size_t i = 0; i < batch->index_count; i += 3)
	{
		size_t turn = mesh->indices[i] == expected[i] ? 0 : mesh->indices[i] == expected[i + 1] ? 1 : 2;
		for (size_t corner = 0; corner < 3; corner++)
			assert_int_equal(mesh->indices[i + corner], expected[i + (corner + turn) % 3]);
	}
}

static void compare_ranges(TestMap *test, const RiftMap *map, const RiftBatch *batch, const RiftMapMesh *mesh)
{
	assert_int_equal(mesh->range_count, batch->piece_count);
	for (size_t i = 0; i < batch->piece_count; i++)
	{
		const RiftObject *source = &test->bake.objects.items[batch->pieces[i].object];
		RiftMapObject object;
		assert_true(rift_map_object(map, batch->cell, mesh->ranges[i].object, &object, NULL));
		assert_int_equal(mesh->ranges[i].first_index, batch->pieces[i].first_index);
		if (source->owner != RIFT_NO_INDEX)
			continue;
		assert_str(test->scene.nodes.items[source->node].name, object.name);
		assert_float_equal(object.max[1] - object.min[1], rift_bounds_size(source->bounds).y, 0.003);
	}
}

static void compare_with_bake(TestMap *test, const RiftMap *map)
{
	assert_int_equal(rift_map_info(map)->cell_count, test->bake.cells.count);
	for (uint32_t i = 0; i < test->bake.batches.count; i++)
	{
		const RiftBatch *batch = &test->bake.batches.items[i];
		RiftBatchRange layer = test->bake.cells.items[batch->cell].layers[batch->layer];
		RiftMapCell cell;
		assert_true(rift_map_cell(map, batch->cell, &cell) && cell.mesh_count[batch->layer] == layer.count);
		RiftMapMesh *mesh = rift_map_load_mesh(map, batch->cell, (RiftMapLayer)batch->layer, i - layer.first, NULL);
		assert_true(mesh->material == batch->material && mesh->vertex_count == batch->vertex_count &&
		            mesh->index_count == batch->index_count);
		compare_positions(test, batch, &cell, mesh);
		compare_triangles(test, batch, mesh);
		compare_ranges(test, map, batch, mesh);
		for (RiftAttribute attribute = RIFT_NORMAL; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
			if (rift_batch_has(batch, attribute))
				compare_attribute(test, batch, attribute, mesh);
			else
				assert_int_equal(mesh->offsets[attribute], RIFT_MAP_NONE);
		rift_map_free_mesh(map, mesh);
	}
}

static void test_meshes_hold_to_a_millimetre_on_one_lattice(void **state)
{
	const double offsets[] = {0, 5e6, -123.456}, cell_sizes[] = {32, 10.3, 1e6};
	for (size_t i = 0; i < RIFT_COUNT(offsets); i++)
	{
		TestMap test = {.task = *state, .options.cell_size = cell_sizes[i]};
		scatter(&test, 200, offsets[i]);
		compare_with_bake(&test, open_test_map(&test));
		close_test_map(&test);
	}
}

static void test_a_crowded_cell_has_several_meshes(void **state)
{
	TestMap test = {.task = *state};
	for (int i = 0; i < 3000; i++)
		add_box(&test, "brick", (RiftVec3){1 + i * 0.01, 0, 1}, (RiftVec3){1, 1, 1});
	compare_with_bake(&test, open_test_map(&test));
	assert_int_equal(test.bake.batches.count, 2);
	close_test_map(&test);
}

/* Tiles in a row, one to a cell, of which every third is a mesh of its own. */
static void assert_tiles_meet(RiftTask *task, double size)
{
	TestMap test = {.task = task, .options.cell_size = size};
	for (int i = 0; i < 21; i++)
		add_node(&test, "'mesh':%d,'translation':[%.17g,0,0],'scale':[%.17g,1,1]", i % 3 ? 0 : 2 + i / 3 * 2,
		         size * (i + 0.5), size);
	const RiftMap *map = open_test_map(&test);
	assert_int_equal(rift_map_info(map)->cell_count, 21);
	double edge = 0;
	for (uint32_t number = 0; number < 21; number++)
	{
		RiftMapCell cell;
		RiftMapMesh *mesh = rift_map_load_mesh(map, number, RIFT_MAP_HIGH, 0, NULL);
		assert_true(rift_map_cell(map, number, &cell));
		double min = HUGE_VAL, max = -HUGE_VAL;
		for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
		{
			min = fmin(min, cell.origin[0] + vertex_of(mesh, vertex, RIFT_MAP_POSITION)[0]);
			max = fmax(max, cell.origin[0] + vertex_of(mesh, vertex, RIFT_MAP_POSITION)[0]);
		}
		assert_true(min == edge);
		edge = max;
		rift_map_free_mesh(map, mesh);
	}
	close_test_map(&test);
}

/* The second size puts every other edge halfway between two steps of the lattice, as quantized art often does. */
static void test_tiles_meet_exactly_across_cells(void **state)
{
	assert_tiles_meet(*state, 7.3);
	assert_tiles_meet(*state, 4 + 0x1p-11);
}

static void test_only_often_repeated_meshes_stay_instances(void **state)
{
	TestMap test = {.task = *state, .is_instanced = true};
	for (int i = 0; i < 11; i++)
		add_node(&test, "'mesh':%d,'translation':[%d,0,1],'scale':[1,2,-1]", i < 8 ? 0 : 2, i + 1);
	add_box(&test, "Collider", (RiftVec3){1, 0, 1}, (RiftVec3){1, 1, 1});
	const RiftMap *map = open_test_map(&test);
	RiftMapCell cell;
	assert_true(rift_map_cell(map, 0, &cell));
	assert_true(cell.instance_count[RIFT_MAP_HIGH] == 8 && cell.mesh_count[RIFT_MAP_HIGH] == 1);
	assert_true(cell.instance_count[RIFT_MAP_COLLIDER] == 0 && cell.mesh_count[RIFT_MAP_COLLIDER] == 1);
	RiftMapInstance instance;
	assert_true(rift_map_instance(map, 0, RIFT_MAP_HIGH, 7, &instance, NULL));
	assert_true(instance.matrix[12] + cell.origin[0] == 8 && instance.matrix[5] == 2 && instance.matrix[10] == -1);
	RiftMapMesh *model = rift_map_load_model(map, instance.model, NULL);
	RiftMapMesh *rest = rift_map_load_mesh(map, 0, RIFT_MAP_HIGH, 0, NULL);
	assert_true(model->index_count == 36 && fabsf(model->vertices[0]) == 0.5f && rest->index_count == 3 * 36);
	rift_map_free_mesh(map, model);
	rift_map_free_mesh(map, rest);
	RiftError error;
	assert_false(rift_map_instance(map, 0, RIFT_MAP_HIGH, 8, &instance, &error));
	assert_int_equal(error.kind, RIFT_ERROR_BAD_ARGUMENT);
	close_test_map(&test);
}

static void test_any_number_of_jobs_gives_the_same_bytes(void **state)
{
	TestMap test = {.task = *state};
	scatter(&test, 200, 0);
	RiftStr bytes[3];
	for (size_t i = 0; i < RIFT_COUNT(bytes); i++)
	{
		test.task->jobs = 1 + i * i * 2;
		assert_true(
		    rift_file_read(&test.task->arena, build_test_map(&test, "jobs.rift"), 1 << 20, &bytes[i], test.task));
		assert_true(rift_str_equal(bytes[i], bytes[0]));
	}
	close_test_map(&test);
}

static void build_shard(TestMap *test, uint32_t shard)
{
	test->options = (RiftBakeOptions){.shard = shard, .shard_count = 3};
	build_test_map(test, rift_format(&test->task->arena, "shards/%u.rift", 2 - shard).data);
}

static void test_shards_mount_as_one_map(void **state)
{
	TestMap test = {.task = *state};
	scatter(&test, 200, 0);
	for (uint32_t shard = 0; shard < 3; shard++)
		build_shard(&test, shard);
	RiftError error;
	RiftMods *mods = rift_mods_open(scratch_path(test.task, "shards"), NULL, &error);
	assert_string_equal(rift_map_name(mods, 0, &error), TEST_MAP);
	assert_true(!rift_map_name(mods, 1, &error) && error.kind == RIFT_OK);
	RiftMap *map = rift_map_open(mods, TEST_MAP, &error);
	test.options = (RiftBakeOptions){0};
	open_test_map(&test);
	compare_with_bake(&test, map);
	rift_map_close(map);
	rift_mods_close(mods);

	add_box(&test, "late", (RiftVec3){0, 0, 0}, (RiftVec3){1, 1, 1});
	build_shard(&test, 1);
	mods = rift_mods_open(scratch_path(test.task, "shards"), NULL, &error);
	assert_null(rift_map_open(mods, TEST_MAP, &error));
	assert_non_null(strstr(error.message, "different bakes"));
	rift_mods_close(mods);
	close_test_map(&test);
}

static void test_the_last_mod_with_a_map_wins(void **state)
{
	TestMap test = {.task = *state, .mod = "first"};
	add_box(&test, "old", (RiftVec3){1, 0, 1}, (RiftVec3){1, 1, 1});
	build_test_map(&test, "mods/b.rift");
	add_box(&test, "new", (RiftVec3){99, 0, 1}, (RiftVec3){1, 1, 1});
	test.mod = "second";
	build_test_map(&test, "mods/a.rift");
	RiftError error;
	test.mods = rift_mods_open(scratch_path(test.task, "mods"), NULL, &error);
	test.map = rift_map_open(test.mods, TEST_MAP, &error);
	assert_int_equal(rift_map_info(test.map)->cell_count, 2);
	assert_null(rift_map_open(test.mods, "test:other", &error));
	assert_int_equal(error.kind, RIFT_ERROR_NOT_FOUND);
	close_test_map(&test);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(test_meshes_hold_to_a_millimetre_on_one_lattice),
	    TASK_TEST(test_a_crowded_cell_has_several_meshes),
	    TASK_TEST(test_tiles_meet_exactly_across_cells),
	    TASK_TEST(test_only_often_repeated_meshes_stay_instances),
	    TASK_TEST(test_any_number_of_jobs_gives_the_same_bytes),
	    TASK_TEST(test_shards_mount_as_one_map),
	    TASK_TEST(test_the_last_mod_with_a_map_wins),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
