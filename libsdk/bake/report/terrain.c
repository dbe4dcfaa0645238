#include "bake/report/terrain.h"

#include "bake/names.h"
#include "scene/rock.h"
#include "tiles/tile_map.h"

#include <inttypes.h>

#define MOST_TILES_MARKED 4096
#define MOST_BLOCKS_MARKED 2000
#define MOST_BLOCKS_LISTED 50
/* Pixels that a tile needs for its name to be written on it. */
#define LEAST_LABELLED_WIDTH 56

static uint32_t drawn_count(const RiftTileMap *map)
{
	uint32_t count = 0;
	for (uint32_t cell = 0; cell < rift_tile_cell_count(map); cell++)
		count += map->cells[cell].tile == RIFT_TILE_NONE;
	return count;
}

static void append_origin(const RiftTileMap *map, RiftBuffer *out)
{
	uint32_t drawn = drawn_count(map);
	rift_append_format(out, "%u by %u of %g m, ", map->columns, map->rows, map->tile_size);
	if (drawn)
		rift_append_format(out, "%s drawn from seed %" PRId64, rift_count_text(drawn).text, (int64_t)map->seed);
	else
		rift_append(out, "laid by hand");
}

static void append_rock_totals(const RiftSceneRock *rock, RiftBuffer *out)
{
	rift_append_counted(out, rock->solid_count, "cell");
	rift_append(out, " in ");
	rift_append_counted(out, rock->blocks.count, "block");
	rift_append(out, ", with ");
	rift_append_counted(out, rock->shell_count, "boulder");
	rift_append(out, " at first");
}

void rift_terrain_text(const RiftScene *scene, RiftBuffer *out)
{
	if (scene->tiles)
	{
		rift_append(out, "  tiles: ");
		append_origin(scene->tiles, out);
		rift_append_char(out, '\n');
	}
	if (scene->rock)
	{
		rift_append(out, "  rock: ");
		append_rock_totals(scene->rock, out);
		rift_append_char(out, '\n');
	}
}

/* As a row has it, so that a layout which was drawn can be pasted into a map. */
static RiftStr cell_text(const RiftTileMap *map, uint32_t cell, RiftArena *arena)
{
	const RiftLaidTile *laid = &map->laid[cell];
	return laid->tile == RIFT_TILE_GAP
	           ? RIFT_STR("-")
	           : rift_format(arena, "%s:%d", map->tiles.items[laid->tile].name.data, 90 * laid->turn);
}

static RiftStr row_text(const RiftTileMap *map, uint32_t row, RiftArena *arena)
{
	RiftBuffer text = {.arena = arena};
	for (uint32_t column = 0; column < map->columns; column++)
	{
		rift_append(&text, column ? " " : "");
		rift_append_str(&text, cell_text(map, row * map->columns + column, arena));
	}
	return rift_buffer_text(&text);
}

static void append_layout_json(const RiftTileMap *map, RiftBuffer *out)
{
	RiftArena scratch = {0};
	rift_append_format(out, ",\"tiles\":{\"columns\":%u,\"rows\":%u,\"drawn\":%u,\"layout\":[", map->columns, map->rows,
	                   drawn_count(map));
	for (uint32_t row = 0; row < map->rows; row++, rift_arena_reset(&scratch))
		rift_append_json_after(out, row ? "," : "", row_text(map, row, &scratch));
	rift_append(out, "]}");
	rift_arena_free(&scratch);
}

void rift_terrain_json(const RiftScene *scene, RiftBuffer *out)
{
	if (scene->tiles)
		append_layout_json(scene->tiles, out);
	if (scene->rock)
		rift_append_format(out, ",\"rock\":{\"blocks\":%zu,\"cells\":%" PRIu64 ",\"shell\":%" PRIu64 "}",
		                   scene->rock->blocks.count, scene->rock->solid_count, scene->rock->shell_count);
}

/* ---- The report's tiles */

static void append_tile_mark(RiftPage *page, const RiftPictureCamera *camera, uint32_t cell)
{
	const RiftTileMap *map = page->bake->scene->tiles;
	const RiftLaidTile *laid = &map->laid[cell];
	RiftPixel centre = rift_page_pixel(camera, rift_tile_centre(map, cell));
	double half = map->tile_size / rift_vec3_length(camera->right) / 2;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
	{
		RiftVec3 way = rift_tile_turn((RiftVec3){0, 0, -half}, (RIFT_TURNS - side) % RIFT_TURNS);
		if (laid->exits >> side & 1)
			rift_append_format(&page->out, "<path class=\"way\" d=\"M%.1f %.1fl%.1f %.1f\"/>", centre.x + way.x / 2,
			                   centre.y + way.z / 2, way.x / 2, way.z / 2);
	}
	rift_append_format(
	    &page->out,
	    "<rect class=\"tile\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"><title>column %u, row %u: ",
	    centre.x - half, centre.y - half, 2 * half, 2 * half, cell % map->columns + 1, cell / map->columns + 1);
	rift_append_markup_text(&page->out, cell_text(map, cell, page->arena));
	rift_append(&page->out, "</title></rect>\n");
	if (2 * half < LEAST_LABELLED_WIDTH)
		return;
	rift_append_format(&page->out, "<text class=\"label\" x=\"%.0f\" y=\"%.0f\">", centre.x, centre.y);
	rift_append_markup_text(&page->out, map->tiles.items[laid->tile].name);
	rift_append(&page->out, "</text>\n");
}

static void append_goal_marks(RiftPage *page, const RiftPictureCamera *camera, const RiftTileGoals *goals,
                              uint32_t cell)
{
	const RiftTileMap *map = page->bake->scene->tiles;
	for (size_t i = 0; i < goals->count; i++)
	{
		const RiftTileGoal *goal = &goals->items[i];
		RiftVec3 offset =
		    cell == RIFT_TILE_NONE ? goal->position : rift_tile_turn(goal->position, map->laid[cell].turn);
		RiftPixel at = rift_page_pixel(
		    camera, rift_vec3_add(rift_tile_centre(map, cell == RIFT_TILE_NONE ? goal->cell : cell), offset));
		rift_append_format(&page->out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"7\"><title>", at.x, at.y);
		rift_append_markup_text(&page->out, goal->name);
		rift_append(&page->out, "</title></circle>\n");
	}
}

static void append_tile_counts(RiftPage *page, const RiftTileMap *map)
{
	uint32_t *counts = RIFT_NEW(page->arena, uint32_t, map->tiles.count), cell_count = rift_tile_cell_count(map);
	for (uint32_t cell = 0; cell < cell_count; cell++)
		counts[map->laid[cell].tile]++;
	rift_append(&page->out, "<table class=\"numbers\"><tr><th>Tile<th>Placed<th>Share<th>Named points in each\n");
	for (size_t i = RIFT_TILE_GAP + 1; i < map->tiles.count; i++)
	{
		if (!counts[i] && map->tiles.items[i].is_borrowed)
			continue;
		rift_append(&page->out, "<tr><td>");
		rift_append_markup_text(&page->out, map->tiles.items[i].name);
		rift_append_format(&page->out, "<td>%s<td>%.1f%%<td>%zu\n", rift_count_text(counts[i]).text,
		                   100.0 * counts[i] / cell_count, map->tiles.items[i].goals.count);
	}
	rift_append(&page->out, "</table>\n");
}

static void append_tiles(RiftPage *page, const RiftTileMap *map)
{
	RiftVec3 size = {map->columns * map->tile_size, 0, map->rows * map->tile_size};
	RiftPictureCamera camera = rift_page_plan(page, (RiftBounds){map->origin, rift_vec3_add(map->origin, size)});
	uint32_t marked_count = rift_tile_cell_count(map) <= MOST_TILES_MARKED ? rift_tile_cell_count(map) : 0;
	rift_append(&page->out, "<h2>Tiles</h2>\n<p>");
	append_origin(map, &page->out);
	rift_append(&page->out, marked_count
	                            ? ". Yellow joins the tiles between which one can walk, and red marks the named "
	                              "points. Point at a tile for its place and turn."
	                            : ".");
	rift_append(&page->out, "</p>\n<div class=\"row\">\n");
	rift_page_open_picture(page, "The layout from above, with north at the top", &page->rays->high, &camera);
	for (uint32_t cell = 0; cell < marked_count; cell++)
		append_tile_mark(page, &camera, cell);
	for (uint32_t cell = 0; cell < marked_count; cell++)
		append_goal_marks(page, &camera, &map->tiles.items[map->laid[cell].tile].goals, cell);
	append_goal_marks(page, &camera, &map->goals, RIFT_TILE_NONE);
	rift_append(&page->out, "</svg></figure></div>\n");
	append_tile_counts(page, map);
}

/* ---- The report's rock */

static RiftBounds cells_of(const RiftSceneBlock *block)
{
	const uint32_t *cells = block->record.cells;
	return (RiftBounds){{0, 0, 0}, {cells[0], cells[1], cells[2]}};
}

static void append_block_mark(RiftPage *page, const RiftPictureCamera *camera, const RiftSceneBlock *block,
                              size_t index)
{
	RiftVec3 size = cells_of(block).max;
	const RiftVec3 corners[] = {{0, 0, 0}, {size.x, 0, 0}, {size.x, 0, size.z}, {0, 0, size.z}};
	rift_append(&page->out, "<polygon class=\"rock\" points=\"");
	for (size_t i = 0; i < RIFT_COUNT(corners); i++)
	{
		RiftPixel corner = rift_page_pixel(camera, rift_matrix_point(&block->record.matrix, corners[i]));
		rift_append_format(&page->out, "%.1f,%.1f ", corner.x, corner.y);
	}
	rift_append(&page->out, "\"/>\n");
	RiftPixel centre = rift_page_pixel(camera, rift_matrix_point(&block->record.matrix, rift_vec3_scale(size, 0.5)));
	if (index < MOST_BLOCKS_LISTED)
		rift_append_format(&page->out, "<text class=\"label\" x=\"%.0f\" y=\"%.0f\">%zu</text>\n", centre.x, centre.y,
		                   index + 1);
}

static void append_block_row(RiftPage *page, const RiftSceneBlock *block, size_t index)
{
	const uint32_t *cells = block->record.cells;
	RiftVec3 base = rift_matrix_point(&block->record.matrix, (RiftVec3){cells[0] / 2.0, 0, cells[2] / 2.0});
	rift_append_format(&page->out, "<tr><td>%zu ", index + 1);
	rift_append_markup_text(&page->out, block->name);
	rift_append_format(&page->out, "<td>%s<td>%u by %u by %u<td>%s<td>%s\n", rift_position_text(base, page->arena).data,
	                   cells[0], cells[1], cells[2], rift_count_text(block->shell_count).text,
	                   rift_count_text(block->solid_count - block->shell_count).text);
}

/* If the highest block has a roof, it looks from that block's middle. */
static RiftPictureCamera rock_plan(const RiftPage *page, const RiftSceneRock *rock)
{
	RiftBounds subject = RIFT_EMPTY_BOUNDS, highest = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < rock->blocks.count; i++)
	{
		const RiftSceneBlock *block = &rock->blocks.items[i];
		RiftBounds bounds = rift_bounds_transform(cells_of(block), &block->record.matrix);
		subject = rift_bounds_union(subject, bounds);
		highest = bounds.max.y > highest.max.y ? bounds : highest;
	}
	RiftPictureCamera camera = rift_page_plan(page, subject);
	RiftVec3 middle = rift_bounds_centre(highest);
	/* Boulders reach past their cells, but never by half the block's height. */
	if (rift_page_is_covered(page, &camera, (RiftVec3){middle.x, 2 * highest.max.y - middle.y, middle.z}))
		camera.centre.y = middle.y;
	return camera;
}

static void append_rock(RiftPage *page, const RiftSceneRock *rock)
{
	const RiftSceneBlock *blocks = rock->blocks.items;
	RiftPictureCamera camera = rock_plan(page, rock);
	rift_append(&page->out, "<h2>Rock</h2>\n<p>");
	append_rock_totals(rock, &page->out);
	rift_append(&page->out, ". None is merged, or counted in the cells' figures.</p>\n<div class=\"row\">\n");
	rift_page_open_picture(page, "The blocks from above, with any roof cut away", &page->rays->high, &camera);
	for (size_t i = 0; i < RIFT_MIN(rock->blocks.count, MOST_BLOCKS_MARKED); i++)
		append_block_mark(page, &camera, &blocks[i], i);
	rift_append(&page->out, "</svg></figure></div>\n"
	                        "<table class=\"numbers\"><tr><th>Block<th>Base at<th>Cells<th>In the shell<th>Hidden\n");
	for (size_t i = 0; i < RIFT_MIN(rock->blocks.count, MOST_BLOCKS_LISTED); i++)
		append_block_row(page, &blocks[i], i);
	rift_append(&page->out, "</table>\n");
}

void rift_append_terrain(RiftPage *page)
{
	if (page->bake->scene->tiles)
		append_tiles(page, page->bake->scene->tiles);
	if (page->bake->scene->rock)
		append_rock(page, page->bake->scene->rock);
}
