#include "level_view.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

#define MAX_FADED_PARTS 256
/* Metres above the player's feet. The runtime's default suits a mech, and a person is hidden by less. */
#define FADE_HEIGHT 3.0

#define HIGH_TINT ((Vec3){0.55, 1.25, 0.55})
#define LOW_TINT ((Vec3){1.3, 0.6, 0.5})

/* Sorted as the cells are drawn, and taken off the front. */
typedef struct FadedParts
{
	const RiftCulledPart *next, *end;
} FadedParts;

static int compare_parts(const void *left, const void *right)
{
	const RiftCulledPart *a = left, *b = right;
	int order = COMPARE(a->cell, b->cell);
	order = order ? order : COMPARE(a->mesh, b->mesh);
	order = order ? order : COMPARE(a->instance, b->instance);
	return order ? order : COMPARE(a->first_index, b->first_index);
}

static size_t find_faded(const Level *level, Vec3 camera, Vec3 player, RiftCulledPart parts[MAX_FADED_PARTS])
{
	RiftCullQuery query = {.camera = XYZ(camera), .player = XYZ(player), .layer = RIFT_MAP_HIGH};
	for (size_t kind = 0; kind < RIFT_PROP_KIND_COUNT; kind++)
		query.rules[kind].height = FADE_HEIGHT;
	size_t count, kept = 0;
	rift_map_cull(level->map, &query, parts, MAX_FADED_PARTS, &count, NULL);
	for (size_t i = 0; i < count && i < MAX_FADED_PARTS; i++)
		if (level->cells[parts[i].cell].layer == query.layer)
			parts[kept++] = parts[i];
	qsort(parts, kept, sizeof *parts, compare_parts);
	return kept;
}

static const RiftCulledPart *take_faded(FadedParts *faded, uint32_t cell, uint32_t mesh, uint32_t instance)
{
	const RiftCulledPart *part = faded->next;
	bool is_next = part < faded->end && part->cell == cell && part->mesh == mesh && part->instance == instance;
	return is_next ? faded->next++ : NULL;
}

static void add_range(Frame *frame, Draw draw, uint32_t first_index, uint32_t end_index, bool is_faded)
{
	draw.first_index = first_index;
	draw.index_count = end_index - first_index;
	draw.is_faded = is_faded;
	frame_add(frame, draw);
}

/* A merged mesh is one draw, unless faded props cut it into ranges. */
static void add_meshes(const LevelCell *cell, uint32_t number, Draw draw, FadedParts *faded, Frame *frame)
{
	for (uint32_t mesh = 0; mesh < cell->mesh_count; mesh++)
	{
		draw.mesh = &cell->meshes[mesh];
		uint32_t done = 0;
		for (const RiftCulledPart *part; (part = take_faded(faded, number, mesh, RIFT_MAP_NONE));)
		{
			add_range(frame, draw, done, part->first_index, false);
			done = part->first_index + part->index_count;
			add_range(frame, draw, part->first_index, done, true);
		}
		add_range(frame, draw, done, draw.mesh->index_count, false);
	}
}

static void add_instances(const Level *level, uint32_t number, Draw draw, FadedParts *faded, Frame *frame)
{
	const LevelCell *cell = &level->cells[number];
	Mat4 to_map = draw.matrix, to_cell;
	for (uint32_t instance = 0; instance < cell->instance_count; instance++)
	{
		for (size_t i = 0; i < 16; i++)
			to_cell.m[i] = cell->instances[instance].matrix[i];
		draw.mesh = &level->models[cell->instances[instance].model];
		draw.matrix = mat4_multiply(to_map, to_cell);
		add_range(frame, draw, 0, draw.mesh->index_count, take_faded(faded, number, RIFT_MAP_NONE, instance));
	}
}

static void add_cell(const Level *level, uint32_t number, bool is_tinted, FadedParts *faded, Frame *frame)
{
	const LevelCell *cell = &level->cells[number];
	Vec3 origin = vec3_from(cell->info.origin), min = {cell->info.min[0], cell->info.min[1], cell->info.min[2]};
	Vec3 size = vec3_sub((Vec3){cell->info.max[0], cell->info.max[1], cell->info.max[2]}, min);
	Vec3 layer_tint = cell->layer == RIFT_MAP_HIGH ? HIGH_TINT : LOW_TINT;
	Draw draw = {.matrix = mat4_translation(origin),
	             .centre = vec3_step(vec3_step(origin, min, 1), size, 0.5),
	             .radius = vec3_length(size) / 2,
	             .tint = is_tinted ? layer_tint : WHITE};
	add_meshes(cell, number, draw, faded, frame);
	add_instances(level, number, draw, faded, frame);
}

static void add_models(const Mesh *models, uint32_t count, const double columns[16], Frame *frame)
{
	Mat4 matrix;
	memcpy(matrix.m, columns, sizeof matrix.m);
	for (uint32_t i = 0; i < count; i++)
		frame_add(frame, draw_whole(&models[i], matrix));
}

size_t level_draw(const Level *level, Vec3 player, bool is_tinted, Frame *frame)
{
	const RiftMapInfo *info = rift_map_info(level->map);
	RiftCulledPart parts[MAX_FADED_PARTS];
	size_t count = find_faded(level, frame->camera, player, parts);
	FadedParts faded = {parts, parts + count};
	for (uint32_t cell = 0; cell < info->cell_count; cell++)
		add_cell(level, cell, is_tinted, &faded, frame);
	for (const RiftMapNode *node = level->nodes; node < level->nodes + info->node_count; node++)
		add_models(&level->models[node->first_model], node->model_count, node->matrix, frame);
	for (size_t i = 0; i < level->quarry.count; i++)
	{
		const RiftRockPiece *piece = &level->quarry.boulders[i].piece;
		add_models(&level->models[piece->model], 1, piece->matrix, frame);
	}
	return count;
}
