/* Finding rock by place. Each block is tried in its own space, where its cells are cubes of side 1. */
#include "runtime/rock/rock.h"

static uint32_t cell_at(const RiftLiveBlock *block, const double at[3])
{
	const uint32_t *size = block->record->cells;
	for (int axis = 0; axis < 3; axis++)
		if (!(at[axis] >= 0 && at[axis] < size[axis]))
			return RIFT_MAP_NONE;
	return block->first_cell + ((uint32_t)at[1] * size[2] + (uint32_t)at[2]) * size[0] + (uint32_t)at[0];
}

uint32_t rift_rock_at(const RiftRock *rock, const double position[3])
{
	for (const RiftLiveBlock *block = rock->blocks; block < rock->blocks + rock->tables.header.block_count; block++)
	{
		RiftVec3 local = rift_matrix_point(&block->inverse, rift_vec3_of(position));
		uint32_t cell = cell_at(block, (double[]){local.x, local.y, local.z});
		if (cell != RIFT_MAP_NONE && rift_rock_is_solid(rock, cell))
			return cell;
	}
	return RIFT_MAP_NONE;
}

typedef struct March
{
	double origin[3], direction[3];
	/* How far it has come, and how far it may go. */
	double distance, end;
	/* That of the last face crossed, or -1. */
	int axis;
} March;

static bool enter_block(March *march, const uint32_t size[3])
{
	for (int axis = 0; axis < 3; axis++)
	{
		double from = march->origin[axis], step = march->direction[axis];
		if (!isfinite(from) || !isfinite(step) || (step == 0 && (from < 0 || from >= size[axis])))
			return false;
		if (step == 0)
			continue;
		double entry = ((step > 0 ? 0 : size[axis]) - from) / step, exit = ((step > 0 ? size[axis] : 0) - from) / step;
		if (entry >= march->distance)
		{
			march->distance = entry;
			march->axis = axis;
		}
		if (exit <= 0)
			return false;
		march->end = exit < march->end ? exit : march->end;
	}
	return march->distance <= march->end && isfinite(march->distance);
}

/* Into the next cell. False if the sweep does not move. */
static bool advance(March *march, double at[3])
{
	march->distance = HUGE_VAL;
	for (int axis = 0; axis < 3; axis++)
	{
		double step = march->direction[axis];
		double crossing = step == 0 ? HUGE_VAL : (at[axis] + (step > 0) - march->origin[axis]) / step;
		if (crossing < march->distance)
		{
			march->distance = crossing;
			march->axis = axis;
		}
	}
	if (march->distance == HUGE_VAL)
		return false;
	at[march->axis] += march->direction[march->axis] > 0 ? 1 : -1;
	return march->distance <= march->end;
}

static uint32_t first_solid(const RiftRock *rock, const RiftLiveBlock *block, March *march)
{
	double at[3];
	for (int axis = 0; axis < 3; axis++)
		at[axis] = fmin(fmax(floor(march->origin[axis] + march->distance * march->direction[axis]), 0),
		                block->record->cells[axis] - 1);
	uint32_t cell = cell_at(block, at);
	while (cell != RIFT_MAP_NONE && !rift_rock_is_solid(rock, cell))
		cell = advance(march, at) ? cell_at(block, at) : RIFT_MAP_NONE;
	return cell;
}

static RiftXyz normal_of(const RiftLiveBlock *block, const March *march, RiftVec3 direction)
{
	const RiftMatrix *matrix = &block->record->matrix;
	const RiftVec3 axes[] = {matrix->x, matrix->y, matrix->z};
	RiftVec3 along = march->axis < 0 ? direction : rift_vec3_normalize(axes[march->axis]);
	double sign = rift_vec3_dot(along, direction) > 0 ? -1 : 1;
	return (RiftXyz){sign * along.x, sign * along.y, sign * along.z};
}

bool rift_rock_cast(const RiftRock *rock, const RiftSweep *sweep, RiftRockHit *hit)
{
	RiftVec3 origin = {sweep->origin.x, sweep->origin.y, sweep->origin.z};
	RiftVec3 direction = {sweep->direction.x, sweep->direction.y, sweep->direction.z};
	RiftRockHit nearest = {RIFT_MAP_NONE, .distance = sweep->length};
	for (const RiftLiveBlock *block = rock->blocks; block < rock->blocks + rock->tables.header.block_count; block++)
	{
		RiftVec3 from = rift_matrix_point(&block->inverse, origin);
		RiftVec3 step = rift_matrix_direction(&block->inverse, direction);
		March march = {{from.x, from.y, from.z}, {step.x, step.y, step.z}, 0, nearest.distance, -1};
		uint32_t cell = enter_block(&march, block->record->cells) ? first_solid(rock, block, &march) : RIFT_MAP_NONE;
		if (cell != RIFT_MAP_NONE)
			nearest = (RiftRockHit){cell, fabs(march.distance), normal_of(block, &march, direction)};
	}
	if (hit && nearest.cell != RIFT_MAP_NONE)
		*hit = nearest;
	return nearest.cell != RIFT_MAP_NONE;
}

static bool is_near(const RiftRockBlockRecord *block, RiftVec3 point, double reach)
{
	RiftVec3 half = {block->cells[0] / 2.0, block->cells[1] / 2.0, block->cells[2] / 2.0};
	RiftVec3 middle = rift_matrix_point(&block->matrix, half);
	return rift_vec3_distance(middle, point) <= reach + rift_vec3_distance(middle, block->matrix.origin);
}

const RiftRock *rift_rock_near(const RiftRock *rock, RiftVec3 centre, double reach, RiftRockExcerpt *excerpt)
{
	uint32_t count = 0;
	for (size_t i = 0; rock && i < rock->tables.header.block_count; i++)
	{
		if (!is_near(rock->blocks[i].record, centre, reach))
			continue;
		if (count == sizeof excerpt->blocks / sizeof *excerpt->blocks)
			return rock;
		excerpt->blocks[count++] = rock->blocks[i];
	}
	if (count == 0)
		return NULL;
	excerpt->rock = *rock;
	excerpt->rock.blocks = excerpt->blocks;
	excerpt->rock.tables.header.block_count = count;
	return &excerpt->rock;
}
