#include "support/unit.h"

#include "bake/merge.h"
#include "base/file.h"
#include "scene/polygon.h"
#include "support/bake_input.h"

static const char *const features = "tests/fuzz/seeds/gltf/features.glb";

static void a_damaged_file_never_fails_in_silence(void **state)
{
	RiftTask *task = *state;
	RiftStr whole;
	assert_true(rift_file_read(&task->arena, features, SIZE_MAX, &whole, task));
	const char *path = scratch_path(task, "damaged.glb");
	char *copy = RIFT_NEW(&task->arena, char, whole.size);
	uint64_t seed = 1;
	for (int i = 0; i < 400; i++)
	{
		memcpy(copy, whole.data, whole.size);
		size_t at = next_random(&seed) % whole.size;
		copy[at] = (char)(i % 2 ? '0' + next_random(&seed) % 10 : next_random(&seed));
		bake_bytes(path, copy, i % 10 ? whole.size : at);
	}
}

/* A strip of 2,000 triangles, turned, stretched and mirrored at random. */
static const char *write_random_map(RiftTask *task, uint64_t seed)
{
	RiftBuffer obj = {.arena = &task->arena}, map = {.arena = &task->arena};
	for (int i = 1; i <= 2002; i++)
	{
		rift_append_format(&obj, "v %f %f %f\n", next_fraction(&seed), next_fraction(&seed), next_fraction(&seed));
		rift_append_format(&obj, "vn %f 1 %f\n", next_fraction(&seed), next_fraction(&seed));
		if (i > 2)
			rift_append(&obj, "f -3//-3 -2//-2 -1//-1\n");
	}
	for (int i = 0; i < 150; i++)
	{
		double size = i % 7 ? 1 : 300, stretch = i % 3 ? 1 : 8 * next_fraction(&seed) - 4;
		rift_append_format(&map,
		                   "Place\n{\nmodel strip.obj\nposition %f 0 -7e4\nrotation %f %f 10\nscale %f %f %f\n}\n",
		                   60 * next_fraction(&seed), 360 * next_fraction(&seed), 360 * next_fraction(&seed),
		                   size * stretch, size, size);
	}
	write_scratch_file(task, "strip.obj", rift_buffer_text(&obj).data);
	return write_scratch_file(task, "map.ent", rift_buffer_text(&map).data);
}

static double distance(RiftVec3 a, RiftVec3 b)
{
	return rift_vec3_length(rift_vec3_sub(a, b));
}

static void check_piece(const RiftBake *bake, const RiftBatch *batch, const RiftPiece *piece, const float *positions,
                        const float *normals)
{
	const RiftMatrix *world = bake->objects.items[piece->object].world;
	RiftMatrix for_normals = rift_matrix_for_normals(world);
	for (size_t i = 0; i < piece->part->vertex_count; i++)
	{
		RiftVec3 position = rift_matrix_point(world, rift_vec3_load(piece->part->attributes[RIFT_POSITION] + 3 * i));
		RiftVec3 normal =
		    rift_matrix_direction(&for_normals, rift_vec3_load(piece->part->attributes[RIFT_NORMAL] + 3 * i));
		size_t at = 3 * (piece->first_vertex + i);
		RiftVec3 merged = rift_vec3_add(rift_vec3_load(positions + at), bake->cells.items[batch->cell].origin);
		assert_true(distance(merged, position) < 1e-4);
		assert_true(distance(rift_vec3_load(normals + at), rift_vec3_normalize(normal)) < 1e-4);
	}
}

static void merged_vertices_are_what_doubles_give(void **state)
{
	RiftTask *task = *state;
	RiftScene scene;
	RiftBake bake;
	assert_true(rift_scene_read(&scene, write_random_map(task, 2), &(RiftSceneOptions){0}, task));
	assert_true(rift_bake(&bake, &scene, &(RiftBakeOptions){.lod = RIFT_LOD_AUTHORED}, task));
	size_t piece_count = 0;
	for (const RiftBatch *batch = bake.batches.items; batch < bake.batches.items + bake.batches.count; batch++)
	{
		size_t size = 3 * sizeof(float) * batch->vertex_count + RIFT_STREAM_SLACK;
		float *positions = rift_alloc(&task->arena, 1, size), *normals = rift_alloc(&task->arena, 1, size);
		assert_in_range(batch->vertex_count, 1, RIFT_MAX_VERTICES);
		rift_merge_positions(&bake, batch, positions);
		rift_merge_attribute(&bake, batch, RIFT_NORMAL, normals);
		for (size_t i = 0; i < batch->piece_count; i++, piece_count++)
			check_piece(&bake, batch, &batch->pieces[i], positions, normals);
	}
	assert_int_equal(piece_count, 150);
	rift_bake_free(&bake);
	rift_scene_free(&scene);
}

static RiftStr bake_with_limit(RiftTask *task, const char *path, const char *name, uint64_t limit,
                               RiftGlbResult *result)
{
	RiftScene scene;
	RiftBake bake;
	RiftStr bytes;
	assert_true(rift_scene_read(&scene, path, &(RiftSceneOptions){0}, task));
	assert_true(rift_bake(&bake, &scene, &(RiftBakeOptions){.lod = RIFT_LOD_AUTHORED}, task));
	assert_true(rift_glb_write(&bake, scratch_path(task, name), limit, result, task));
	assert_true(rift_file_read(&task->arena, scratch_path(task, name), limit, &bytes, task));
	rift_bake_free(&bake);
	rift_scene_free(&scene);
	return bytes;
}

static void output_past_the_limit_goes_into_files_beside_it(void **state)
{
	RiftTask *task = *state;
	RiftGlbResult whole, split, unused;
	const char *map = write_random_map(task, 3);
	bake_with_limit(task, map, "whole.glb", RIFT_GLB_LIMIT, &whole);
	bake_with_limit(task, map, "split 100%.glb", whole.bytes - 1, &split);
	assert_int_equal(whole.extra_files, 0);
	assert_in_range(split.extra_files, 3, 9);
	RiftStr first = bake_with_limit(task, scratch_path(task, "whole.glb"), "a.glb", RIFT_GLB_LIMIT, &unused);
	RiftStr second = bake_with_limit(task, scratch_path(task, "split 100%.glb"), "b.glb", RIFT_GLB_LIMIT, &unused);
	assert_true(rift_str_equal(first, second));
}

static void a_smaller_bake_removes_only_the_last_ones_files(void **state)
{
	RiftTask *task = *state;
	RiftGlbResult result;
	const char *map = write_random_map(task, 3), *foreign = scratch_path(task, "my out.1.bin");
	assert_true(rift_file_write(foreign, RIFT_STR("not a bake's"), task));
	for (int round = 0; round < 2; round++)
		bake_with_limit(task, map, "my out.glb", RIFT_GLB_LIMIT, &result);
	assert_true(rift_is_file(foreign));

	RiftStr split = bake_with_limit(task, map, "my out.glb", result.bytes - 1, &result);
	const char *last = scratch_path(task, rift_format(&task->arena, "my out.%u.bin", result.extra_files).data);
	assert_true(rift_file_write(scratch_path(task, "copy.glb"), split, task));
	bake_with_limit(task, scratch_path(task, "copy.glb"), "my out.glb", RIFT_GLB_LIMIT, &result);
	assert_true(rift_is_file(foreign) && rift_is_file(last));

	assert_true(rift_file_write(scratch_path(task, "my out.glb"), split, task));
	bake_with_limit(task, map, "my out.glb", RIFT_GLB_LIMIT, &result);
	assert_false(rift_is_file(foreign) || rift_is_file(last));
}

/* Corners at random distances, around a square, make an outline that is concave but never crosses itself. */
static void a_polygons_triangles_cover_it_once(void **state)
{
	RiftTask *task = *state;
	uint64_t seed = 4;
	for (size_t side = 1; side < 40; side++)
	{
		size_t count = 4 * side;
		RiftVec3 *corners = RIFT_NEW(&task->arena, RiftVec3, count);
		for (size_t i = 0; i < count; i++)
		{
			double along = 2.0 * (double)(i % side) / (double)side - 1;
			RiftVec3 on_square[] = {{1, along, 0}, {-along, 1, 0}, {-1, -along, 0}, {along, -1, 0}};
			corners[i] = rift_vec3_scale(on_square[i / side], 0.1 + next_fraction(&seed));
		}
		const uint32_t *triangles = rift_polygon_triangles(corners, count, &task->arena);
		double area = 0;
		for (const uint32_t *t = triangles; t < triangles + 3 * (count - 2); t += 3)
			area += fabs(rift_polygon_normal((RiftVec3[]){corners[t[0]], corners[t[1]], corners[t[2]]}, 3).z);
		assert_true(fabs(area - rift_polygon_normal(corners, count).z) < 1e-9);
	}
}

static void a_diffuse_and_glossy_material_is_no_metal(void **state)
{
	RiftTask *task = *state;
	const char *path = write_scratch_file(task, "glossy.gltf",
	                                      "{\"asset\":{\"version\":\"2.0\"},\"materials\":[{\"extensions\":{"
	                                      "\"KHR_materials_pbrSpecularGlossiness\":{\"glossinessFactor\":0.75}}}]}");
	RiftScene scene;
	assert_true(rift_scene_read(&scene, path, &(RiftSceneOptions){0}, task));
	assert_true(scene.materials.items->metallic == 0 && scene.materials.items->roughness == 0.25f);
	rift_scene_free(&scene);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(a_damaged_file_never_fails_in_silence),
	    TASK_TEST(merged_vertices_are_what_doubles_give),
	    TASK_TEST(output_past_the_limit_goes_into_files_beside_it),
	    TASK_TEST(a_smaller_bake_removes_only_the_last_ones_files),
	    TASK_TEST(a_polygons_triangles_cover_it_once),
	    TASK_TEST(a_diffuse_and_glossy_material_is_no_metal),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
