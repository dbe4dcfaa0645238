#include "bundle/map/models.h"

#include "base/table.h"

/* A transform is stored as floats. With every term within this many metres, that moves no vertex by 0.1 mm. */
#define MAX_SHARED_REACH 1024
#define MAX_SHARED_SCALE 1e9

_Static_assert((int)RIFT_MAP_UV == RIFT_TEXCOORD && (int)RIFT_MAP_COLOUR == RIFT_COLOUR &&
                   (int)RIFT_MAP_ATTRIBUTE_COUNT == RIFT_ATTRIBUTE_COUNT,
               "a bundle numbers attributes as a scene does");

typedef struct Choice
{
	const RiftBake *bake;
	RiftArena *arena;
	RiftMapModels models;
	/* From the address of a part to its model. */
	RiftTable shared;
} Choice;

/* A tie rounds to an even step, which is the same one in two cells only if their origins are both even. */
static double even_step(double metres)
{
	return 2 * rift_map_snap(metres / 2);
}

RiftVec3 rift_stored_origin(const RiftBakeCell *cell)
{
	RiftVec3 centre = rift_bounds_centre(cell->bounds);
	return (RiftVec3){even_step(centre.x), even_step(centre.y), even_step(centre.z)};
}

RiftMatrix rift_matrix_in_cell(const RiftMatrix *world, const RiftBakeCell *cell)
{
	return (RiftMatrix){world->x, world->y, world->z, rift_vec3_sub(world->origin, rift_stored_origin(cell))};
}

static double largest(RiftVec3 v)
{
	return RIFT_MAX(v.x, RIFT_MAX(v.y, v.z));
}

/* A transform that flattens its mesh is not kept either, since rays are cast through its inverse. */
static bool can_keep_transform(const RiftObject *object, const RiftBakeCell *cell)
{
	RiftMatrix m = rift_matrix_in_cell(object->world, cell);
	double scale = largest(rift_vec3_max(rift_vec3_abs(m.x), rift_vec3_max(rift_vec3_abs(m.y), rift_vec3_abs(m.z))));
	return largest(rift_bounds_reach(object->mesh->bounds, &m)) <= MAX_SHARED_REACH && scale <= MAX_SHARED_SCALE &&
	       scale >= 1 / MAX_SHARED_SCALE && fabs(rift_matrix_determinant(&m)) > 1e-7 * scale * scale * scale;
}

static RiftStr address_as_key(const RiftPart *const *part)
{
	return (RiftStr){(const char *)part, sizeof(void *)};
}

static void add_fixture(Choice *choice, const RiftObject *fixture)
{
	RiftMapModels *models = &choice->models;
	if (models->of_fixtures[fixture->kind] != RIFT_MAP_NONE)
		return;
	models->of_fixtures[fixture->kind] = (uint32_t)models->list.count;
	const RiftPart **parts = RIFT_NEW(choice->arena, const RiftPart *, fixture->mesh->part_count);
	for (size_t i = 0; i < fixture->mesh->part_count; i++)
	{
		parts[i] = &fixture->mesh->parts[i];
		rift_table_add(choice->arena, &choice->shared, address_as_key(&parts[i]), models->list.count);
		RIFT_PUSH(choice->arena, &models->list,
		          (RiftMapModel){.part = parts[i], .attributes = rift_part_attributes(parts[i])});
	}
}

static uint32_t choose_for_piece(Choice *choice, const RiftBatch *batch, const RiftPiece *piece)
{
	const RiftObject *object = &choice->bake->objects.items[piece->object];
	const RiftBakeCell *cell = &choice->bake->cells.items[batch->cell];
	size_t number = choice->models.list.count;
	if (can_keep_transform(object, cell))
		number = rift_table_add(choice->arena, &choice->shared, address_as_key(&piece->part), number);
	bool is_new = number == choice->models.list.count;
	if (is_new)
		RIFT_PUSH(choice->arena, &choice->models.list, (RiftMapModel){.part = piece->part, .cell = cell});
	RiftMapModel *model = &choice->models.list.items[number];
	model->world = is_new ? object->world : NULL;
	if (batch->attributes & ~model->attributes)
		model->attributes |= batch->attributes & rift_part_attributes(piece->part);
	model->visible_count += batch->layer != RIFT_BAKE_COLLIDER;
	return (uint32_t)number;
}

RiftMapModels rift_choose_models(const RiftBake *bake, RiftArena *arena)
{
	Choice choice = {.bake = bake, .arena = arena};
	choice.models.of_fixtures = RIFT_NEW_RAW(arena, uint32_t, bake->scene->meshes.count);
	for (size_t mesh = 0; mesh < bake->scene->meshes.count; mesh++)
		choice.models.of_fixtures[mesh] = RIFT_MAP_NONE;
	for (size_t i = 0; bake->options.shard == 0 && i < bake->fixtures.count; i++)
		add_fixture(&choice, &bake->fixtures.items[i]);
	choice.models.of_pieces = RIFT_NEW_RAW(arena, uint32_t *, bake->batches.count);
	for (size_t i = 0; i < bake->batches.count; i++)
	{
		const RiftBatch *batch = &bake->batches.items[i];
		choice.models.of_pieces[i] = RIFT_NEW_RAW(arena, uint32_t, batch->piece_count);
		for (size_t piece = 0; piece < batch->piece_count; piece++)
			choice.models.of_pieces[i][piece] = choose_for_piece(&choice, batch, &batch->pieces[piece]);
	}
	return choice.models;
}
