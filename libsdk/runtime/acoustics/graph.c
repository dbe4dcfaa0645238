#include "runtime/acoustics/graph.h"

static size_t follow_passages(RiftCoord coord, const RiftVoxel *voxel, RiftCoord spot, RiftSpotVisit *visit,
                              void *context)
{
	RiftCoord own = rift_coord_within(coord, -RIFT_VOXEL_SPOTS, spot);
	int64_t end = own.of[0] | own.of[1] << 4 | own.of[2] << 8;
	for (size_t i = 0; i < voxel->passage_count; i++)
		for (size_t k = 0; k < 2; k++)
			if (voxel->passages[i].ends[k] == end)
				visit(context, rift_passage_spot(coord, voxel->passages[i].ends[1 - k]));
	return 1 + voxel->passage_count;
}

size_t rift_graph_neighbours(const RiftSoundField *field, RiftCoord spot, RiftSpotVisit *visit, void *context)
{
	RiftCoord coord = rift_coord_divide(spot, RIFT_VOXEL_SPOTS);
	RiftVoxel voxel = rift_field_voxel(field, coord);
	bool is_centre = rift_coord_compare(spot, rift_centre_spot(coord)) == 0;
	for (int side = 0; is_centre && side < RIFT_VOXEL_SIDES; side++)
		if (!(voxel.flags >> side & 1))
			visit(context, rift_coord_step(spot, side, RIFT_VOXEL_SPOTS));
	size_t work = follow_passages(coord, &voxel, spot, visit, context);
	/* A passage between two voxels is stored with the lower. */
	for (int axis = 0; axis < 3; axis++)
	{
		RiftCoord lower = rift_coord_step(coord, axis, -1);
		voxel = rift_field_voxel(field, lower);
		work += follow_passages(lower, &voxel, spot, visit, context);
	}
	return work;
}

size_t rift_graph_around(const RiftSoundField *field, RiftVec3 point, RiftSpotVisit *visit, void *context)
{
	RiftCoord first = rift_coord_floor(rift_cube_place(point, field->grid.voxel_size));
	size_t work = 0;
	for (size_t corner = 0; corner < 8; corner++)
	{
		RiftCoord coord = rift_coord_add(first, rift_coord_in_cube(corner, 2));
		RiftVoxel voxel = rift_field_voxel(field, coord);
		visit(context, rift_centre_spot(coord));
		for (size_t i = 0; i < 2 * voxel.passage_count; i++)
			visit(context, rift_passage_spot(coord, voxel.passages[i / 2].ends[i % 2]));
		work += 1 + voxel.passage_count;
	}
	return work;
}
