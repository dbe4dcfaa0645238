/* Where the voxels and spots of the sound grid are. The bake and the runtime share it. */
#ifndef RIFT_RUNTIME_ACOUSTICS_SPACE_H
#define RIFT_RUNTIME_ACOUSTICS_SPACE_H

#include "format/acoustics.h"
#include "geom/bounds.h"

/* The grid is moved by these odd few millimetres, so that no wall or floor at a round number runs through a spot. */
#define RIFT_GRID_NUDGE ((RiftVec3){0.0131, 0.0173, 0.0227})

/* Of a brick, a voxel or a spot, counted from the map's origin. */
typedef struct RiftCoord
{
	int64_t of[3];
} RiftCoord;

static inline RiftCoord rift_coord_load(const int32_t xyz[3])
{
	return (RiftCoord){{xyz[0], xyz[1], xyz[2]}};
}

static inline RiftCoord rift_coord_all(int64_t value)
{
	return (RiftCoord){{value, value, value}};
}

/* The `number`th of a cube with this side, counting along x, then z, then y. */
static inline RiftCoord rift_coord_in_cube(size_t number, size_t side)
{
	return (RiftCoord){{(int64_t)(number % side), (int64_t)(number / side / side), (int64_t)(number / side % side)}};
}

static inline size_t rift_number_in_cube(RiftCoord coord, size_t side)
{
	return ((size_t)coord.of[1] * side + (size_t)coord.of[2]) * side + (size_t)coord.of[0];
}

/* `coord * factor + more`. */
static inline RiftCoord rift_coord_within(RiftCoord coord, int64_t factor, RiftCoord more)
{
	return (RiftCoord){
	    {coord.of[0] * factor + more.of[0], coord.of[1] * factor + more.of[1], coord.of[2] * factor + more.of[2]}};
}

static inline RiftCoord rift_coord_add(RiftCoord a, RiftCoord b)
{
	return rift_coord_within(a, 1, b);
}

/* Rounds down. */
static inline RiftCoord rift_coord_divide(RiftCoord coord, int64_t divisor)
{
	for (int axis = 0; axis < 3; axis++)
		coord.of[axis] = coord.of[axis] / divisor - (coord.of[axis] % divisor < 0);
	return coord;
}

/* Sides are numbered as a voxel's flags are. */
static inline RiftCoord rift_coord_step(RiftCoord coord, int side, int64_t count)
{
	coord.of[side % 3] += side < 3 ? count : -count;
	return coord;
}

static inline int rift_opposite_side(int side)
{
	return (side + 3) % RIFT_VOXEL_SIDES;
}

/* In the order of a section's bricks. */
static inline int rift_coord_compare(RiftCoord a, RiftCoord b)
{
	int axis = a.of[2] != b.of[2] ? 2 : a.of[0] != b.of[0] ? 0 : 1;
	return (a.of[axis] > b.of[axis]) - (a.of[axis] < b.of[axis]);
}

static inline bool rift_coord_is_between(RiftCoord coord, RiftCoord low, RiftCoord high)
{
	for (int axis = 0; axis < 3; axis++)
		if (coord.of[axis] < low.of[axis] || coord.of[axis] > high.of[axis])
			return false;
	return true;
}

static inline bool rift_grid_has(const RiftSoundGrid *grid, RiftCoord voxel)
{
	return rift_coord_is_between(voxel, rift_coord_load(grid->low), rift_coord_load(grid->high));
}

static inline RiftVec3 rift_coord_vector(RiftCoord coord)
{
	return (RiftVec3){(double)coord.of[0], (double)coord.of[1], (double)coord.of[2]};
}

static inline RiftCoord rift_coord_floor(RiftVec3 v)
{
	return (RiftCoord){{(int64_t)floor(v.x), (int64_t)floor(v.y), (int64_t)floor(v.z)}};
}

/* The middle of a cube of this size: a voxel or a spot. */
static inline RiftVec3 rift_cube_centre(RiftCoord cube, double size)
{
	RiftVec3 place = rift_vec3_add(rift_coord_vector(cube), (RiftVec3){0.5, 0.5, 0.5});
	return rift_vec3_add(rift_vec3_scale(place, size), RIFT_GRID_NUDGE);
}

/* The reverse: whole numbers at the centres. */
static inline RiftVec3 rift_cube_place(RiftVec3 point, double size)
{
	return rift_vec3_sub(rift_vec3_scale(rift_vec3_sub(point, RIFT_GRID_NUDGE), 1 / size), (RiftVec3){0.5, 0.5, 0.5});
}

static inline double rift_spot_size(const RiftSoundGrid *grid)
{
	return grid->voxel_size / RIFT_VOXEL_SPOTS;
}

static inline RiftCoord rift_centre_spot(RiftCoord voxel)
{
	return rift_coord_within(voxel, RIFT_VOXEL_SPOTS, rift_coord_all(RIFT_MIDDLE_SPOT));
}

#endif
