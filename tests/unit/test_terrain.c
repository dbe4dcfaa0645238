/* Rock and tiles, as a game reads them. */
#include "base/file.h"
#include "base/output.h"
#include "pipeline/build.h"
#include "riftmod/acoustics.h"
#include "support/mod_folder.h"
#include "support/read_terrain.h"
#include "support/reseal.h"

#define FROZEN "tests/fuzz/seeds/terrain/format-1.rift"
#define FIVE_BY_FIVE \
	"{'Rock': {'name': 'plug', 'boulder': ['a.obj', 'b.obj'], 'cells': [5, 1, 5], 'position': [5, 0, 5]}}"

typedef struct Loaded
{
	RiftMods *mods;
	RiftMap *map;
	RiftRock *rock;
} Loaded;

static Loaded open_map(RiftMods *mods)
{
	Loaded loaded = {mods, rift_map_open(mods, rift_map_name(mods, 0, NULL), NULL), NULL};
	assert_non_null(loaded.map);
	loaded.rock = rift_rock_create(loaded.map, NULL);
	assert_non_null(loaded.rock);
	return loaded;
}

static ModFolder write_project(RiftTask *task, const char *name, const char *map)
{
	ModFolder folder = mod_folder(task, name);
	add_mod_file(&folder, "m", "maps/a.obj",
	             "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
	add_mod_file(&folder, "m", "maps/b.obj",
	             "o DetailObject\nv 7 7 7\nv 8 7 7\nv 7 9 7\nv 7 7 8\nf 1 2 4\nf 2 3 4\no Collider\nf 1 3 2\n");
	add_mod_file(&folder, "m", "tile.json",
	             "{'Rock': {'boulder': 'maps/a.obj', 'cells': [3, 1, 1], 'position': [0, 0, -3]}}");
	add_mod_file(&folder, "m", "maps/m.json", map);
	return folder;
}

static Loaded load(RiftTask *task, const char *name, const char *map)
{
	ModFolder folder = write_project(task, name, map);
	build_mod(&folder, "m", "'maps': ['maps/m.json']", "{}");
	return open_map(mount_folder(&folder));
}

static void unload(Loaded loaded)
{
	rift_rock_destroy(loaded.rock);
	rift_map_close(loaded.map);
	rift_mods_close(loaded.mods);
}

static void assert_counts(const RiftRock *rock, uint32_t present, uint32_t hidden, uint32_t dug)
{
	RiftRockBlock block;
	assert_true(rift_rock_block(rock, 0, &block));
	assert_int_equal(block.present_count, present);
	assert_int_equal(block.hidden_count, hidden);
	assert_int_equal(block.dug_count, dug);
}

static void assert_near(double actual, double expected)
{
	assert_true(fabs(actual - expected) < 1e-3);
}

static void a_block_starts_as_its_shell_and_digging_spawns_what_is_behind(void **state)
{
	static const uint32_t shell[] = {0, 1, 2, 3, 4, 5, 9, 10, 14, 15, 19, 20, 21, 22, 23, 24};
	Loaded loaded = load(*state, "shell", FIVE_BY_FIVE);
	uint32_t cells[25];
	assert_int_equal(rift_rock_present(loaded.rock, cells, 25), 16);
	assert_memory_equal(cells, shell, sizeof shell);
	RiftRockSpawns spawns;
	assert_true(rift_rock_dig(loaded.rock, 2, &spawns));
	assert_int_equal(spawns.count, 1);
	assert_int_equal(spawns.cells[0], 7);
	assert_counts(loaded.rock, 16, 8, 1);
	assert_true(rift_rock_dig(loaded.rock, 24, &spawns));
	assert_int_equal(spawns.count, 0);
	assert_false(rift_rock_dig(loaded.rock, 2, &spawns));
	assert_false(rift_rock_dig(loaded.rock, 25, NULL));
	assert_int_equal(rift_map_info(loaded.map)->cell_count + rift_map_info(loaded.map)->node_count, 0);
	unload(loaded);
}

static void boulders_are_mixed_turned_and_fill_their_cells(void **state)
{
	Loaded loaded = load(*state, "boulders", FIVE_BY_FIVE);
	uint32_t uses[2] = {0}, turned_count = 0;
	for (uint32_t i = 0; i < 25; i++)
	{
		RiftRockPiece piece;
		RiftRockCell cell;
		assert_int_equal(rift_rock_boulder(loaded.rock, i, &piece, 1), 1);
		assert_true(rift_rock_cell(loaded.rock, i, &cell) && piece.model < 2);
		RiftMapMesh *mesh = rift_map_load_model(loaded.map, piece.model, NULL);
		const double *m = piece.matrix,
		             *middle = mesh->index_count == 12 ? (double[]){2, 2, 2} : (double[]){7.5, 8, 7.5};
		for (int axis = 0; axis < 3; axis++)
			assert_near(m[axis] * middle[0] + m[4 + axis] * middle[1] + m[8 + axis] * middle[2] + m[12 + axis],
			            cell.centre[axis]);
		assert_near(m[5], mesh->index_count == 12 ? 0.7 : 1.4);
		assert_near(cell.centre[0], 1 + 2 * (i % 5));
		uses[piece.model]++;
		turned_count += fabs(m[2]) > 0.01;
		rift_map_free_mesh(loaded.map, mesh);
	}
	assert_true(uses[0] > 5 && uses[1] > 5 && turned_count > 20);
	unload(loaded);
}

static void a_cast_meets_the_cell_that_small_steps_do(void **state)
{
	Loaded loaded = load(*state, "casts",
	                     "{'Rock': [{'boulder': 'a.obj', 'cells': [6, 3, 4], 'rotation': 25, 'cell_height': 1},"
	                     " {'boulder': 'a.obj', 'row': ['#.#', '###'], 'layers': 2, 'position': [0, 0, 9]}]}");
	uint64_t seed = 1;
	size_t hit_count = 0;
	for (int i = 0; i < 400; i++)
	{
		if (i % 10 == 0)
			rift_rock_dig(loaded.rock, (uint32_t)(next_random(&seed) % 84), NULL);
		double from[3], way[3], length = 0;
		for (int axis = 0; axis < 3; axis++)
		{
			from[axis] = (axis == 1 ? 5 : 24) * (next_fraction(&seed) - 0.4);
			way[axis] = i % 5 == axis ? 0 : 3 * next_fraction(&seed) - from[axis];
			length += way[axis] * way[axis];
		}
		RiftSweep sweep = {
		    {from[0], from[1], from[2]}, {way[0] / sqrt(length), way[1] / sqrt(length), way[2] / sqrt(length)}, 12};
		RiftRockHit hit = {RIFT_MAP_NONE, .distance = 12};
		hit_count += rift_rock_cast(loaded.rock, &sweep, &hit);
		for (int step = 0; step <= 200; step++)
		{
			double t = step < 200 ? hit.distance * step / 200 : hit.distance + 1e-9;
			double at[] = {from[0] + t * sweep.direction.x, from[1] + t * sweep.direction.y,
			               from[2] + t * sweep.direction.z};
			assert_int_equal(rift_rock_at(loaded.rock, at), t >= hit.distance ? hit.cell : RIFT_MAP_NONE);
		}
	}
	assert_in_range(hit_count, 100, 380);
	unload(loaded);
}

static void rock_occludes_until_it_is_dug(void **state)
{
	ModFolder folder = write_project(*state, "sound",
	                                 "{'Place': {'model': 'a.obj', 'position': [30, -20, 0]}, 'Rock': {'boulder': "
	                                 "'a.obj', 'cell_height': 30, 'cells': [1, 1, 3], 'position': [0, -15, 0]}}");
	build_mod(&folder, "m", "'maps': [{'scene': 'maps/m.json', 'acoustics': true}]", "{}");
	Loaded loaded = open_map(mount_folder(&folder));
	RiftAcoustics *acoustics = rift_acoustics_create(loaded.map, NULL);
	RiftSoundPath across = {{-5, 0, 0}, {5, 0, 0}, false}, from_face = {{1, 0, 0}, {5, 0, 1}, false};
	assert_true(rift_acoustics_occlusion(acoustics, &across).obstruction == 0);
	rift_acoustics_use_rock(acoustics, loaded.rock);
	assert_float_equal(rift_acoustics_occlusion(acoustics, &across).occlusion, 0.05 + (5 + 2 + 5 - 10) / 8.0, 0.02);
	assert_true(rift_acoustics_occlusion(acoustics, &from_face).obstruction == 0);
	assert_true(rift_rock_dig(loaded.rock, 1, NULL));
	assert_true(rift_acoustics_occlusion(acoustics, &across).obstruction == 0);
	rift_acoustics_destroy(acoustics);
	unload(loaded);
}

static void a_hit_has_the_normal_of_its_face(void **state)
{
	Loaded loaded = load(*state, "normal", FIVE_BY_FIVE);
	RiftSweep sweep = {{5, 1, -3}, {0, 0, 1}, 100};
	RiftRockHit hit;
	for (uint32_t cell = 2; cell < 25; cell += 5)
	{
		assert_true(rift_rock_cast(loaded.rock, &sweep, &hit) && hit.cell == cell && hit.normal.z == -1);
		assert_near(hit.distance, 3 + 0.4 * (cell - 2));
		rift_rock_dig(loaded.rock, cell, NULL);
	}
	assert_false(rift_rock_cast(loaded.rock, &sweep, &hit));
	unload(loaded);
}

static void a_save_outlives_an_update_and_a_damaged_one_changes_nothing(void **state)
{
	Loaded first = load(*state, "first", FIVE_BY_FIVE);
	Loaded updated =
	    load(*state, "updated",
	         "{'Rock': [{'name': 'plug', 'boulder': 'a.obj', 'cells': [5, 1, 5], 'position': [5, 0, 5], 'seed': 4},"
	         " {'boulder': 'a.obj', 'cells': [5, 1, 5], 'position': [50, 0, 5]}]}");
	unsigned char bytes[64];
	rift_rock_dig(first.rock, 2, NULL);
	rift_rock_dig(first.rock, 7, NULL);
	size_t size = rift_rock_save(first.rock, NULL, 0);
	assert_int_equal(rift_rock_save(first.rock, bytes, sizeof bytes), size);
	rift_rock_dig(updated.rock, 27, NULL);
	assert_true(rift_rock_restore(updated.rock, bytes, size, NULL));
	assert_counts(updated.rock, 18, 5, 2);
	assert_int_equal(rift_rock_present(updated.rock, NULL, 0), 18 + 16);
	for (size_t i = 0; i < size; i++)
	{
		RiftError error;
		assert_false(rift_rock_restore(updated.rock, bytes, i, NULL));
		bytes[i] ^= 1;
		assert_false(rift_rock_restore(updated.rock, bytes, size, &error));
		assert_int_equal(error.kind, RIFT_ERROR_DAMAGED);
		bytes[i] ^= 1;
	}
	assert_counts(updated.rock, 18, 5, 2);
	unload(first);
	unload(updated);
}

#define TILE_MAP \
	"{'TileMap': {'row': ['yard yard:90 -', 'cell b b'], 'tile_size': 10, 'origin': [100, 1, 0], 'seed': 5}," \
	" 'Tile': [{'name': 'yard', 'scene': '../tile.json'}, {'name': 'cell', 'scene': 'a.obj', 'edges': 'wall'}," \
	" {'name': 'lawn', 'scene': 'a.obj', 'rotations': 180}], 'Biome': {'name': 'park', 'symbol': 'b', 'tiles': " \
	"'lawn'}}"

static void check_tile_map(Loaded loaded)
{
	RiftTiles *tiles = rift_tiles_open(loaded.map, NULL);
	const RiftTilesInfo *info = rift_tiles_info(tiles);
	assert_true(info->columns == 3 && info->rows == 2 && info->tile_size == 10 && info->seed == 5);
	RiftPlacedTile turned = {.name = "", .biome = ""}, drawn = turned, walled = turned, gap = turned;
	assert_true(rift_tiles_at(tiles, (double[]){119, 0, 9}, &turned) && rift_tiles_get(tiles, 2, 1, &drawn));
	assert_true(rift_tiles_get(tiles, 0, 1, &walled) && rift_tiles_get(tiles, 2, 0, &gap));
	assert_string_equal(turned.name, "yard");
	assert_true(turned.column == 1 && turned.rotation == 90 && turned.centre[0] == 115 && turned.centre[1] == 1);
	assert_int_equal(turned.exits, 1u << RIFT_WEST | 1u << RIFT_SOUTH);
	assert_string_equal(drawn.biome, "park");
	assert_true(drawn.rotation == 180 && drawn.region == turned.region && walled.region != turned.region);
	assert_true(!*gap.name && !*turned.biome && !walled.exits);
	assert_false(rift_tiles_get(tiles, 3, 0, &gap) || rift_tiles_at(tiles, (double[]){99.9, 0, 5}, &gap));
	rift_tiles_close(tiles);
	assert_int_equal(rift_rock_at(loaded.rock, (double[]){103, 2, 2}), 0);
	assert_int_equal(rift_rock_at(loaded.rock, (double[]){112, 2, 7}), 3);
}

static void tiles_are_read_back_and_their_rock_turns_with_them(void **state)
{
	Loaded loaded = load(*state, "tiles", TILE_MAP);
	check_tile_map(loaded);
	unload(loaded);
}

static void the_frozen_sample_still_opens(void **state)
{
	(void)state;
	RiftBundle *bundle = rift_bundle_open_file(FROZEN, NULL, NULL);
	assert_true(bundle && rift_bundle_verify(bundle, NULL));
	Loaded loaded = open_map(rift_mods_mount(&bundle, 1, NULL, NULL));
	check_tile_map(loaded);
	unload(loaded);
	rift_bundle_close(bundle);
}

static void a_map_with_neither_has_none(void **state)
{
	Loaded loaded = load(*state, "plain", "{'Place': {'model': 'a.obj'}}");
	RiftTiles *tiles = rift_tiles_open(loaded.map, NULL);
	assert_int_equal(rift_tiles_info(tiles)->columns, 0);
	assert_false(rift_tiles_at(tiles, (double[3]){0}, &(RiftPlacedTile){0}));
	assert_false(rift_rock_block(loaded.rock, 0, &(RiftRockBlock){0}));
	rift_tiles_close(tiles);
	unload(loaded);
}

static void any_changed_byte_is_refused_or_harmless(void **state)
{
	RiftTask *task = *state;
	RiftStr frozen;
	size_t refused_count = 0;
	assert_true(rift_file_read(&task->arena, FROZEN, UINT32_MAX, &frozen, task));
	for (size_t i = 0; i < 2 * frozen.size; i++)
	{
		unsigned char *copy = memcpy(malloc(frozen.size), frozen.data, frozen.size);
		copy[i / 2] = i % 2 ? 0x7F : 0xFF;
		reseal_bundle(copy, frozen.size);
		refused_count += !read_terrain(copy, frozen.size);
		free(copy);
	}
	assert_in_range(refused_count, 100, frozen.size);
}

static void a_watch_keeps_what_is_unchanged_and_is_not_woken_by_its_reports(void **state)
{
	RiftTask *task = *state;
	ModFolder folder = write_project(task, "watched", TILE_MAP);
	const char *output = build_mod(&folder, "m", "'maps': ['maps/m.json']", "{}");
	const char *top = rift_format(&task->arena, "%s-m/m", folder.path).data;
	RiftStr fresh = read_mod(&folder, output);
	RiftBuildMemory memory = {.watch.top = top};
	RiftBuildOptions options = {.folder = top, .output = output, .memory = &memory};
	RiftBuildResult result;
	rift_watch_wait(&memory.watch);
	assert_true(rift_build(&options, &result, task) && rift_build(&options, &result, task));
	assert_int_equal(result.maps.items[0].text.size, 0);
	assert_true(rift_str_equal(read_mod(&folder, output), fresh));
	add_mod_file(&folder, "m", "tile.json", "{'Place': {'model': 'maps/a.obj'}}");
	rift_watch_wait(&memory.watch);
	assert_true(rift_build(&options, &result, task));
	assert_int_not_equal(result.maps.items[0].text.size, 0);
	const char *out = rift_format(&task->arena, "%s/out", top).data;
	memory.watch.glb_folder = options.maps.glb_folder = options.maps.report_folder = out;
	assert_true(rift_build(&options, &result, task) && rift_is_file(rift_format(&task->arena, "%s/m.glb", out).data));
	assert_false(rift_watch_has_news(&memory.watch));
	rift_build_memory_free(&memory);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(a_block_starts_as_its_shell_and_digging_spawns_what_is_behind),
	    TASK_TEST(boulders_are_mixed_turned_and_fill_their_cells),
	    TASK_TEST(a_cast_meets_the_cell_that_small_steps_do),
	    TASK_TEST(rock_occludes_until_it_is_dug),
	    TASK_TEST(a_hit_has_the_normal_of_its_face),
	    TASK_TEST(a_save_outlives_an_update_and_a_damaged_one_changes_nothing),
	    TASK_TEST(tiles_are_read_back_and_their_rock_turns_with_them),
	    TASK_TEST(the_frozen_sample_still_opens),
	    TASK_TEST(a_map_with_neither_has_none),
	    TASK_TEST(any_changed_byte_is_refused_or_harmless),
	    TASK_TEST(a_watch_keeps_what_is_unchanged_and_is_not_woken_by_its_reports),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
