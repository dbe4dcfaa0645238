/* The state of each cell, and digging. */
#include "runtime/rock/rock.h"

#include "runtime/map/map.h"

#include <string.h>

void rift_rock_refill(RiftRock *rock)
{
	for (RiftLiveBlock *block = rock->blocks; block < rock->blocks + rock->tables.header.block_count; block++)
	{
		const RiftRockCellRecord *cells = rock->tables.cells + block->first_cell;
		memset(block->counts, 0, sizeof block->counts);
		for (uint32_t i = 0; i < block->cell_count; i++)
		{
			RiftRockState state = cells[i].shape == RIFT_ROCK_GAP               ? RIFT_ROCK_NEVER
			                      : rift_rock_is_shell(block->record, cells, i) ? RIFT_ROCK_PRESENT
			                                                                    : RIFT_ROCK_HIDDEN;
			rock->states[block->first_cell + i] = (uint8_t)state;
			block->counts[state]++;
		}
	}
}

static bool start_blocks(RiftRock *rock, RiftError *error)
{
	const RiftRockHeader *header = &rock->tables.header;
	rock->blocks = RIFT_TAKE(rock->allocator, RiftLiveBlock, header->block_count, error);
	rock->states = rock->blocks ? rift_take_raw(rock->allocator, header->cell_count, 1, error) : NULL;
	if (!rock->states)
		return false;
	for (uint32_t i = 0, first_cell = 0; i < header->block_count; first_cell += rock->blocks[i++].cell_count)
	{
		const RiftRockBlockRecord *record = &rock->tables.blocks[i];
		rock->blocks[i] = (RiftLiveBlock){record, rift_matrix_inverse(&record->matrix), first_cell,
		                                  .cell_count = (uint32_t)rift_rock_cell_count(record)};
	}
	rift_rock_refill(rock);
	return true;
}

RiftRock *rift_rock_create(const RiftMap *map, RiftError *error)
{
	RiftRock *rock = RIFT_TAKE(map->allocator, RiftRock, 1, error);
	if (!rock)
		return NULL;
	rock->allocator = map->allocator;
	const RiftSection *section = rift_map_companion(map, 0, RIFT_SECTION_ROCK);
	if ((!section || rift_rock_tables_read(&rock->tables, section, map->shards->header->models.count, error)) &&
	    start_blocks(rock, error))
		return rock;
	rift_rock_destroy(rock);
	return NULL;
}

void rift_rock_destroy(RiftRock *rock)
{
	if (!rock)
		return;
	rift_give_back(rock->allocator, rock->states);
	rift_give_back(rock->allocator, rock->blocks);
	rift_give_back(rock->allocator, rock);
}

static void store_matrix(const RiftMatrix *m, double matrix[16])
{
	const double columns[16] = {m->x.x, m->x.y, m->x.z, 0, m->y.x,      m->y.y,      m->y.z,      0,
	                            m->z.x, m->z.y, m->z.z, 0, m->origin.x, m->origin.y, m->origin.z, 1};
	memcpy(matrix, columns, sizeof columns);
}

bool rift_rock_block(const RiftRock *rock, uint32_t block, RiftRockBlock *result)
{
	if (block >= rock->tables.header.block_count)
		return false;
	const RiftLiveBlock *live = &rock->blocks[block];
	*result = (RiftRockBlock){.name = rock->tables.names + live->record->name_at,
	                          .first_cell = live->first_cell,
	                          .present_count = live->counts[RIFT_ROCK_PRESENT],
	                          .hidden_count = live->counts[RIFT_ROCK_HIDDEN],
	                          .dug_count = live->counts[RIFT_ROCK_DUG]};
	memcpy(result->cells, live->record->cells, sizeof result->cells);
	store_matrix(&live->record->matrix, result->matrix);
	return true;
}

/* NULL past the last cell. */
static RiftLiveBlock *block_of(const RiftRock *rock, uint32_t cell)
{
	if (cell >= rock->tables.header.cell_count)
		return NULL;
	uint32_t low = 0;
	for (uint32_t high = rock->tables.header.block_count; high - low > 1;)
	{
		uint32_t middle = low + (high - low) / 2;
		if (rock->blocks[middle].first_cell <= cell)
			low = middle;
		else
			high = middle;
	}
	return &rock->blocks[low];
}

bool rift_rock_cell(const RiftRock *rock, uint32_t cell, RiftRockCell *result)
{
	const RiftLiveBlock *block = block_of(rock, cell);
	if (!block)
		return false;
	RiftVec3 centre = rift_rock_centre(block->record, cell - block->first_cell);
	*result = (RiftRockCell){(RiftRockState)rock->states[cell], (uint32_t)(block - rock->blocks),
	                         .centre = {centre.x, centre.y, centre.z}};
	rift_rock_locate(block->record, cell - block->first_cell, result->at);
	return true;
}

size_t rift_rock_present(const RiftRock *rock, uint32_t *cells, size_t capacity)
{
	size_t count = 0;
	for (uint32_t cell = 0; cell < rock->tables.header.cell_count; cell++)
		if (rock->states[cell] == RIFT_ROCK_PRESENT && count++ < capacity)
			cells[count - 1] = cell;
	return count;
}

size_t rift_rock_boulder(const RiftRock *rock, uint32_t cell, RiftRockPiece *pieces, size_t capacity)
{
	const RiftLiveBlock *block = block_of(rock, cell);
	if (!block || rock->states[cell] == RIFT_ROCK_NEVER)
		return 0;
	RiftRockCellRecord record = rock->tables.cells[cell];
	RiftRockShapeRecord shape = rock->tables.shapes[record.shape];
	RiftMatrix placed = rift_rock_cell_matrix(block->record, cell - block->first_cell, record.turn);
	for (size_t i = 0; i < shape.piece_count && i < capacity; i++)
	{
		const RiftRockPieceRecord *piece = &rock->tables.pieces[shape.first_piece + i];
		RiftMatrix matrix = rift_matrix_multiply(&placed, &piece->matrix);
		pieces[i].model = piece->model;
		store_matrix(&matrix, pieces[i].matrix);
	}
	return shape.piece_count;
}

static void set_state(RiftRock *rock, RiftLiveBlock *block, uint32_t cell, RiftRockState state)
{
	block->counts[rock->states[cell]]--;
	block->counts[state]++;
	rock->states[cell] = (uint8_t)state;
}

bool rift_rock_dig(RiftRock *rock, uint32_t cell, RiftRockSpawns *spawns)
{
	RiftRockSpawns unwanted;
	spawns = spawns ? spawns : &unwanted;
	*spawns = (RiftRockSpawns){0};
	RiftLiveBlock *block = block_of(rock, cell);
	if (!block || !rift_rock_is_solid(rock, cell))
		return false;
	set_state(rock, block, cell, RIFT_ROCK_DUG);
	uint32_t neighbours[RIFT_ROCK_FACES];
	rift_rock_neighbours(block->record, cell - block->first_cell, neighbours);
	for (int face = 0; face < RIFT_ROCK_FACES; face++)
	{
		uint32_t behind = block->first_cell + neighbours[face];
		if (neighbours[face] == UINT32_MAX || rock->states[behind] != RIFT_ROCK_HIDDEN)
			continue;
		set_state(rock, block, behind, RIFT_ROCK_PRESENT);
		spawns->cells[spawns->count++] = behind;
	}
	return true;
}
