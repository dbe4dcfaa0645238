/* The shortest client: it loads mods, lists their items, and walks across each map, printing the cells that swap. */
#include <riftmod/runtime.h>

#include <stdio.h>
#include <string.h>

#define STEPS_PER_CELL 8
#define MAX_STEPS 100000
#define SWAPS_PER_CALL 64

static bool list_items(const RiftMods *mods, RiftError *error)
{
	for (RiftData item = {0}; rift_definition_next(mods, &item, error);)
	{
		const char *name = rift_data_text(rift_data_get(item, "name"), "");
		if (strcmp(rift_data_name(item), "Item") == 0)
			printf("item %-24s %s\n", rift_definition_id(item), rift_text_find(mods, name, "en"));
	}
	return error->kind == RIFT_OK;
}

/* A game would upload each mesh here. */
static bool load_layer(const RiftMap *map, RiftGridSwap swap, RiftError *error)
{
	RiftMapCell cell;
	rift_map_cell(map, swap.cell, &cell);
	unsigned long triangles = 0;
	for (uint32_t i = 0; i < cell.mesh_count[swap.show]; i++)
	{
		RiftMapMesh *mesh = rift_map_load_mesh(map, swap.cell, swap.show, i, error);
		if (!mesh)
			return false;
		triangles += mesh->index_count / 3;
		rift_map_free_mesh(map, mesh);
	}
	printf("  cell %u,%u shows %s: %u meshes, %lu triangles, %u instances\n", cell.column, cell.row,
	       swap.show == RIFT_MAP_HIGH ? "high" : "low", cell.mesh_count[swap.show], triangles,
	       cell.instance_count[swap.show]);
	return true;
}

static bool step_to(const RiftMap *map, RiftGridManager *grid, const double position[3], RiftError *error)
{
	if (!rift_grid_set_viewer(grid, 0, position, error))
		return false;
	if (rift_grid_pending_swaps(grid) > 0)
		printf("at x %.0f, z %.0f\n", position[0], position[2]);
	RiftGridSwap swaps[SWAPS_PER_CALL];
	for (size_t count; (count = rift_grid_take_swaps(grid, swaps, SWAPS_PER_CALL)) > 0;)
		for (size_t i = 0; i < count; i++)
			if (!load_layer(map, swaps[i], error))
				return false;
	return true;
}

/* From west to east, along the middle row. */
static bool walk_across(const RiftMap *map, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(map);
	RiftGridManager *grid = rift_grid_create(map, &(RiftGridSettings){.radius = 1}, error);
	if (!grid && error->kind == RIFT_ERROR_NO_GRID)
		return puts(error->message) >= 0;
	printf("map %s: %u by %u cells of %g m\n", info->name, info->columns, info->rows, info->cell_size);
	uint32_t row = info->rows / 2;
	double position[3] = {info->origin[0], 0, info->origin[1] + (row + 0.5) * info->cell_size};
	bool is_fine = grid != NULL;
	for (uint32_t step = 0; is_fine && step / STEPS_PER_CELL < info->columns && step < MAX_STEPS; step++)
	{
		is_fine = step_to(map, grid, position, error);
		position[0] += info->cell_size / STEPS_PER_CELL;
	}
	rift_grid_destroy(grid);
	return is_fine;
}

static bool walk_maps(const RiftMods *mods, RiftError *error)
{
	const char *name;
	for (uint32_t number = 0; (name = rift_map_name(mods, number, error)); number++)
	{
		RiftMap *map = rift_map_open(mods, name, error);
		bool has_walked = map && walk_across(map, error);
		rift_map_close(map);
		if (!has_walked)
			return false;
	}
	return error->kind == RIFT_OK;
}

int main(int argc, char **argv)
{
	if (argc != 2)
	{
		fputs("usage: walk BUNDLE-OR-FOLDER\n", stderr);
		return 2;
	}
	RiftError error;
	RiftMods *mods = rift_mods_open(argv[1], NULL, &error);
	bool is_fine = mods && list_items(mods, &error) && walk_maps(mods, &error);
	rift_mods_close(mods);
	if (!is_fine)
		fprintf(stderr, "walk: %s\n", error.message);
	return is_fine ? 0 : 1;
}
