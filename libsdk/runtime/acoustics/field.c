#include "runtime/acoustics/field.h"

#define FADE_VOXELS 5
/* Where the centres in sight have less than this of the interpolation's weight, a probe makes up the rest. */
#define ENOUGH_IN_SIGHT 0.75f

static const RiftSoundBrick *find_brick(const RiftSoundField *field, RiftCoord place)
{
	size_t low = 0, high = field->brick_count;
	while (low < high)
	{
		size_t middle = low + (high - low) / 2;
		int order = rift_coord_compare(field->bricks[middle].place, place);
		if (order == 0)
			return &field->bricks[middle];
		low = order < 0 ? middle + 1 : low;
		high = order < 0 ? high : middle;
	}
	return NULL;
}

RiftVoxel rift_field_voxel(const RiftSoundField *field, RiftCoord voxel)
{
	RiftCoord place = rift_coord_divide(voxel, RIFT_BRICK_SIDE);
	const RiftSoundBrick *brick = find_brick(field, place);
	size_t number = rift_number_in_cube(rift_coord_within(place, -RIFT_BRICK_SIDE, voxel), RIFT_BRICK_SIDE);
	uint64_t bit = (uint64_t)1 << number % 64;
	if (!brick || !(brick->data->is_stored[number / 64] & bit))
		return (RiftVoxel){.weights = RIFT_OPEN_AIR};

	int rank = __builtin_popcountll(brick->data->is_stored[number / 64] & (bit - 1));
	for (size_t layer = 0; layer < number / 64; layer++)
		rank += __builtin_popcountll(brick->data->is_stored[layer]);
	const RiftSoundVoxel *stored = &brick->data->voxels[rank];
	const uint8_t *weights = stored->weights;
	uint32_t first = rank ? stored[-1].flags_and_end >> RIFT_VOXEL_FLAG_BITS : 0;
	return (RiftVoxel){(RiftLanes){weights[0], weights[1], weights[2], weights[3]} / 255,
	                   (uint8_t)stored->flags_and_end, brick->passages + first,
	                   (stored->flags_and_end >> RIFT_VOXEL_FLAG_BITS) - first};
}

static float corner_weight(RiftVec3 place, RiftCoord voxel)
{
	RiftVec3 away = rift_vec3_abs(rift_vec3_sub(place, rift_coord_vector(voxel)));
	return (float)((1 - away.x) * (1 - away.y) * (1 - away.z));
}

static RiftLanes interpolate(const RiftSoundField *field, RiftSight *sight, RiftVec3 point)
{
	RiftVec3 place = rift_cube_place(point, field->grid.voxel_size);
	RiftLanes sum = {0};
	float in_sight = 0;
	for (size_t corner = 0; corner < 8; corner++)
	{
		RiftCoord coord = rift_coord_add(rift_coord_floor(place), rift_coord_in_cube(corner, 2));
		RiftVoxel voxel = rift_field_voxel(field, coord);
		float weight = corner_weight(place, coord);
		if (weight < 1e-6f || voxel.flags & RIFT_VOXEL_BURIED ||
		    !rift_sight_is_clear(sight, point, rift_cube_centre(coord, field->grid.voxel_size)))
			continue;
		sum += voxel.weights * weight;
		in_sight += weight;
	}
	if (in_sight >= ENOUGH_IN_SIGHT)
		return sum / in_sight;
	RiftProbe own = rift_probe(sight, point, 0);
	if (own.flags & RIFT_VOXEL_BURIED && in_sight > 0)
		return sum / in_sight;
	return (sum + rift_stretch_shares(rift_probe_shares(own)) * (ENOUGH_IN_SIGHT - in_sight)) / ENOUGH_IN_SIGHT;
}

RiftLanes rift_field_reverb(const RiftSoundField *field, RiftSight *sight, RiftVec3 point)
{
	const RiftSoundGrid *grid = &field->grid;
	RiftVec3 inside =
	    rift_vec3_max(rift_vec3_min(point, rift_cube_centre(rift_coord_load(grid->high), grid->voxel_size)),
	                  rift_cube_centre(rift_coord_load(grid->low), grid->voxel_size));
	double fade = rift_vec3_distance(point, inside) / (FADE_VOXELS * grid->voxel_size);
	if (fade >= 1)
		return RIFT_OPEN_AIR;
	RiftLanes weights = interpolate(field, sight, inside);
	return rift_lanes_min(weights + (RIFT_OPEN_AIR - weights) * (float)fade, rift_lanes(1));
}
