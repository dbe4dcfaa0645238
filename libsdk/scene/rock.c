/* Blocks of soft rock: from a Rock entry to cells, and the boulders of the shell as nodes. */
#include "scene/rock.h"

#include "base/path.h"
#include "runtime/world/numbers.h"
#include "scene/prefab.h"

/* A boulder's box, in cells. Neighbours overlap, so that round shapes leave no chinks. */
#define BOULDER_SIZE 1.4
#define MAX_SHELL 500000u

typedef struct RiftBoulder
{
	const RiftGltf *gltf;
	RiftStr name;
	RiftBounds bounds;
	/* Among the scene's shapes, or RIFT_ROCK_GAP until a boulder is made of it. */
	uint16_t shape;
} Boulder;

typedef RIFT_ARRAY(Boulder *) Boulders;

struct RiftRockPlan
{
	RiftStr name;
	RiftPlace place;
	RiftFrame frame;
	RiftVec3 cell_size;
	/* With no matrix. */
	RiftRockBlockRecord record;
	/* For each cell of one layer. NULL if there are no gaps. */
	bool *is_gap;
	Boulders boulders;
	uint64_t seed;
};

/* ---- Reading */

static RiftBounds measure(RiftSceneReader *reader, const RiftGltf *gltf)
{
	const RiftScene *scene = reader->scene;
	size_t first_node = scene->nodes.count, first_placement = scene->placements.count;
	RiftBounds bounds = RIFT_EMPTY_BOUNDS;
	bool is_read = rift_scene_place(reader, (RiftPlacement){.gltf = gltf}, NULL);
	for (size_t i = first_node; is_read && i < scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		is_read =
		    node->mesh == RIFT_NO_INDEX || rift_add_mesh_bounds(reader, node->mesh, rift_first_world(node), &bounds);
	}
	rift_scene_take_back(reader, first_placement);
	return is_read ? bounds : RIFT_EMPTY_BOUNDS;
}

static Boulder *read_boulder(RiftSceneReader *reader, const RiftMapFile *file, RiftToken path)
{
	const RiftGltf *gltf = rift_named_model(reader, file, path);
	if (!gltf)
		return NULL;
	while (reader->boulders.count <= gltf->number)
		RIFT_PUSH(&reader->scratch, &reader->boulders, NULL);
	Boulder **boulder = &reader->boulders.items[gltf->number];
	if (!*boulder)
	{
		*boulder = RIFT_NEW(&reader->scratch, Boulder, 1);
		**boulder = (Boulder){gltf, rift_path_stem(gltf->name), measure(reader, gltf), RIFT_ROCK_GAP};
	}
	RiftVec3 size = rift_bounds_size((*boulder)->bounds);
	if (RIFT_MIN(size.x, RIFT_MIN(size.y, size.z)) > 1e-9 && rift_vec3_length(size) < 1e9)
		return *boulder;
	rift_report(reader->task, RIFT_DIAG_BAD_ROCK, rift_fields_place_of(file->fields, path.span),
	            "`%.*s` cannot be a boulder, since it is flat or has no triangles", RIFT_STR_ARG(path.text));
	return NULL;
}

static bool refuse(RiftTask *task, RiftPlace place, const char *message)
{
	rift_report(task, RIFT_DIAG_BAD_ROCK, place, "%s", message);
	return false;
}

static bool read_boulders(RiftSceneReader *reader, const RiftMapFile *file, RiftFields fields, RiftRockPlan *plan)
{
	RiftValues paths = rift_fields_list(fields, "boulder");
	for (size_t i = 0; i < paths.count; i++)
	{
		Boulder *boulder = read_boulder(reader, file, (RiftToken){paths.items[i].text, paths.items[i].span});
		if (boulder)
			RIFT_PUSH(fields.arena, &plan->boulders, boulder);
	}
	return paths.count ? plan->boulders.count == paths.count
	                   : refuse(reader->task, rift_fields_place(fields, "boulder"), "`boulder` names no model");
}

typedef RIFT_ARRAY(bool) Gaps;

static bool read_row(RiftFields fields, RiftTokens row, Gaps *gaps, RiftTask *task)
{
	for (const RiftToken *word = row.items; word && word < row.items + row.count; word++)
		for (size_t i = 0; i < word->text.size; i++)
		{
			if (word->text.data[i] != '#' && word->text.data[i] != '.')
				return refuse(task, rift_fields_place_of(fields, word->span),
				              "a row has `#` for rock and `.` for a gap");
			RIFT_PUSH(fields.arena, gaps, word->text.data[i] == '.');
		}
	return true;
}

static bool read_rows(RiftFields fields, RiftWordRows rows, RiftRockPlan *plan, RiftTask *task)
{
	Gaps gaps = {0};
	size_t width = 0;
	for (size_t i = 0; i < rows.count; i++)
	{
		if (!read_row(fields, rows.items[i], &gaps, task))
			return false;
		width = i ? width : gaps.count;
		if (gaps.count == (i + 1) * width)
			continue;
		rift_report(task, RIFT_DIAG_BAD_ROCK, rift_fields_place_of(fields, rows.items[i].items->span),
		            "this row has %zu cells, and the first has %zu", gaps.count - i * width, width);
		return false;
	}
	plan->is_gap = gaps.items;
	plan->record.cells[0] = (uint32_t)width;
	plan->record.cells[1] = (uint32_t)rift_fields_value(fields, "layers").integer;
	plan->record.cells[2] = (uint32_t)rows.count;
	return true;
}

static bool read_extent(RiftFields fields, RiftRockPlan *plan, RiftTask *task)
{
	RiftWordRows rows = rift_fields_rows(fields, "row");
	RiftPlace place = rift_fields_place(fields, "cells");
	if (!rift_fields_have(fields, "cells"))
		return rows.count ? read_rows(fields, rows, plan, task)
		                  : refuse(task, place, "Rock needs `cells`, such as `5 1 5`, or rows");
	if (rows.count || rift_fields_have(fields, "layers"))
		return refuse(task, place, "a Rock has either `cells`, or rows and `layers`");
	RiftValue cells = rift_fields_value(fields, "cells");
	for (int axis = 0; axis < 3; axis++)
		if ((plan->record.cells[axis] = (uint32_t)cells.parts[axis]) != cells.parts[axis])
			return refuse(task, place, "`cells` takes whole numbers; `cell` is the side of one in metres");
	return true;
}

static uint32_t read_exposed(RiftFields fields)
{
	static const RiftRockFace faces[] = {RIFT_ROCK_NORTH, RIFT_ROCK_EAST, RIFT_ROCK_SOUTH,
	                                     RIFT_ROCK_WEST,  RIFT_ROCK_TOP,  RIFT_ROCK_BOTTOM};
	uint64_t words = rift_fields_value(fields, "exposed").flags;
	uint32_t exposed = 0;
	for (size_t i = 0; i < RIFT_COUNT(faces); i++)
		exposed |= (uint32_t)(words >> i & 1) << faces[i];
	return exposed;
}

const RiftRockPlan *rift_rock_plan_read(RiftSceneReader *reader, const RiftMapFile *file, RiftFields fields)
{
	RiftValue position = rift_fields_value(fields, "position");
	double side = rift_fields_value(fields, "cell").number, height = rift_fields_value(fields, "cell_height").number;
	RiftRockPlan *plan = RIFT_NEW(fields.arena, RiftRockPlan, 1);
	*plan = (RiftRockPlan){.name = rift_str_copy(&reader->scene->arena, rift_fields_value(fields, "name").text),
	                       .place = rift_key_place(fields.doc, fields.node),
	                       .frame =
	                           rift_frame(rift_vec3_of(position.parts),
	                                      rift_rotation_of_degrees(0, rift_fields_value(fields, "rotation").number, 0)),
	                       .cell_size = {side, height > 0 ? height : side, side},
	                       .record.exposed = read_exposed(fields),
	                       .seed = (uint64_t)rift_fields_value(fields, "seed").integer};
	bool has_boulders = read_boulders(reader, file, fields, plan);
	return read_extent(fields, plan, reader->task) && has_boulders ? plan : NULL;
}

/* ---- Setting out */

typedef struct Filling
{
	RiftSceneReader *reader;
	RiftSceneRock *rock;
	const RiftRockPlan *plan;
	RiftSceneBlock block;
	RiftQuat rotation;
	uint32_t cell_count;
	uint64_t random;
} Filling;

static bool is_within(const Filling *filling, uint64_t count, unsigned limit, const char *what)
{
	if (count > limit)
		rift_report(filling->reader->task, RIFT_DIAG_OVER_LIMIT, filling->plan->place,
		            "with this block, the map's rock has more than %u %s", limit, what);
	return count <= limit;
}

static void start_block(Filling *filling, RiftFrame frame)
{
	const RiftRockPlan *plan = filling->plan;
	RiftSceneBlock *block = &filling->block;
	RiftVec3 size = plan->cell_size;
	RiftVec3 corner = {-size.x * plan->record.cells[0] / 2, 0, -size.z * plan->record.cells[2] / 2};
	RiftMatrix cells = rift_matrix_compose(corner, (RiftQuat){.w = 1}, size);
	*block = (RiftSceneBlock){
	    plan->name, plan->record,
	    .cells = RIFT_NEW_RAW(&filling->reader->scene->arena, RiftRockCellRecord, filling->cell_count)};
	block->record.matrix = rift_matrix_multiply(&frame.matrix, &cells);
	filling->rotation = frame.rotation;
	/* With the place in the seed, the copies of a tile differ. */
	filling->random = rift_hash(&frame.matrix.origin, sizeof frame.matrix.origin, plan->seed);
	for (uint32_t i = 0, layer = plan->record.cells[0] * plan->record.cells[2]; i < filling->cell_count; i++)
	{
		bool is_gap = plan->is_gap && plan->is_gap[i % layer];
		int16_t turn = (int16_t)((int32_t)(draw_bits(&filling->random) >> 48) - 32768);
		block->cells[i] = (RiftRockCellRecord){is_gap ? RIFT_ROCK_GAP : 0, turn};
		block->solid_count += !is_gap;
	}
	for (uint32_t i = 0; i < filling->cell_count; i++)
		block->shell_count += rift_rock_is_shell(&block->record, block->cells, i);
}

static RiftPlacement fit_to_cell(const Boulder *boulder, RiftVec3 cell)
{
	RiftVec3 size = rift_bounds_size(boulder->bounds), centre = rift_bounds_centre(boulder->bounds);
	RiftVec3 scale = rift_vec3_scale((RiftVec3){cell.x / size.x, cell.y / size.y, cell.z / size.z}, BOULDER_SIZE);
	return (RiftPlacement){.gltf = boulder->gltf,
	                       .position = {-scale.x * centre.x, -scale.y * centre.y, -scale.z * centre.z},
	                       .scale = scale,
	                       .rotation.w = 1};
}

static bool set_out_boulder(Filling *filling, Boulder *boulder, uint32_t cell)
{
	RiftScene *scene = filling->reader->scene;
	const RiftRockBlockRecord *record = &filling->block.record;
	int16_t turn = filling->block.cells[cell].turn;
	if (boulder->shape == RIFT_ROCK_GAP)
	{
		boulder->shape = (uint16_t)filling->rock->shapes.count;
		RIFT_PUSH(&scene->arena, &filling->rock->shapes,
		          (RiftBoulderShape){(uint32_t)scene->placements.count, rift_rock_cell_matrix(record, cell, turn)});
	}
	filling->block.cells[cell].shape = boulder->shape;
	RiftFrame block = rift_frame(rift_rock_centre(record, cell), filling->rotation);
	RiftFrame frame = rift_frame_within(&block, rift_frame((RiftVec3){0}, rift_rock_rotation(turn)));
	RiftPrefabPart part = {fit_to_cell(boulder, filling->plan->cell_size), .name = boulder->name};
	size_t first_node = scene->nodes.count;
	bool is_set = is_within(filling, filling->rock->shapes.count, RIFT_ROCK_GAP - 1, "shapes") &&
	              rift_part_set_out(filling->reader, &part, &frame);
	for (size_t i = first_node; i < scene->nodes.count; i++)
		scene->nodes.items[i].is_boulder = true;
	return is_set;
}

static Boulder *draw_boulder(Filling *filling, const Boulders *boulders)
{
	return boulders->items[draw_bits(&filling->random) % boulders->count];
}

/* The bake prepares only meshes that are in the scene, so the cells behind the shell take the shapes that it has. */
static bool fill_cells(Filling *filling)
{
	RiftSceneBlock *block = &filling->block;
	const Boulders *all = &filling->plan->boulders;
	for (uint32_t i = 0; i < filling->cell_count; i++)
		if (rift_rock_is_shell(&block->record, block->cells, i) &&
		    !set_out_boulder(filling, draw_boulder(filling, all), i))
			return false;
	Boulders shown = {0};
	for (size_t i = 0; i < all->count; i++)
		if (all->items[i]->shape != RIFT_ROCK_GAP)
			RIFT_PUSH(&filling->reader->scratch, &shown, all->items[i]);
	if (!shown.count)
		return refuse(filling->reader->task, filling->plan->place,
		              "this block has no rock on a face that is `exposed`");
	for (uint32_t i = 0; i < filling->cell_count; i++)
		if (block->cells[i].shape != RIFT_ROCK_GAP && !rift_rock_is_shell(&block->record, block->cells, i))
			block->cells[i].shape = draw_boulder(filling, &shown)->shape;
	return true;
}

/* A save could not tell two such blocks apart. */
static bool has_own_place(const Filling *filling)
{
	RiftSceneReader *reader = filling->reader;
	size_t size = offsetof(RiftRockBlockRecord, exposed), number = filling->rock->blocks.count;
	RiftStr place = {rift_alloc_copy(&reader->scratch, &filling->block.record, size, 1), size};
	return rift_table_add(&reader->scratch, &reader->rock_places, place, number) == number ||
	       refuse(reader->task, filling->plan->place, "another block of the same size lies in just this place");
}

bool rift_rock_set_out(RiftSceneReader *reader, const RiftRockPlan *plan, const RiftFrame *frame)
{
	RiftScene *scene = reader->scene;
	RiftSceneRock *rock = scene->rock = scene->rock ? scene->rock : RIFT_NEW(&scene->arena, RiftSceneRock, 1);
	Filling filling = {reader, rock, plan, .cell_count = (uint32_t)rift_rock_cell_count(&plan->record)};
	if (!is_within(&filling, rock->cell_count += rift_rock_cell_count(&plan->record), RIFT_ROCK_MAX_CELLS, "cells") ||
	    !is_within(&filling, rock->blocks.count + 1, RIFT_ROCK_MAX_BLOCKS, "blocks"))
		return false;
	start_block(&filling, rift_frame_within(frame, plan->frame));
	rock->solid_count += filling.block.solid_count;
	rock->shell_count += filling.block.shell_count;
	if (!is_within(&filling, rock->shell_count, MAX_SHELL, "boulders in its shell") || !has_own_place(&filling) ||
	    !fill_cells(&filling))
		return false;
	RIFT_PUSH(&scene->arena, &rock->blocks, filling.block);
	return true;
}
