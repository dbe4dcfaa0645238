/* Checking the section of a map's rock. */
#include "runtime/cursor.h"
#include "runtime/map/shard.h"
#include "runtime/rock/rock.h"

#include <string.h>

static bool is_sound(const RiftMatrix *matrix)
{
	double values[12];
	_Static_assert(sizeof values == sizeof *matrix, "a matrix is stored as its columns");
	memcpy(values, matrix, sizeof values);
	return rift_map_doubles_are_sound(values, 12);
}

static bool block_is_sound(const RiftRockBlockRecord *block, const RiftRockHeader *header)
{
	for (int axis = 0; axis < 3; axis++)
		if (block->cells[axis] == 0 || block->cells[axis] > RIFT_ROCK_MAX_CELLS)
			return false;
	RiftMatrix inverse = rift_matrix_inverse(&block->matrix);
	return (uint64_t)block->cells[0] * block->cells[1] <= RIFT_ROCK_MAX_CELLS && is_sound(&block->matrix) &&
	       is_sound(&inverse) && block->name_at < header->names_size;
}

static bool blocks_are_sound(const RiftRockTables *tables)
{
	const RiftRockHeader *header = &tables->header;
	uint64_t cell_count = 0;
	for (uint32_t i = 0; i < header->block_count; i++)
	{
		/* Names that overlap would make a small file slow to save. */
		if (!block_is_sound(&tables->blocks[i], header) ||
		    (i > 0 && (tables->blocks[i].name_at <= tables->blocks[i - 1].name_at ||
		               tables->names[tables->blocks[i].name_at - 1])))
			return false;
		cell_count += rift_rock_cell_count(&tables->blocks[i]);
		if (cell_count > header->cell_count)
			return false;
	}
	return cell_count == header->cell_count;
}

static bool boulders_are_sound(const RiftRockTables *tables, uint64_t model_count)
{
	const RiftRockHeader *header = &tables->header;
	bool are_sound = true;
	for (uint32_t i = 0; i < header->piece_count; i++)
		are_sound &= tables->pieces[i].model < model_count && is_sound(&tables->pieces[i].matrix);
	for (uint32_t i = 0; i < header->shape_count; i++)
		are_sound &= (uint64_t)tables->shapes[i].first_piece + tables->shapes[i].piece_count <= header->piece_count;
	for (uint32_t i = 0; i < header->cell_count; i++)
		are_sound &= tables->cells[i].shape < header->shape_count || tables->cells[i].shape == RIFT_ROCK_GAP;
	return are_sound;
}

bool rift_rock_tables_read(RiftRockTables *tables, const RiftSection *section, uint64_t model_count, RiftError *error)
{
	RiftSectionCursor cursor = {section, error, 0, false};
	const RiftRockHeader *header = RIFT_SECTION_NEXT(&cursor, RiftRockHeader, 1);
	if (!header)
		return false;
	tables->header = *header;
	tables->blocks = RIFT_SECTION_NEXT(&cursor, RiftRockBlockRecord, header->block_count);
	tables->pieces = RIFT_SECTION_NEXT(&cursor, RiftRockPieceRecord, header->piece_count);
	tables->shapes = RIFT_SECTION_NEXT(&cursor, RiftRockShapeRecord, header->shape_count);
	tables->cells = RIFT_SECTION_NEXT(&cursor, RiftRockCellRecord, header->cell_count);
	tables->names = RIFT_SECTION_NEXT(&cursor, char, header->names_size);
	if (cursor.has_failed)
		return false;
	bool makes_sense = header->block_count <= RIFT_ROCK_MAX_BLOCKS && header->cell_count <= RIFT_ROCK_MAX_CELLS &&
	                   header->names_size > 0 && !tables->names[header->names_size - 1] && blocks_are_sound(tables) &&
	                   boulders_are_sound(tables, model_count);
	return makes_sense || rift_damaged(section->bundle, "a map's rock makes no sense", error);
}
