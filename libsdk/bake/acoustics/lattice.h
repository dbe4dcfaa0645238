/* The spots of one voxel: which neighbours a collider parts, and the rooms that this divides them into. */
#ifndef RIFT_BAKE_ACOUSTICS_LATTICE_H
#define RIFT_BAKE_ACOUSTICS_LATTICE_H

#include "bake/acoustics/stages.h"

#define RIFT_LATTICE_SPOTS ((size_t)RIFT_VOXEL_SPOTS * RIFT_VOXEL_SPOTS * RIFT_VOXEL_SPOTS)
#define RIFT_LATTICE_FACE (RIFT_VOXEL_SPOTS * RIFT_VOXEL_SPOTS)
#define RIFT_LATTICE_CENTRE (RIFT_LATTICE_SPOTS / 2)

/* Spots are numbered by rift_number_in_cube. */
typedef struct RiftLattice
{
	/* A bit for each axis along which the way to the next spot, which may be the next voxel's, is blocked. */
	uint8_t walls[RIFT_LATTICE_SPOTS];
	/* The spot that stands for its room: the voxel's centre, or else the spot nearest to the room's middle. */
	uint16_t hubs[RIFT_LATTICE_SPOTS];
	/* Between two of its own spots. */
	bool has_inner_walls;
} RiftLattice;

/* How much a spot's number rises with a step along an axis. */
static inline size_t rift_lattice_stride(int axis)
{
	return rift_number_in_cube(rift_coord_step(rift_coord_all(0), axis, 1), RIFT_VOXEL_SPOTS);
}

/* The `number`th spot, from 0 to 48, of the voxel's lowest layer across an axis. */
static inline RiftCoord rift_lattice_face(int axis, int64_t number)
{
	int64_t along = number % RIFT_VOXEL_SPOTS, across = number / RIFT_VOXEL_SPOTS;
	return (RiftCoord){{axis == 0 ? 0 : along, axis == 1 ? 0 : across, axis == 2 ? 0 : axis == 0 ? along : across}};
}

/* Round the spots of a cube of voxels, and the first spots of the next. */
RiftBounds rift_lattice_bounds(const RiftSoundGrid *grid, RiftCoord first_voxel, int64_t side);
/* False, with nothing written, if no collider comes near the voxel. */
bool rift_lattice_scan(RiftLattice *lattice, const RiftSoundPlan *plan, RiftCoord voxel);
void rift_lattice_clear(RiftLattice *lattice);

#endif
