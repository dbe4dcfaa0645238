/* The section of a map's soft rock. */
#include "scene/rock.h"
#include "bundle/map/draft.h"

typedef RIFT_ARRAY(RiftRockPieceRecord) Pieces;

static void add_pieces(RiftMapDraft *draft, const RiftBoulderShape *shape, const RiftObject *fixture, Pieces *pieces)
{
	RiftMatrix into_cell = rift_matrix_inverse(&shape->cell_matrix);
	for (uint32_t part = 0; part < fixture->mesh->part_count; part++)
		RIFT_PUSH(&draft->arena, pieces,
		          (RiftRockPieceRecord){rift_matrix_multiply(&into_cell, fixture->world),
		                                .model = draft->models.of_fixtures[fixture->kind] + part});
}

/* Shapes and fixtures are both in the order of their placements. */
static const RiftRockShapeRecord *find_shapes(RiftMapDraft *draft, Pieces *pieces)
{
	const RiftScene *scene = draft->bake->scene;
	const RiftObjects *fixtures = &draft->bake->fixtures;
	RiftRockShapeRecord *records = RIFT_NEW(&draft->arena, RiftRockShapeRecord, scene->rock->shapes.count);
	for (size_t i = 0, next = 0; i < scene->rock->shapes.count; i++)
	{
		const RiftBoulderShape *shape = &scene->rock->shapes.items[i];
		const RiftPlacement *sample = &scene->placements.items[shape->placement];
		records[i].first_piece = (uint32_t)pieces->count;
		for (; next < fixtures->count && fixtures->items[next].node < sample->first_node + sample->node_count; next++)
			if (fixtures->items[next].node >= sample->first_node)
				add_pieces(draft, shape, &fixtures->items[next], pieces);
		records[i].piece_count = (uint32_t)pieces->count - records[i].first_piece;
	}
	return records;
}

static const RiftRockBlockRecord *name_blocks(const RiftSceneRock *rock, RiftBuffer *names)
{
	RiftRockBlockRecord *records = RIFT_NEW_RAW(names->arena, RiftRockBlockRecord, rock->blocks.count);
	for (size_t i = 0; i < rock->blocks.count; i++)
	{
		records[i] = rock->blocks.items[i].record;
		records[i].name_at = rift_add_text(names, rock->blocks.items[i].name);
	}
	return records;
}

void rift_write_rock(RiftMapDraft *draft, uint64_t key)
{
	const RiftSceneRock *rock = draft->bake->scene->rock;
	RiftBundleWriter *writer = draft->writer;
	RiftBuffer names = {.arena = &draft->arena};
	Pieces pieces = {0};
	const RiftRockBlockRecord *blocks = name_blocks(rock, &names);
	const RiftRockShapeRecord *shapes = find_shapes(draft, &pieces);
	RiftRockHeader header = {(uint32_t)rock->blocks.count, (uint32_t)pieces.count, (uint32_t)rock->shapes.count,
	                         (uint32_t)rock->cell_count, .names_size = (uint32_t)names.size};
	rift_section_begin(writer, RIFT_SECTION_ROCK, key);
	rift_section_append(writer, &header, sizeof header);
	rift_section_append(writer, blocks, header.block_count * sizeof *blocks);
	rift_section_append(writer, pieces.items, pieces.count * sizeof *pieces.items);
	rift_section_append(writer, shapes, header.shape_count * sizeof *shapes);
	for (size_t i = 0; i < rock->blocks.count; i++)
		rift_section_append(writer, rock->blocks.items[i].cells,
		                    (size_t)rift_rock_cell_count(&blocks[i]) * sizeof(RiftRockCellRecord));
	rift_section_append(writer, names.data, names.size);
	rift_section_end(writer, rift_section_hash(writer));
}
