/* Times the runtime's calls on a bundle's first map, and prints each in microseconds for bench_map.py. */
#include "base/os.h"
#include "riftmod/runtime.h"

#include <stdio.h>
#include <stdlib.h>

#define QUERIES 100000

static RiftError error;

static void insist(bool holds)
{
	if (holds)
		return;
	fprintf(stderr, "%s\n", error.message);
	exit(1);
}

static void print_time(double start, size_t count)
{
	printf("%g ", (rift_os_seconds() - start) * 1e6 / (double)count);
}

/* Near the bottom of the middle of a cell. The cells are taken out of order. */
static void pick_place(const RiftMap *map, uint32_t number, double place[3])
{
	RiftMapCell cell;
	rift_map_cell(map, number * 7919 % rift_map_info(map)->cell_count, &cell);
	for (int axis = 0; axis < 3; axis++)
		place[axis] = cell.origin[axis] + (axis == 1 ? cell.min[1] + 2 : 0);
}

static void time_loading(const RiftMap *map)
{
	double start = rift_os_seconds();
	RiftMapCell cell;
	for (uint32_t number = 0; rift_map_cell(map, number, &cell); number++)
		for (uint32_t i = 0; i < cell.mesh_count[RIFT_MAP_HIGH]; i++)
		{
			RiftMapMesh *mesh = rift_map_load_mesh(map, number, RIFT_MAP_HIGH, i, &error);
			insist(mesh);
			rift_map_free_mesh(map, mesh);
		}
	print_time(start, rift_map_info(map)->cell_count);
}

/* Each move is to and fro across one cell line. */
static void time_moves(const RiftMap *map)
{
	RiftGridManager *grid = rift_grid_create(map, &(RiftGridSettings){.radius = 2}, &error);
	insist(grid);
	RiftMapCell middle;
	rift_map_cell(map, rift_map_info(map)->cell_count / 2, &middle);
	RiftGridSwap swaps[64];
	double start = rift_os_seconds();
	for (uint32_t i = 0; i < QUERIES; i++)
	{
		double place[3] = {middle.origin[0], 0, middle.origin[2] + i % 2 * rift_map_info(map)->cell_size};
		insist(rift_grid_set_viewer(grid, 0, place, &error));
		rift_grid_take_swaps(grid, swaps, 64);
	}
	print_time(start, QUERIES);
	rift_grid_destroy(grid);
}

static void time_rays(const RiftMap *map)
{
	RiftMapCaster *caster = rift_map_caster_create(map, &error);
	insist(caster);
	double start = rift_os_seconds();
	for (uint32_t i = 0; i < QUERIES; i++)
	{
		RiftMapRay ray = {.direction = {i % 17 - 8.5, 0.1, i % 13 - 6.5}, .max_distance = 200};
		RiftMapHit hit;
		pick_place(map, i, ray.origin);
		insist(rift_map_cast_ray(caster, &ray, &hit, &error));
	}
	print_time(start, QUERIES);
	rift_map_caster_destroy(caster);
}

static void time_culling(const RiftMap *map)
{
	double start = rift_os_seconds();
	for (uint32_t i = 0; i < QUERIES; i++)
	{
		RiftCullQuery query = {.camera = {10, 30, 20}};
		pick_place(map, i, query.player);
		for (int axis = 0; axis < 3; axis++)
			query.camera[axis] += query.player[axis];
		RiftCulledPart parts[64];
		size_t count;
		insist(rift_map_cull(map, &query, parts, 64, &count, &error));
	}
	print_time(start, QUERIES);
}

int main(int argc, char **argv)
{
	double start = rift_os_seconds();
	RiftMods *mods = rift_mods_open(argv[argc - 1], NULL, &error);
	const char *name = mods ? rift_map_name(mods, 0, &error) : NULL;
	RiftMap *map = name ? rift_map_open(mods, name, &error) : NULL;
	insist(map && rift_map_info(map)->cell_count > 0);
	print_time(start, 1);
	time_loading(map);
	time_moves(map);
	time_rays(map);
	time_culling(map);
	rift_map_close(map);
	rift_mods_close(mods);
	return 0;
}
