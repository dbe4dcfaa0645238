/* Ray casts and camera culling. */
#include "runtime/map/cylinder.h"
#include "support/maps.h"
#include "support/unit.h"

static double between(uint64_t *seed, double low, double high)
{
	return low + (high - low) * next_fraction(seed);
}

static RiftVec3 random_point(uint64_t *seed, double low, double high)
{
	double x = between(seed, low, high), y = between(seed, low, high);
	return (RiftVec3){x, y, between(seed, low, high)};
}

static RiftMapHit cast(const RiftMap *map, RiftMapRay ray)
{
	RiftMapCaster *caster = rift_map_caster_create(map, NULL);
	RiftMapHit hit;
	assert_true(rift_map_cast_ray(caster, &ray, &hit, NULL));
	rift_map_caster_destroy(caster);
	return hit;
}

static const char *name_of(const RiftMap *map, uint32_t cell, uint32_t number)
{
	RiftMapObject object;
	assert_true(rift_map_object(map, cell, number, &object, NULL));
	return object.name;
}

static void test_a_ray_meets_colliders_and_names_their_owner(void **state)
{
	TestMap test = {.task = *state};
	add_box(&test, "bush", (RiftVec3){5, 0, 0}, (RiftVec3){1, 1, 1});
	size_t hull = add_child(&test, "'name':'Collider','mesh':2");
	add_node(&test, "'name':'house','mesh':0,'translation':[100,0,0],'scale':[-4,4,4],'children':[%zu]", hull);
	const RiftMap *map = open_test_map(&test);
	RiftMapHit hit = cast(map, (RiftMapRay){.direction = {7, 0, 0}});
	assert_true(hit.exists && hit.normal[0] == -1);
	assert_float_equal(hit.distance, 98, 1e-3);
	assert_float_equal(hit.position[0], 98, 1e-3);
	assert_string_equal(name_of(map, hit.cell, hit.object), "house");
	assert_false(cast(map, (RiftMapRay){.direction = {7, 0, 0}, .max_distance = 97.9}).exists);
	assert_false(cast(map, (RiftMapRay){.direction = {-1, 0, 0}}).exists);
	hit = cast(map, (RiftMapRay){.origin = {100, 0, 0}, .direction = {0, 1, 0}});
	assert_true(hit.exists && hit.normal[1] == -1);
	assert_true(fabs(cast(map, (RiftMapRay){.origin = {1e8, 0, 0}, .direction = {-1, 0, 0}}).position[0] - 102) < 1e-3);

	RiftMapCaster *caster = rift_map_caster_create(map, NULL);
	RiftError error;
	assert_false(rift_map_cast_ray(caster, &(RiftMapRay){0}, &hit, &error));
	assert_int_equal(error.kind, RIFT_ERROR_BAD_ARGUMENT);
	rift_map_caster_destroy(caster);
	close_test_map(&test);
}

static void test_a_flattened_collider_still_stops_rays(void **state)
{
	TestMap test = {.task = *state};
	add_box(&test, "Collider", (RiftVec3){0, 2, 0}, (RiftVec3){10, 1e-12, 10});
	add_box(&test, "Collider", (RiftVec3){50, 2, 0}, (RiftVec3){10, 1e-12, 10});
	RiftMapHit hit = cast(open_test_map(&test), (RiftMapRay){.origin = {51, 9, 1}, .direction = {0, -1, 0}});
	assert_true(hit.exists);
	assert_float_equal(hit.distance, 7, 1e-3);
	close_test_map(&test);
}

/* Where a ray first crosses a box's surface, or infinity. */
static double crossing(RiftBounds box, RiftVec3 origin, RiftVec3 direction)
{
	double in = -HUGE_VAL, out = HUGE_VAL;
	for (int axis = 0; axis < 3; axis++)
	{
		double a = rift_vec3_axis(rift_vec3_sub(box.min, origin), axis) / rift_vec3_axis(direction, axis);
		double b = rift_vec3_axis(rift_vec3_sub(box.max, origin), axis) / rift_vec3_axis(direction, axis);
		in = fmax(in, fmin(a, b));
		out = fmin(out, fmax(a, b));
	}
	return in > out || out < 0 ? HUGE_VAL : in >= 0 ? in : out;
}

/* Some of the boxes reach across many cells. */
static void test_rays_agree_with_trying_every_box(void **state)
{
	TestMap test = {.task = *state, .options.cell_size = 16};
	uint64_t seed = 5;
	RiftBounds boxes[400];
	for (size_t i = 0; i < RIFT_COUNT(boxes); i++)
	{
		RiftVec3 centre = random_point(&seed, -100, 100), half = random_point(&seed, 0.5, i % 50 ? 6 : 50);
		boxes[i] = (RiftBounds){rift_vec3_sub(centre, half), rift_vec3_add(centre, half)};
		add_box(&test, "Collider", centre, rift_vec3_scale(half, 2));
	}
	RiftMapCaster *caster = rift_map_caster_create(open_test_map(&test), NULL);
	int hits = 0;
	for (int i = 0; i < 2000; i++)
	{
		RiftVec3 from = random_point(&seed, -130, 130), along = rift_vec3_normalize(random_point(&seed, -1, 1));
		double nearest = HUGE_VAL;
		for (size_t box = 0; box < RIFT_COUNT(boxes); box++)
			nearest = fmin(nearest, crossing(boxes[box], from, along));
		RiftMapHit hit;
		RiftMapRay ray = {{from.x, from.y, from.z}, {along.x, along.y, along.z}, 150};
		assert_true(rift_map_cast_ray(caster, &ray, &hit, NULL));
		assert_int_equal(hit.exists, nearest <= 150);
		assert_true(!hit.exists || fabs(hit.distance - nearest) < 1e-3);
		hits += hit.exists;
	}
	assert_in_range(hits, 400, 1600);
	rift_map_caster_destroy(caster);
	close_test_map(&test);
}

/* The names of the props in the way, joined by spaces. */
static RiftStr culled(TestMap *test, RiftCullQuery query)
{
	RiftCulledPart parts[16];
	size_t count;
	assert_true(rift_map_cull(test->map, &query, parts, RIFT_COUNT(parts), &count, NULL));
	RiftBuffer names = {.arena = &test->task->arena};
	for (size_t i = 0; i < count; i++)
		rift_append_format(&names, "%s%s", i ? " " : "", name_of(test->map, parts[i].cell, parts[i].object));
	return rift_buffer_text(&names);
}

static void open_yard(TestMap *test)
{
	add_box(test, "crate", (RiftVec3){5, 1.5, 6}, (RiftVec3){3, 3, 3});
	add_box(test, "wall", (RiftVec3){5, 6, 10}, (RiftVec3){8, 12, 1});
	add_box(test, "behind", (RiftVec3){5, 6, 1.4}, (RiftVec3){8, 12, 1});
	add_box(test, "aside", (RiftVec3){35, 6, 10}, (RiftVec3){8, 12, 1});
	size_t rock = add_child(test, "'name':'rock','mesh':0,'translation':[65,6,10],'scale':[8,12,1]");
	add_node(test, "'extras':{'kind':'Soft Rock'},'children':[%zu]", rock);
	for (int i = 0; i < 8; i++)
		add_box(test, "far", (RiftVec3){500, 0, i}, (RiftVec3){1, 1, 1});
	open_test_map(test);
}

static void test_only_what_is_tall_and_in_front_is_culled(void **state)
{
	TestMap test = {.task = *state};
	open_yard(&test);
	assert_str(culled(&test, (RiftCullQuery){.camera = {5, 30, 22}, .player = {5, 0, 2}}), "wall");
	assert_str(culled(&test, (RiftCullQuery){.camera = {5, 30, 3}, .player = {5, 0, 2}}), "");
	assert_str(culled(&test, (RiftCullQuery){.camera = {5, 33, 22}, .player = {5, 3, 2}}), "");
	RiftCullQuery query = {.camera = {5, 30, 22}, .player = {5, 0, 2}};
	query.rules[RIFT_PROP_WORLD].height = -1;
	assert_str(culled(&test, query), "crate wall");
	query.rules[RIFT_PROP_WORLD].is_off = true;
	assert_str(culled(&test, query), "");
	close_test_map(&test);
}

static void test_the_cursor_is_a_second_target_and_kinds_have_their_own_rules(void **state)
{
	TestMap test = {.task = *state};
	open_yard(&test);
	RiftCullQuery query = {.camera = {20, 30, 22}, .player = {0, 0, 2}, .has_cursor = true, .cursor = {42, 0, 2}};
	assert_str(culled(&test, query), "wall aside");
	query.cursor[0] = 0.5;
	assert_str(culled(&test, query), "wall");
	query = (RiftCullQuery){.camera = {65, 30, 22}, .player = {65, 0, 2}, .rules[RIFT_PROP_WORLD].is_off = true};
	assert_str(culled(&test, query), "rock");
	query.rules[RIFT_PROP_SOFT_ROCK].height = 13;
	assert_str(culled(&test, query), "");
	close_test_map(&test);
}

static void test_a_culled_part_is_an_index_range_or_an_instance(void **state)
{
	TestMap test = {.task = *state};
	open_yard(&test);
	RiftCullQuery query = {.camera = {5, 30, 22}, .player = {5, 0, 2}};
	RiftCulledPart part;
	size_t count;
	assert_true(rift_map_cull(test.map, &query, NULL, 0, &count, NULL) && count == 1);
	assert_true(rift_map_cull(test.map, &query, &part, 1, &count, NULL));
	RiftMapMesh *mesh = rift_map_load_mesh(test.map, part.cell, RIFT_MAP_HIGH, part.mesh, NULL);
	RiftMapCell cell;
	assert_true(rift_map_cell(test.map, part.cell, &cell) && mesh->index_count == 108 && part.index_count == 36);
	for (uint32_t i = part.first_index; i < part.first_index + part.index_count; i++)
		assert_true(fabs(mesh->vertices[mesh->indices[i] * mesh->stride / 4 + 2] + cell.origin[2] - 10) == 0.5);
	rift_map_free_mesh(test.map, mesh);

	test.is_instanced = true;
	assert_true(rift_map_cull(open_test_map(&test), &query, &part, 1, &count, NULL) && part.mesh == RIFT_MAP_NONE);
	RiftMapInstance instance;
	assert_true(rift_map_instance(test.map, part.cell, RIFT_MAP_HIGH, part.instance, &instance, NULL));
	assert_true(instance.object == part.object && instance.matrix[14] + cell.origin[2] == 10);
	close_test_map(&test);
}

static bool holds(const RiftCutCylinder *cylinder, RiftVec3 point, double slack)
{
	const RiftMapLine *axis = &cylinder->axis;
	RiftVec3 offset = rift_vec3_sub(point, axis->origin), end = rift_vec3_scale(axis->direction, axis->length);
	RiftVec3 level = rift_vec3_normalize((RiftVec3){end.x, 0, end.z});
	double along = rift_vec3_dot(offset, axis->direction);
	return along >= -slack && along <= axis->length + slack && point.y >= cylinder->floor - slack &&
	       rift_vec3_dot(rift_vec3_sub(offset, end), level) <= slack &&
	       rift_vec3_length(rift_vec3_cross(offset, axis->direction)) <= axis->margin + slack;
}

static void test_the_cylinder_agrees_with_points_spread_through_the_box(void **state)
{
	(void)state;
	uint64_t seed = 3;
	int touched = 0;
	for (int i = 0; i < 1500; i++)
	{
		RiftCutCylinder cylinder = {.floor = between(&seed, -12, 2)};
		cylinder.axis.origin = random_point(&seed, -6, 6);
		cylinder.axis.direction = rift_vec3_normalize(random_point(&seed, -1, 1));
		cylinder.axis.length = between(&seed, 1, 12);
		cylinder.axis.margin = between(&seed, 0.5, 5);
		RiftVec3 min = random_point(&seed, -6, 1), step = random_point(&seed, 0.02, 0.7);
		bool is_surely_in = false, may_be_in = false;
		for (int x = 0; x <= 10; x++)
			for (int y = 0; y <= 10; y++)
				for (int z = 0; z <= 10; z++)
				{
					RiftVec3 point = rift_vec3_add(min, (RiftVec3){x * step.x, y * step.y, z * step.z});
					is_surely_in |= holds(&cylinder, point, 0);
					may_be_in |= holds(&cylinder, point, rift_vec3_length(step) / 2);
				}
		bool touches =
		    rift_cylinder_touches(&cylinder, (RiftBounds){min, rift_vec3_add(min, rift_vec3_scale(step, 10))});
		assert_true(touches ? may_be_in : !is_surely_in);
		touched += touches;
	}
	assert_in_range(touched, 200, 1300);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(test_a_ray_meets_colliders_and_names_their_owner),
	    TASK_TEST(test_a_flattened_collider_still_stops_rays),
	    TASK_TEST(test_rays_agree_with_trying_every_box),
	    TASK_TEST(test_only_what_is_tall_and_in_front_is_culled),
	    TASK_TEST(test_the_cursor_is_a_second_target_and_kinds_have_their_own_rules),
	    TASK_TEST(test_a_culled_part_is_an_index_range_or_an_instance),
	    cmocka_unit_test(test_the_cylinder_agrees_with_points_spread_through_the_box),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
