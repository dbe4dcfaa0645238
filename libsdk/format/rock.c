#include "format/rock.h"

void rift_rock_locate(const RiftRockBlockRecord *block, uint32_t cell, uint32_t at[3])
{
	at[0] = cell % block->cells[0];
	at[2] = cell / block->cells[0] % block->cells[2];
	at[1] = cell / block->cells[0] / block->cells[2];
}

RiftVec3 rift_rock_centre(const RiftRockBlockRecord *block, uint32_t cell)
{
	uint32_t at[3];
	rift_rock_locate(block, cell, at);
	return rift_matrix_point(&block->matrix, (RiftVec3){at[0] + 0.5, at[1] + 0.5, at[2] + 0.5});
}

void rift_rock_neighbours(const RiftRockBlockRecord *block, uint32_t cell, uint32_t neighbours[RIFT_ROCK_FACES])
{
	uint32_t at[3], row = block->cells[0], layer = row * block->cells[2];
	rift_rock_locate(block, cell, at);
	neighbours[RIFT_ROCK_BOTTOM] = at[1] > 0 ? cell - layer : UINT32_MAX;
	neighbours[RIFT_ROCK_NORTH] = at[2] > 0 ? cell - row : UINT32_MAX;
	neighbours[RIFT_ROCK_WEST] = at[0] > 0 ? cell - 1 : UINT32_MAX;
	neighbours[RIFT_ROCK_EAST] = at[0] + 1 < block->cells[0] ? cell + 1 : UINT32_MAX;
	neighbours[RIFT_ROCK_SOUTH] = at[2] + 1 < block->cells[2] ? cell + row : UINT32_MAX;
	neighbours[RIFT_ROCK_TOP] = at[1] + 1 < block->cells[1] ? cell + layer : UINT32_MAX;
}

bool rift_rock_is_shell(const RiftRockBlockRecord *block, const RiftRockCellRecord *cells, uint32_t cell)
{
	uint32_t neighbours[RIFT_ROCK_FACES];
	rift_rock_neighbours(block, cell, neighbours);
	bool touches_air = false;
	for (int face = 0; face < RIFT_ROCK_FACES; face++)
		touches_air |= neighbours[face] == UINT32_MAX ? (block->exposed >> face & 1) != 0
		                                              : cells[neighbours[face]].shape == RIFT_ROCK_GAP;
	return touches_air && cells[cell].shape != RIFT_ROCK_GAP;
}

/* A point on a diamond, moved out to the circle, which needs no sine. */
RiftQuat rift_rock_rotation(int16_t turn)
{
	double y = turn / 32768.0, w = 1 - fabs(y), length = sqrt(y * y + w * w);
	return (RiftQuat){.y = y / length, .w = w / length};
}

RiftMatrix rift_rock_cell_matrix(const RiftRockBlockRecord *block, uint32_t cell, int16_t turn)
{
	RiftMatrix turned = rift_matrix_compose((RiftVec3){0}, rift_rock_rotation(turn), (RiftVec3){1, 1, 1});
	RiftMatrix matrix = rift_matrix_multiply(&block->matrix, &turned);
	matrix.origin = rift_rock_centre(block, cell);
	return matrix;
}
