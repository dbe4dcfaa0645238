#include "support/maps.h"
#include "support/unit.h"

#define CELL 32.0

static void add_cell(TestMap *test, int column, int row)
{
	add_box(test, "crate", (RiftVec3){(column + 0.5) * CELL, 0, (row + 0.5) * CELL}, (RiftVec3){1, 1, 1});
}

static RiftGridManager *open_full_grid(TestMap *test, int side, RiftGridSettings settings)
{
	for (int cell = 0; cell < side * side; cell++)
		add_cell(test, cell % side, cell / side);
	return rift_grid_create(open_test_map(test), &settings, NULL);
}

static void finish(TestMap *test, RiftGridManager *grid)
{
	rift_grid_destroy(grid);
	close_test_map(test);
}

/* In cells. */
static void stand(RiftGridManager *grid, uint32_t viewer, double x, double z)
{
	assert_true(rift_grid_set_viewer(grid, viewer, (double[]){x * CELL, 0, z * CELL}, NULL));
}

static void expect_swaps(RiftGridManager *grid, size_t rises, size_t falls)
{
	RiftGridSwap swaps[256];
	assert_int_equal(rift_grid_pending_swaps(grid), rises + falls);
	size_t count = rift_grid_take_swaps(grid, swaps, RIFT_COUNT(swaps)), risen = 0;
	for (size_t i = 0; i < count; i++)
		risen += swaps[i].show == RIFT_MAP_HIGH;
	assert_int_equal(risen, rises);
	assert_int_equal(count - risen, falls);
}

static void test_a_square_of_nine_moves_by_three_and_three(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 6, (RiftGridSettings){.radius = 1});
	stand(grid, 0, 2.5, 2.5);
	expect_swaps(grid, 9, 0);
	stand(grid, 0, 2.9, 2.1);
	expect_swaps(grid, 0, 0);
	stand(grid, 0, 3.5, 2.5);
	expect_swaps(grid, 3, 3);
	stand(grid, 0, 0.5, 0.5);
	expect_swaps(grid, 4, 9);
	rift_grid_remove_viewer(grid, 0);
	expect_swaps(grid, 0, 4);
	finish(&test, grid);
}

static void test_no_offset_wraps_into_another_row(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 5, (RiftGridSettings){.radius = 1});
	stand(grid, 0, 4.5, 2.5);
	expect_swaps(grid, 6, 0);
	for (uint32_t cell = 0; cell < 25; cell++)
		assert_int_equal(rift_grid_shown_layer(grid, cell) == RIFT_MAP_HIGH, cell % 5 >= 3 && cell >= 5 && cell < 20);
	stand(grid, 0, 5.5, 2.5);
	expect_swaps(grid, 0, 3);
	stand(grid, 0, -1e300, 1e300);
	expect_swaps(grid, 0, 3);
	finish(&test, grid);
}

static void test_radius_and_shape_change_at_any_time(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 7, (RiftGridSettings){0});
	stand(grid, 0, 3.5, 3.5);
	expect_swaps(grid, 1, 0);
	assert_true(rift_grid_configure(grid, &(RiftGridSettings){.radius = 2}, NULL));
	expect_swaps(grid, 24, 0);
	assert_true(rift_grid_configure(grid, &(RiftGridSettings){.radius = 2, .shape = RIFT_GRID_ROUND}, NULL));
	expect_swaps(grid, 0, 12);
	RiftError error;
	assert_false(rift_grid_configure(grid, &(RiftGridSettings){.radius = RIFT_GRID_MAX_RADIUS + 1}, &error));
	assert_int_equal(error.kind, RIFT_ERROR_OVER_LIMIT);
	assert_false(rift_grid_set_viewer(grid, 0, (double[]){NAN, 0, 0}, &error));
	expect_swaps(grid, 0, 0);
	finish(&test, grid);
}

static void test_pacing_on_a_cell_line_swaps_nothing(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 6, (RiftGridSettings){.radius = 1, .hysteresis = 4});
	stand(grid, 0, 2.99, 2.5);
	expect_swaps(grid, 9, 0);
	stand(grid, 0, 3 + 3.9 / CELL, 2.5);
	expect_swaps(grid, 0, 0);
	stand(grid, 0, 3 + 4.1 / CELL, 2.5);
	expect_swaps(grid, 3, 3);
	stand(grid, 0, 3 - 3.9 / CELL, 2.5);
	expect_swaps(grid, 0, 0);
	finish(&test, grid);
}

static void test_after_a_teleport_the_nearest_cells_rise_first(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 10, (RiftGridSettings){.radius = 1});
	stand(grid, 0, 1.5, 1.5);
	expect_swaps(grid, 9, 0);
	stand(grid, 0, 7.5, 7.5);
	const uint32_t order[] = {77, 67, 76, 78, 87, 66, 68, 86, 88};
	for (size_t i = 0; i < RIFT_COUNT(order); i++)
	{
		RiftGridSwap swaps[2];
		assert_int_equal(rift_grid_take_swaps(grid, swaps, 2), 2);
		assert_true(swaps[0].cell == order[i] && swaps[0].show == RIFT_MAP_HIGH && swaps[1].show == RIFT_MAP_LOW);
	}
	finish(&test, grid);
}

static void test_a_small_budget_leaves_no_trail(void **state)
{
	TestMap test = {.task = *state};
	RiftGridManager *grid = open_full_grid(&test, 30, (RiftGridSettings){.radius = 1});
	int high = 0;
	for (int step = 1; step < 29; step++)
	{
		RiftGridSwap swap;
		stand(grid, 0, step + 0.5, step + 0.5);
		for (int i = 0; i < 2 && rift_grid_take_swaps(grid, &swap, 1); i++)
			high += swap.show == RIFT_MAP_HIGH ? 1 : -1;
		assert_in_range(high, 1, 10);
	}
	finish(&test, grid);
}

static void test_a_huge_sparse_grid_holds_only_its_cells(void **state)
{
	TestMap test = {.task = *state};
	add_cell(&test, 0, 0);
	add_cell(&test, 30000, 30000);
	RiftGridManager *grid = rift_grid_create(open_test_map(&test), &(RiftGridSettings){.radius = 4096}, NULL);
	assert_int_equal(rift_map_info(test.map)->columns, 30001);
	assert_int_equal(rift_map_info(test.map)->cell_count, 2);
	stand(grid, 0, 4096.5, 4096.5);
	expect_swaps(grid, 1, 0);
	stand(grid, 0, 29000, 29000);
	expect_swaps(grid, 1, 1);
	assert_int_equal(rift_map_cell_at(test.map, (double[]){30000.5 * CELL, 0, 30000.5 * CELL}), 1);
	assert_int_equal(rift_map_cell_at(test.map, (double[]){CELL, 0, 0}), RIFT_MAP_NONE);
	finish(&test, grid);
}

static void test_a_map_with_no_grid_has_no_manager(void **state)
{
	TestMap test = {.task = *state};
	add_box(&test, "terrain NoBake", (RiftVec3){0, 0, 0}, (RiftVec3){99, 1, 99});
	RiftError error;
	assert_null(rift_grid_create(open_test_map(&test), NULL, &error));
	assert_int_equal(error.kind, RIFT_ERROR_NO_GRID);
	assert_false(rift_map_info(test.map)->has_grid);
	assert_int_equal(rift_map_info(test.map)->node_count, 1);
	close_test_map(&test);
}

/* What the manager should come to, worked out the slow way. */
typedef struct Model
{
	RiftGridSettings settings;
	struct
	{
		bool exists;
		double place[2], cell[2];
	} viewers[4];
	bool is_high[400];
} Model;

static void settle_viewers(Model *model)
{
	double slack = fmin(model->settings.hysteresis / CELL, 0.5);
	for (size_t i = 0; i < 2 * RIFT_COUNT(model->viewers); i++)
	{
		double place = model->viewers[i / 2].place[i % 2], *cell = &model->viewers[i / 2].cell[i % 2];
		*cell = fabs(place - *cell - 0.5) <= 0.5 + slack ? *cell : floor(place);
	}
}

static bool is_wanted(const Model *model, const RiftMap *map, uint32_t number)
{
	RiftMapCell cell;
	assert_true(rift_map_cell(map, number, &cell));
	bool is_near = false;
	for (size_t i = 0; i < RIFT_COUNT(model->viewers); i++)
	{
		double dx = floor(cell.origin[0] / CELL) - model->viewers[i].cell[0];
		double dz = floor(cell.origin[2] / CELL) - model->viewers[i].cell[1];
		double squared = model->settings.shape == RIFT_GRID_ROUND ? dx * dx + dz * dz : fmax(dx * dx, dz * dz);
		is_near |= model->viewers[i].exists && squared <= model->settings.radius * model->settings.radius;
	}
	return is_near;
}

static void change_something(Model *model, RiftGridManager *grid, uint64_t *seed)
{
	uint32_t id = next_random(seed) % RIFT_COUNT(model->viewers), choice = next_random(seed) % 20;
	double *place = model->viewers[id].place;
	if (choice == 0)
	{
		model->settings = (RiftGridSettings){next_random(seed) % 7, next_random(seed) % 2, 24 * next_fraction(seed)};
		assert_true(rift_grid_configure(grid, &model->settings, NULL));
	}
	else if (choice == 1)
	{
		rift_grid_remove_viewer(grid, id);
		model->viewers[id].exists = false;
	}
	else
	{
		for (int axis = 0; axis < 2; axis++)
		{
			place[axis] = choice == 2 ? 30 * next_fraction(seed) - 15 : place[axis] + 2 * next_fraction(seed) - 1;
			model->viewers[id].cell[axis] =
			    model->viewers[id].exists ? model->viewers[id].cell[axis] : floor(place[axis]);
		}
		stand(grid, id, place[0], place[1]);
		model->viewers[id].exists = true;
	}
	settle_viewers(model);
}

static void test_random_walks_agree_with_the_slow_way(void **state)
{
	TestMap test = {.task = *state};
	uint64_t seed = 11;
	for (int cell = 0; cell < 400; cell++)
		if (next_random(&seed) % 3)
			add_cell(&test, cell % 20 - 10, cell / 20 - 10);
	RiftGridManager *grid = rift_grid_create(open_test_map(&test), NULL, NULL);
	Model model = {0};
	for (int step = 0; step < 3000; step++)
	{
		change_something(&model, grid, &seed);
		RiftGridSwap swaps[12];
		size_t budget = next_random(&seed) % 13, count = rift_grid_take_swaps(grid, swaps, budget), wrong = 0;
		for (size_t i = 0; i < count; i++)
		{
			assert_int_equal(swaps[i].show == RIFT_MAP_HIGH, !model.is_high[swaps[i].cell]);
			assert_int_equal(swaps[i].show == RIFT_MAP_HIGH, is_wanted(&model, test.map, swaps[i].cell));
			model.is_high[swaps[i].cell] = swaps[i].show == RIFT_MAP_HIGH;
		}
		for (uint32_t cell = 0; cell < rift_map_info(test.map)->cell_count; cell++)
		{
			assert_int_equal(rift_grid_shown_layer(grid, cell), model.is_high[cell] ? RIFT_MAP_HIGH : RIFT_MAP_LOW);
			wrong += model.is_high[cell] != is_wanted(&model, test.map, cell);
		}
		assert_int_equal(rift_grid_pending_swaps(grid), wrong);
		assert_true(count == budget || (count < budget && wrong == 0));
	}
	finish(&test, grid);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(test_a_square_of_nine_moves_by_three_and_three),
	    TASK_TEST(test_no_offset_wraps_into_another_row),
	    TASK_TEST(test_radius_and_shape_change_at_any_time),
	    TASK_TEST(test_pacing_on_a_cell_line_swaps_nothing),
	    TASK_TEST(test_after_a_teleport_the_nearest_cells_rise_first),
	    TASK_TEST(test_a_small_budget_leaves_no_trail),
	    TASK_TEST(test_a_huge_sparse_grid_holds_only_its_cells),
	    TASK_TEST(test_a_map_with_no_grid_has_no_manager),
	    TASK_TEST(test_random_walks_agree_with_the_slow_way),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
