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

static void block(RiftLattice *lattice, size_t first_spot, int axis, int step)
{
	lattice->walls[first_spot + (size_t)step * rift_lattice_stride(axis)] |= (uint8_t)(1 << axis);
	lattice->has_inner_walls |= step < RIFT_VOXEL_SPOTS - 1;
}

/* One ray finds the next blocked step of a row of spots. A wall through a spot blocks the steps on both sides. */
static void scan_row(RiftLattice *lattice, RiftSight *sight, RiftVec3 start, size_t first_spot, int axis, double size)
{
	RiftVec3 direction = rift_side_direction(axis);
	for (int step = 0; step < RIFT_VOXEL_SPOTS;)
	{
		double from = step * size - RIFT_SIGHT_OVERSHOOT, to = RIFT_VOXEL_SPOTS * size + RIFT_SIGHT_OVERSHOOT;
		RiftRayHit hit;
		if (!rift_sight_cast(sight, rift_vec3_add(start, rift_vec3_scale(direction, from)), direction, to - from, &hit))
			return;
		while (step < RIFT_VOXEL_SPOTS - 1 && (step + 1) * size + RIFT_SIGHT_OVERSHOOT < from + hit.t)
			step++;
		block(lattice, first_spot, axis, step++);
	}
}

static void find_walls(RiftLattice *lattice, const RiftSoundPlan *plan, RiftCoord voxel, RiftBounds solid)
{
	RiftSight sight = {plan->colliders, INT64_MAX};
	double size = rift_spot_size(&plan->grid);
	for (int axis = 0; axis < 3; axis++)
		for (int row = 0; row < RIFT_VOXEL_SPOTS * RIFT_VOXEL_SPOTS; row++)
		{
			RiftCoord spot = rift_lattice_face(axis, row);
			RiftVec3 start = rift_cube_centre(rift_coord_within(voxel, RIFT_VOXEL_SPOTS, spot), size);
			RiftVec3 end = rift_vec3_add(start, rift_vec3_scale(rift_side_direction(axis), plan->grid.voxel_size));
			if (rift_bounds_overlap(solid, (RiftBounds){start, end}))
				scan_row(lattice, &sight, start, rift_number_in_cube(spot, RIFT_VOXEL_SPOTS), axis, size);
		}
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
	RiftBounds solid =
	    rift_ray_scene_extent(plan->colliders, rift_lattice_bounds(&plan->grid, voxel, 1), rift_spot_size(&plan->grid));
	if (rift_bounds_is_empty(solid))
		return false;
	rift_lattice_clear(lattice);
	find_walls(lattice, plan, voxel, rift_bounds_grow(solid, SLACK));
	if (lattice->has_inner_walls)
		find_rooms(lattice);
	return true;
}
