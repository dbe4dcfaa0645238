#include "bake/audit/audit.h"
#include "bake/low/low.h"
#include "support/unit.h"

#define MOST_MESHES 8
#define MOST_VERTICES 60000

/* A bake of one cell, put together by hand. */
typedef struct Map
{
	RiftTask *task;
	RiftScene scene;
	RiftBake bake;
	RiftBakeRays rays;
	/* The triangles of the next mesh, which share no vertices, as in flat-shaded art. */
	RiftPrimitive draft;
	float paint[4];
} Map;

static void start_draft(Map *map)
{
	RiftArena *arena = &map->task->arena;
	map->draft = (RiftPrimitive){.material = RIFT_NO_INDEX, .indices = RIFT_NEW_RAW(arena, uint32_t, MOST_VERTICES)};
	map->draft.attributes[RIFT_POSITION] = RIFT_NEW_RAW(arena, float, 3 * MOST_VERTICES);
	map->draft.attributes[RIFT_COLOUR] = RIFT_NEW_RAW(arena, float, 4 * MOST_VERTICES);
}

static Map *new_map(void **state)
{
	RiftTask *task = *state;
	Map *map = RIFT_NEW(&task->arena, Map, 1);
	map->task = task;
	map->bake = (RiftBake){.scene = &map->scene, .meshes = RIFT_NEW(&task->arena, RiftMesh, MOST_MESHES)};
	RIFT_PUSH(&task->arena, &map->bake.cells, (RiftBakeCell){.is_in_shard = true});
	start_draft(map);
	return map;
}

static void add_quad(Map *map, RiftVec3 a, RiftVec3 b, RiftVec3 c, RiftVec3 d)
{
	const RiftVec3 corners[] = {a, b, c, a, c, d};
	for (size_t i = 0; i < RIFT_COUNT(corners); i++)
	{
		size_t at = map->draft.vertex_count++;
		assert_true(at < MOST_VERTICES);
		rift_vec3_store(map->draft.attributes[RIFT_POSITION] + 3 * at, corners[i]);
		memcpy(map->draft.attributes[RIFT_COLOUR] + 4 * at, map->paint, sizeof map->paint);
		map->draft.indices[map->draft.index_count++] = (uint32_t)at;
	}
}

typedef RiftVec3 Patch(double u, double v, const void *context);

static void add_patch(Map *map, Patch *patch, int steps, const void *context)
{
	for (int i = 0; i < steps; i++)
		for (int k = 0; k < steps; k++)
		{
			double u = (double)i / steps, v = (double)k / steps, u1 = (i + 1.0) / steps, v1 = (k + 1.0) / steps;
			add_quad(map, patch(u, v, context), patch(u1, v, context), patch(u1, v1, context), patch(u, v1, context));
		}
}

static RiftVec3 flat_patch(double u, double v, const void *frame)
{
	return rift_matrix_point(frame, (RiftVec3){u, v, 0});
}

static void add_box(Map *map, RiftVec3 min, RiftVec3 size, int steps)
{
	const RiftVec3 edges[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
	for (int k = 0; k < 3; k++)
	{
		RiftVec3 u = edges[(k + 1) % 3], v = edges[(k + 2) % 3];
		add_patch(map, flat_patch, steps, &(RiftMatrix){.x = v, .y = u, .origin = min});
		add_patch(map, flat_patch, steps, &(RiftMatrix){.x = u, .y = v, .origin = rift_vec3_add(min, edges[k])});
	}
}

static uint32_t finish_mesh(Map *map)
{
	RiftArena *arena = &map->task->arena;
	map->bake.meshes[map->scene.meshes.count] = rift_prepare_mesh(RIFT_STR("mesh"), &map->draft, 1, arena, arena);
	start_draft(map);
	return (uint32_t)map->scene.meshes.count++;
}

static RiftObject *place(Map *map, uint32_t kind, RiftVec3 position, double scale)
{
	RiftMatrix matrix = rift_matrix_compose(position, (RiftQuat){.w = 1}, (RiftVec3){scale, scale, scale});
	RiftObject object = {.world = rift_alloc_copy(&map->task->arena, &matrix, 1, sizeof matrix),
	                     .mesh = &map->bake.meshes[kind],
	                     .bounds = rift_bounds_transform(map->bake.meshes[kind].bounds, &matrix),
	                     .kind = kind};
	RIFT_PUSH(&map->task->arena, &map->bake.objects, object);
	return &map->bake.objects.items[map->bake.objects.count - 1];
}

static const RiftObject *derive(Map *map)
{
	rift_derive_low_layer(&map->bake, map->task);
	rift_arena_adopt(&map->task->arena, &map->bake.arena);
	map->rays = rift_bake_rays(&map->bake, &map->task->arena, 1);
	return map->bake.objects.items;
}

/* The share of parallel rays from a patch that one layer stops and the other does not. */
static double share_through(const RiftLayerRays *stopping, const RiftLayerRays *other, RiftMatrix from, RiftVec3 step)
{
	uint64_t seed = 1;
	size_t stopped = 0, through = 0;
	for (int i = 0; i < 4000; i++)
	{
		double u = next_fraction(&seed);
		RiftRay ray = rift_segment(flat_patch(u, next_fraction(&seed), &from), step);
		if (!rift_ray_scene_cast(stopping->scene, &ray, NULL))
			continue;
		stopped++;
		through += !rift_ray_scene_cast(other->scene, &ray, NULL);
	}
	assert_true(stopped > 200);
	return (double)through / (double)stopped;
}

static const RiftMatrix FRONT = {.x = {4, 0, 0}, .y = {0, 2, 0}, .origin = {0, 0, 20}};
static const RiftVec3 BACKWARD = {0, 0, -40};

static double lost_from_the_front(const Map *map)
{
	return share_through(&map->rays.high, &map->rays.low, FRONT, BACKWARD);
}

static RiftVec3 brick_place(int index)
{
	int course = index / 20;
	return (RiftVec3){0.2 * (index % 20) + 0.1 * (course % 2), 0.1 * course, 0};
}

static void a_wall_of_brick_objects_stays_a_wall(void **state)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){0}, (RiftVec3){0.2, 0.1, 0.1}, 3);
	uint32_t brick = finish_mesh(map);
	for (int i = 0; i < 400; i++)
		place(map, brick, brick_place(i), 1);
	place(map, brick, (RiftVec3){10, 0, 0}, 1);
	const RiftObject *objects = derive(map);
	assert_true(lost_from_the_front(map) < 0.001);
	assert_int_equal(objects[0].low->triangle_count, 12);
	assert_null(objects[400].low);
}

static void a_wall_of_bricks_in_one_mesh_stays_a_wall(void **state)
{
	Map *map = new_map(state);
	for (int i = 0; i < 400; i++)
		add_box(map, brick_place(i), (RiftVec3){0.198, 0.098, 0.1}, 2);
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftObject *wall = derive(map);
	assert_true(lost_from_the_front(map) < 0.03);
	assert_true(wall->low->triangle_count <= wall->mesh->triangle_count / 4);
}

static void small_things_that_add_to_cover_or_pave_the_ground_stay(void **state)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){0}, (RiftVec3){0.3, 0.3, 0.3}, 1);
	uint32_t block = finish_mesh(map);
	place(map, block, (RiftVec3){0}, 3);
	place(map, block, (RiftVec3){0.3, 0.9, 0.3}, 1);
	for (int x = 0; x < 10; x++)
		for (int z = 0; z < 10; z++)
			place(map, block, (RiftVec3){20 + 0.3 * x, 0, 0.3 * z}, 1);
	const RiftObject *objects = derive(map);
	for (size_t i = 0; i < map->bake.objects.count; i++)
		assert_non_null(objects[i].low);
}

static RiftVec3 ball_patch(double u, double v, const void *context)
{
	(void)context;
	double around = 6.283185307179586 * u, up = 3.141592653589793 * (v - 0.5);
	return (RiftVec3){sin(around) * cos(up), sin(up), cos(around) * cos(up)};
}

static void error_is_in_metres_at_the_placed_scale(void **state)
{
	Map *map = new_map(state);
	add_patch(map, ball_patch, 48, NULL);
	uint32_t ball = finish_mesh(map);
	place(map, ball, (RiftVec3){50, 0, 0}, 0.02);
	place(map, ball, (RiftVec3){40, 0, 0}, 0.5);
	place(map, ball, (RiftVec3){-2, 1, 0}, 4);
	const RiftObject *objects = derive(map);
	assert_null(objects[0].low);
	assert_true(objects[1].low->triangle_count < objects[2].low->triangle_count);
	assert_true(objects[2].low->triangle_count < objects[2].mesh->triangle_count / 4);
	assert_true(lost_from_the_front(map) < 0.01);
	assert_true(share_through(&map->rays.low, &map->rays.high, FRONT, BACKWARD) < 0.1);
}

/* From the front, in the two metres above a height. */
static double lost_above(const Map *map, double height)
{
	RiftMatrix strip = {.x = {8, 0, 0}, .y = {0, 2, 0}, .origin = {-4, height, 20}};
	return share_through(&map->rays.high, &map->rays.low, strip, BACKWARD);
}

static RiftVec3 rock_patch(double u, double v, const void *centre)
{
	RiftVec3 point = ball_patch(u, v, NULL);
	double radius = 3 + 0.4 * sin(3 * point.x + 2) * cos(4 * point.y) + 0.15 * sin(11 * point.z + 7 * point.x);
	return rift_vec3_add(*(const RiftVec3 *)centre, rift_vec3_scale(point, radius));
}

static void a_rock_sunk_to_its_origin_keeps_its_outline_above_ground(void **state)
{
	Map *map = new_map(state);
	add_patch(map, rock_patch, 16, &(RiftVec3){0});
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	derive(map);
	assert_true(lost_above(map, 0) < 0.0004);
}

static RiftVec3 merlon_patch(double u, double v, const void *centre)
{
	return rift_vec3_add(*(const RiftVec3 *)centre, rift_vec3_scale(ball_patch(u, v, NULL), 0.5));
}

static void a_mesh_with_triangles_to_spare_keeps_its_parapet(void **state)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){-4, 0, 0}, (RiftVec3){8, 8, 8}, 10);
	for (int i = 0; i < 6; i++)
		add_patch(map, merlon_patch, 16, &(RiftVec3){1.3 * i - 3.3, 8.3, 7});
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftObject *tower = derive(map);
	assert_true(lost_above(map, 8) < 0.01);
	assert_true(tower->low->triangle_count < tower->mesh->triangle_count / 4);
}

static uint64_t triangles_of_a_low_poly_rock(void **state, int light_neighbours, bool are_they_in_shard)
{
	Map *map = new_map(state);
	RIFT_PUSH(&map->task->arena, &map->bake.cells, (RiftBakeCell){.is_in_shard = are_they_in_shard});
	add_patch(map, rock_patch, 12, &(RiftVec3){0});
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	add_box(map, (RiftVec3){0}, (RiftVec3){2, 2, 2}, 6);
	uint32_t box = finish_mesh(map);
	for (int i = 0; i < light_neighbours; i++)
		place(map, box, (RiftVec3){40 + 4 * i, 0, 0}, 1)->cell = 1;
	return derive(map)->low->triangle_count;
}

static void only_a_heavy_layer_pays_more_for_fewer_triangles_and_every_shard_agrees(void **state)
{
	uint64_t among_boxes = triangles_of_a_low_poly_rock(state, 8, true);
	assert_true(triangles_of_a_low_poly_rock(state, 0, true) < among_boxes);
	assert_int_equal(triangles_of_a_low_poly_rock(state, 8, false), among_boxes);
}

static void a_fence_keeps_its_pickets_and_its_gaps(void **state)
{
	Map *map = new_map(state);
	for (int i = 0; i < 16; i++)
		add_box(map, (RiftVec3){0.25 * i, 0, 0}, (RiftVec3){0.1, 1.8, 0.02}, 4);
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	derive(map);
	assert_true(lost_from_the_front(map) < 0.03);
	assert_float_equal(share_through(&map->rays.low, &map->rays.high, FRONT, BACKWARD), 0, 0.25);
}

/* A tile of 16 m whose hills are as high as the context says. */
static RiftVec3 hills_patch(double u, double v, const void *height)
{
	return (RiftVec3){16 * v, *(const double *)height * sin(9 * u) * sin(6.283185307179586 * v), 16 * u};
}

static double height_at(const RiftLayerRays *layer, double x, double z)
{
	RiftRay ray = rift_segment((RiftVec3){x, 10, z}, (RiftVec3){0, -20, 0});
	RiftRayHit hit;
	assert_true(rift_ray_scene_cast(layer->scene, &ray, &hit));
	return 10 - 20 * hit.t;
}

static void tiles_of_one_grid_keep_their_own_hills_and_leave_no_holes(void **state)
{
	Map *map = new_map(state);
	const double heights[] = {0, 0.5, 2};
	for (int i = 0; i < 3; i++)
	{
		add_patch(map, hills_patch, 40, &heights[i]);
		place(map, finish_mesh(map), (RiftVec3){16 * i, 0, 0}, 1);
	}
	const RiftObject *tiles = derive(map);
	assert_true(tiles[0].low->triangle_count <= 8);
	assert_true(tiles[2].low->triangle_count < tiles[2].mesh->triangle_count / 4);
	uint64_t seed = 1;
	for (int i = 0; i < 4000; i++)
	{
		double x = i % 2 ? 0.1 + 47.8 * next_fraction(&seed) : 31.99 + 0.02 * next_fraction(&seed);
		double z = 0.1 + 15.8 * next_fraction(&seed);
		assert_float_equal(height_at(&map->rays.low, x, z), height_at(&map->rays.high, x, z), 0.25);
	}
}

static void a_copy_with_its_transform_applied_shares_the_work(void **state)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){50, 0, 0}, (RiftVec3){3, 2, 1}, 6);
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	add_box(map, (RiftVec3){0.5, 0, 0}, (RiftVec3){3.3, 1.8, 1}, 6);
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftObject *boxes = derive(map);
	assert_ptr_equal(boxes[0].low->parts->indices, boxes[1].low->parts->indices);
	assert_true(lost_from_the_front(map) == 0);
	assert_true(share_through(&map->rays.low, &map->rays.high, FRONT, BACKWARD) < 0.02);
}

static void a_painted_stripe_keeps_its_place_and_colour(void **state)
{
	Map *map = new_map(state);
	for (int x = 0; x < 10; x++)
		for (int z = 0; z < 10; z++)
		{
			map->paint[0] = x == 4 ? 1.0f : 0.0f;
			add_patch(map, flat_patch, 1, &(RiftMatrix){.x = {0, 0, 1}, .y = {1, 0, 0}, .origin = {x, 0, z}});
		}
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftMesh *low = derive(map)->low;
	assert_true(low->triangle_count <= 12);
	for (int i = 0; i < 100; i++)
	{
		RiftRay ray = rift_segment((RiftVec3){0.05 + 0.1 * i, 1, 0.5 + 0.09 * i}, (RiftVec3){0, -2, 0});
		RiftRayHit hit;
		assert_true(rift_ray_scene_cast(map->rays.low.scene, &ray, &hit));
		for (size_t k = 0; k < 3; k++)
			assert_true(low->parts->attributes[RIFT_COLOUR][4 * low->parts->indices[3 * hit.triangle + k]] ==
			            (i / 10 == 4));
	}
}

/* The wall of a house, of 12 by 3 m, has holes that its panes plug from behind. */
static void add_wall_with_windows(Map *map)
{
	for (int x = 0; x < 12; x++)
		for (int y = 0; y < 3; y++)
		{
			bool is_window = y == 1 && x % 3 == 1;
			RiftMatrix wall = {.x = {1, 0, 0}, .y = {0, 1, 0}, .origin = {x, y, 0}};
			RiftMatrix pane = {.x = {1.4, 0, 0}, .y = {0, 1.4, 0}, .origin = {x - 0.2, y - 0.2, -0.1}};
			map->paint[0] = is_window ? 1.0f : 0.0f;
			add_patch(map, flat_patch, 2, is_window ? &pane : &wall);
		}
}

static void windows_in_holes_leave_no_gaps_and_still_show(void **state)
{
	Map *map = new_map(state);
	add_wall_with_windows(map);
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftMesh *low = derive(map)->low;
	assert_true(low->triangle_count <= 2 + 4 * 4);
	assert_true(lost_from_the_front(map) == 0);
	RiftRay ray = rift_segment((RiftVec3){4.5, 1.4, 5}, BACKWARD);
	RiftRayHit hit;
	assert_true(rift_ray_scene_cast(map->rays.low.scene, &ray, &hit));
	assert_true(low->parts->attributes[RIFT_COLOUR][4 * low->parts->indices[3 * hit.triangle]] == 1);
}

static void windows_still_show_in_a_texture_that_is_not_decoded(void **state)
{
	Map *map = new_map(state);
	RiftArena *arena = &map->task->arena;
	RiftSceneMaterial material = {.base_colour = {1, 1, 1, 1}, .base_texture.scale = {1, 1}};
	RIFT_PUSH(arena, &map->scene.materials, material);
	RIFT_PUSH(arena, &map->scene.images, (RiftSceneImage){.bytes = RIFT_STR("no picture")});
	add_wall_with_windows(map);
	float *uvs = map->draft.attributes[RIFT_TEXCOORD] = RIFT_NEW(arena, float, 2 * MOST_VERTICES);
	for (size_t i = 0; i < map->draft.vertex_count; i++)
		uvs[2 * i] = map->draft.attributes[RIFT_COLOUR][4 * i];
	map->draft.attributes[RIFT_COLOUR] = NULL;
	map->draft.material = 0;
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftPart *low = derive(map)->low->parts;
	for (int i = 0; i < 16; i++)
	{
		int window = i / 4;
		RiftRay ray = rift_segment((RiftVec3){3 * window + (i & 1 ? 1.1 : 1.9), i & 2 ? 1.1 : 1.9, 5}, BACKWARD);
		RiftRayHit hit;
		assert_true(rift_ray_scene_cast(map->rays.low.scene, &ray, &hit));
		assert_true(low->attributes[RIFT_TEXCOORD][2 * (size_t)low->indices[3 * hit.triangle]] == 1);
	}
}

static void panels_on_a_wall_stay_rectangles_at_eye_level(void **state)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){0}, (RiftVec3){10, 7, 8}, 2);
	map->paint[0] = 1;
	for (int i = 0; i < 4; i++)
		add_patch(map, flat_patch, 1, &(RiftMatrix){.x = {1, 0, 0}, .y = {0, 1.4, 0}, .origin = {1 + 2 * i, 1, 8.05}});
	place(map, finish_mesh(map), (RiftVec3){0}, 1);
	const RiftPart *low = derive(map)->low->parts;
	for (int i = 0; i < 16; i++)
	{
		int panel = i / 4;
		RiftRay ray = rift_segment((RiftVec3){2 * panel + (i & 1 ? 1.1 : 1.9), i & 2 ? 1.1 : 2.3, 20}, BACKWARD);
		RiftRayHit hit;
		assert_true(rift_ray_scene_cast(map->rays.low.scene, &ray, &hit));
		assert_true(low->attributes[RIFT_COLOUR][4 * low->indices[3 * hit.triangle]] == 1);
	}
}

/* Corners from a small lattice make faces that coincide, cross, have no area, or share an edge with many others. */
static void tangled_meshes_at_any_scale_give_a_sound_result(void **state)
{
	const double scales[] = {0, 1e-9, 0.05, 1, 7, 1e4, 1e12};
	uint64_t seed = 1;
	for (size_t round = 0; round < 70; round++)
	{
		Map *map = new_map(state);
		uint64_t side = 2 + round % 4;
		for (size_t quads = 8 + next_random(&seed) % 100; quads > 0; quads--)
		{
			RiftVec3 at[4];
			for (size_t k = 0; k < 4; k++)
			{
				at[k].x = (double)(next_random(&seed) % side);
				at[k].y = (double)(next_random(&seed) % side);
				at[k].z = round % 5 ? (double)(next_random(&seed) % side) : 0;
			}
			map->paint[0] = (float)(quads % 2);
			add_quad(map, at[0], at[1], at[2], at[3]);
		}
		place(map, finish_mesh(map), (RiftVec3){0}, scales[round % RIFT_COUNT(scales)]);
		const RiftObject *object = derive(map);
		assert_true(object->low || rift_bounds_size(object->bounds).y < 0.5);
		if (!object->low)
			continue;
		assert_in_range(object->low->triangle_count, 1, object->mesh->triangle_count);
		assert_true(rift_vec3_length(rift_bounds_size(object->low->bounds)) < 2 * (double)side + 2);
	}
}

static RiftAudit audit_wall_with_lod(void **state, RiftVec3 lod_size)
{
	Map *map = new_map(state);
	add_box(map, (RiftVec3){0}, (RiftVec3){6, 3, 0.4}, 2);
	uint32_t wall = finish_mesh(map);
	place(map, wall, (RiftVec3){0, 0, 200}, 1);
	place(map, wall, (RiftVec3){0}, 1)->has_authored_lod = true;
	add_box(map, (RiftVec3){0}, lod_size, 1);
	place(map, finish_mesh(map), (RiftVec3){0}, 1)->layer = RIFT_BAKE_LOW;
	derive(map);
	return rift_audit(&map->rays, &map->task->arena, 2);
}

static void the_audit_names_an_object_whose_lod_is_too_small(void **state)
{
	const RiftVec3 too_small[] = {{5.5, 3, 0.4}, {6, 1, 0.4}};
	for (size_t i = 0; i < RIFT_COUNT(too_small); i++)
	{
		RiftAudit audit = audit_wall_with_lod(state, too_small[i]);
		assert_int_equal(audit.exposures.count, 1);
		assert_int_equal(audit.exposures.items->object, 1);
		assert_true(audit.exposures.items->player.z * audit.exposures.items->observer.z < 0);
	}
	assert_int_equal(audit_wall_with_lod(state, (RiftVec3){6, 3, 0.4}).exposures.count, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(a_wall_of_brick_objects_stays_a_wall),
	    TASK_TEST(a_wall_of_bricks_in_one_mesh_stays_a_wall),
	    TASK_TEST(small_things_that_add_to_cover_or_pave_the_ground_stay),
	    TASK_TEST(error_is_in_metres_at_the_placed_scale),
	    TASK_TEST(a_rock_sunk_to_its_origin_keeps_its_outline_above_ground),
	    TASK_TEST(a_mesh_with_triangles_to_spare_keeps_its_parapet),
	    TASK_TEST(only_a_heavy_layer_pays_more_for_fewer_triangles_and_every_shard_agrees),
	    TASK_TEST(a_fence_keeps_its_pickets_and_its_gaps),
	    TASK_TEST(tiles_of_one_grid_keep_their_own_hills_and_leave_no_holes),
	    TASK_TEST(a_copy_with_its_transform_applied_shares_the_work),
	    TASK_TEST(a_painted_stripe_keeps_its_place_and_colour),
	    TASK_TEST(windows_in_holes_leave_no_gaps_and_still_show),
	    TASK_TEST(windows_still_show_in_a_texture_that_is_not_decoded),
	    TASK_TEST(panels_on_a_wall_stay_rectangles_at_eye_level),
	    TASK_TEST(tangled_meshes_at_any_scale_give_a_sound_result),
	    TASK_TEST(the_audit_names_an_object_whose_lod_is_too_small),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
