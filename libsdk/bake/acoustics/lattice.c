#include "bake/acoustics/lattice.h"

#include <string.h>

#define NO_HUB UINT16_MAX
#define SLACK (2 * RIFT_SIGHT_OVERSHOOT)

RiftBounds rift_lattice_bounds(const RiftSoundGrid *grid, RiftCoord first_voxel, int64_t side)
{
	RiftCoord first = rift_coord_within(first_voxel, RIFT_VOXEL_SPOTS, rift_coord_all(0));
	RiftCoord last = rift_coord_add(first, rift_coord_all(side * RIFT_VOXEL_SPOTS));
	double size = rift_spot_size(grid);
	return rift_bounds_grow((RiftBounds){rift_cube_centre(first, size), rift_cube_centre(last, size)}, SLACK);
}

void rift_lattice_clear(RiftLattice *lattice)
{
	memset(lattice, 0, sizeof *lattice);
	for (size_t spot = 0; spot < RIFT_LATTICE_SPOTS; spot++)
		lattice->hubs[spot] = RIFT_LATTICE_CENTRE;
}

/* A row of spots along an axis, from the step that its scan has come to. */
typedef struct Row
{
	RiftVec3 offset;
	size_t first_spot;
	int step;
} Row;

/* The rows along one axis that may still hold a wall. */
typedef struct Scan
{
	RiftRayBatch comb;
	RiftVec3 starts[RIFT_LATTICE_FACE];
	Row rows[RIFT_LATTICE_FACE];
	int axis, last_step;
	double size;
} Scan;

static inline void add_row(Scan *scan, Row row)
{
	if (row.step > scan->last_step)
		return;
	float reach = (float)((scan->last_step + 1 - row.step) * scan->size + 2 * RIFT_SIGHT_OVERSHOOT);
	scan->comb.reach = RIFT_MAX(scan->comb.reach, reach);
	scan->starts[scan->comb.count] =
	    rift_vec3_add(row.offset, rift_vec3_scale(scan->comb.direction, row.step * scan->size));
	scan->rows[scan->comb.count++] = row;
}

/* Finds the next blocked step of each row. A wall through a spot is found twice, and blocks the steps on both sides. */
static void scan_rows(RiftLattice *lattice, Scan *scan, const RiftRayScene *colliders)
{
	float distances[RIFT_LATTICE_FACE];
	uint64_t hits = rift_ray_scene_cast_batch(colliders, &scan->comb, distances, NULL, &(int64_t){INT64_MAX});
	size_t stride = rift_lattice_stride(scan->axis);
	scan->comb.count = 0;
	scan->comb.reach = 0;
	for (; hits; hits &= hits - 1)
	{
		Row row = scan->rows[__builtin_ctzll(hits)];
		row.step += (int)((distances[__builtin_ctzll(hits)] - 2 * RIFT_SIGHT_OVERSHOOT) / scan->size);
		if (row.step > scan->last_step)
			continue;
		lattice->walls[row.first_spot + (size_t)row.step * stride] |= (uint8_t)(1 << scan->axis);
		lattice->has_inner_walls |= ++row.step < RIFT_VOXEL_SPOTS;
		add_row(scan, row);
	}
}

/* `solid` is round what the voxel holds, in steps from its first spot, which is at `corner`. */
static void find_walls(RiftLattice *lattice, const RiftSoundPlan *plan, RiftVec3 corner, RiftBounds solid, int axis)
{
	Scan scan;
	RiftVec3 direction = rift_side_direction(axis);
	scan.comb = (RiftRayBatch){rift_vec3_sub(corner, rift_vec3_scale(direction, RIFT_SIGHT_OVERSHOOT)), scan.starts,
	                           .is_comb = true, .direction = direction};
	scan.axis = axis;
	scan.size = rift_spot_size(&plan->grid);
	scan.last_step = (int)fmin(rift_vec3_axis(solid.max, axis), RIFT_VOXEL_SPOTS - 1);
	int first_step = (int)fmin(rift_vec3_axis(solid.min, axis), RIFT_VOXEL_SPOTS - 1);
	RiftVec3 within = rift_vec3_scale(direction, rift_vec3_axis(solid.min, axis));
	for (int number = 0; number < RIFT_LATTICE_FACE; number++)
	{
		RiftCoord first = rift_lattice_face(axis, number);
		if (rift_bounds_contain(solid, rift_vec3_add(rift_coord_vector(first), within)))
			add_row(&scan, (Row){rift_vec3_scale(rift_coord_vector(first), scan.size),
			                     rift_number_in_cube(first, RIFT_VOXEL_SPOTS), first_step});
	}
	while (scan.comb.count > 0)
		scan_rows(lattice, &scan, plan->colliders);
}

/* Lists the spots of the seed's room, and gives them the seed as their hub. */
static size_t flood(RiftLattice *lattice, size_t seed, uint16_t *room)
{
	size_t count = 0;
	room[count++] = lattice->hubs[seed] = (uint16_t)seed;
	for (size_t i = 0; i < count; i++)
	{
		RiftCoord at = rift_coord_in_cube(room[i], RIFT_VOXEL_SPOTS);
#pragma GCC unroll 6
		for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
		{
			size_t next = side < 3 ? room[i] + rift_lattice_stride(side) : room[i] - rift_lattice_stride(side % 3);
			if (at.of[side % 3] == (side < 3 ? RIFT_VOXEL_SPOTS - 1 : 0) || lattice->hubs[next] != NO_HUB ||
			    lattice->walls[side < 3 ? room[i] : next] >> side % 3 & 1)
				continue;
			lattice->hubs[next] = (uint16_t)seed;
			room[count++] = (uint16_t)next;
		}
	}
	return count;
}

static uint16_t middle_of(const uint16_t *room, size_t count)
{
	RiftCoord sum = {0};
	for (size_t i = 0; i < count; i++)
		sum = rift_coord_add(sum, rift_coord_in_cube(room[i], RIFT_VOXEL_SPOTS));
	uint16_t best = room[0];
	int64_t least = INT64_MAX;
	for (size_t i = 0; i < count; i++)
	{
		RiftCoord away = rift_coord_within(rift_coord_in_cube(room[i], RIFT_VOXEL_SPOTS), -(int64_t)count, sum);
		int64_t squared = away.of[0] * away.of[0] + away.of[1] * away.of[1] + away.of[2] * away.of[2];
		best = squared < least ? room[i] : best;
		least = RIFT_MIN(least, squared);
	}
	return best;
}

static void find_rooms(RiftLattice *lattice)
{
	uint16_t room[RIFT_LATTICE_SPOTS];
	memset(lattice->hubs, 0xff, sizeof lattice->hubs);
	flood(lattice, RIFT_LATTICE_CENTRE, room);
	for (size_t seed = 0; seed < RIFT_LATTICE_SPOTS; seed++)
	{
		if (lattice->hubs[seed] != NO_HUB)
			continue;
		size_t count = flood(lattice, seed, room);
		uint16_t hub = middle_of(room, count);
		for (size_t i = 0; i < count; i++)
			lattice->hubs[room[i]] = hub;
	}
}

bool rift_lattice_scan(RiftLattice *lattice, const RiftSoundPlan *plan, RiftCoord voxel)
{
	double size = rift_spot_size(&plan->grid);
	RiftBounds solid = rift_ray_scene_extent(plan->colliders, rift_lattice_bounds(&plan->grid, voxel, 1), size);
	if (rift_bounds_is_empty(solid))
		return false;
	rift_lattice_clear(lattice);
	RiftVec3 corner = rift_cube_centre(rift_coord_within(voxel, RIFT_VOXEL_SPOTS, rift_coord_all(0)), size);
	solid = rift_bounds_grow(solid, SLACK);
	solid = (RiftBounds){rift_vec3_scale(rift_vec3_sub(solid.min, corner), 1 / size),
	                     rift_vec3_scale(rift_vec3_sub(solid.max, corner), 1 / size)};
	for (int axis = 0; axis < 3; axis++)
		find_walls(lattice, plan, corner, solid, axis);
	if (lattice->has_inner_walls)
		find_rooms(lattice);
	return true;
}
