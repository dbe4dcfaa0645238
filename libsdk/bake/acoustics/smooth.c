/* From the probes in and round a brick to its weights. Nothing passes between centres that do not see each other. */
#include "bake/acoustics/stages.h"

#define RIM RIFT_SMOOTHING_PASSES
#define SIDE (RIFT_BRICK_SIDE + 2 * RIM)
#define SAMPLES ((size_t)SIDE * SIDE * SIDE)

typedef struct Sample
{
	/* Before the first pass, and after each. */
	RiftLanes shares[RIFT_SMOOTHING_PASSES + 1];
	uint8_t flags;
	bool is_in_grid, is_probed;
	/* Once it has been smoothed, a buried sample may have the mean of its neighbours. */
	bool has_shares;
	/* How many steps on from here smoothing needs true shares, and not open air in their place. */
	int8_t reach;
} Sample;

typedef struct Patch
{
	const RiftSoundPlan *plan;
	RiftCoord first;
	Sample samples[SAMPLES];
} Patch;

static const ptrdiff_t STEPS[RIFT_VOXEL_SIDES] = {1, (ptrdiff_t)SIDE *SIDE, SIDE, -1, -(ptrdiff_t)SIDE *SIDE, -SIDE};

static bool is_within(size_t number, int64_t margin)
{
	return rift_coord_is_between(rift_coord_in_cube(number, SIDE), rift_coord_all(margin),
	                             rift_coord_all(SIDE - 1 - margin));
}

static RiftCoord voxel_of(const Patch *patch, size_t number)
{
	return rift_coord_add(patch->first, rift_coord_in_cube(number, SIDE));
}

static void take_probe(Sample *sample, RiftProbe probe)
{
	sample->shares[0] = rift_probe_shares(probe);
	sample->flags = probe.flags;
	sample->is_probed = true;
}

/* A mean of such shares is open air too. */
static bool is_open_air(const Sample *sample)
{
	return rift_lanes_bits(rift_stretch_shares(sample->shares[0]) == RIFT_OPEN_AIR) == 15;
}

/* Another shard's voxels are probed again here, which gives what that shard has. */
static void gather_samples(Patch *patch, RiftCoord middle)
{
	const RiftPlannedBrick *bricks[27];
	for (size_t i = 0; i < RIFT_COUNT(bricks); i++)
		bricks[i] = rift_planned_brick(
		    patch->plan, rift_coord_add(rift_coord_add(middle, rift_coord_all(-1)), rift_coord_in_cube(i, 3)));
	for (size_t i = 0; i < SAMPLES; i++)
	{
		RiftCoord voxel = voxel_of(patch, i), place = rift_coord_divide(voxel, RIFT_BRICK_SIDE);
		RiftCoord among = rift_coord_add(rift_coord_within(middle, -1, place), rift_coord_all(1));
		const RiftPlannedBrick *brick = bricks[rift_number_in_cube(among, 3)];
		Sample *sample = &patch->samples[i];
		*sample = (Sample){.shares = {RIFT_OPEN_AIR}, .is_in_grid = rift_grid_has(&patch->plan->grid, voxel)};
		if (!brick || !rift_needs_probe(patch->plan, brick, voxel))
			continue;
		size_t number = rift_number_in_cube(rift_coord_within(place, -RIFT_BRICK_SIDE, voxel), RIFT_BRICK_SIDE);
		take_probe(sample, brick->probes ? brick->probes[number] : rift_probe_voxel(patch->plan, voxel));
		/* It changes the voxels as far as the rim is wide, and they draw on others as far again. */
		sample->reach = is_open_air(sample) && !sample->flags ? 0 : 2 * RIM;
	}
}

static void spread_need(Patch *patch, size_t from)
{
	RiftCoord at = rift_coord_in_cube(from, SIDE);
	for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
	{
		if (at.of[side % 3] == (side < 3 ? SIDE - 1 : 0))
			continue;
		size_t number = from + (size_t)STEPS[side];
		Sample *next = &patch->samples[number];
		next->reach = (int8_t)RIFT_MAX(next->reach, patch->samples[from].reach - 1);
		if (next->is_in_grid && !next->is_probed)
			take_probe(next, rift_probe_voxel(patch->plan, voxel_of(patch, number)));
	}
}

/* Open air stands in for a voxel that had no rays, unless it is smoothed together with something else. */
static void probe_where_it_tells(Patch *patch)
{
	for (int reach = 2 * RIM; reach > 0; reach--)
		for (size_t i = 0; i < SAMPLES; i++)
			if (patch->samples[i].reach == reach)
				spread_need(patch, i);
}

/* Each end has a say, so that the two always agree. */
static bool is_blocked(const Sample *sample, int side)
{
	return (sample->flags >> side | sample[STEPS[side]].flags >> rift_opposite_side(side)) & 1;
}

static int add_neighbours(const Sample *sample, size_t pass, bool must_be_seen, RiftLanes *sum)
{
	int count = 0;
	for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
	{
		const Sample *next = &sample[STEPS[side]];
		if (!next->is_in_grid || next->flags & RIFT_VOXEL_BURIED || (must_be_seen && is_blocked(sample, side)))
			continue;
		*sum += next->shares[pass];
		count++;
	}
	return count;
}

static void smooth_sample(Sample *sample, size_t pass)
{
	RiftLanes sum = {0};
	int count = add_neighbours(sample, pass, true, &sum);
	bool is_buried = sample->flags & RIFT_VOXEL_BURIED;
	if (is_buried && count == 0)
		count = add_neighbours(sample, pass, false, &sum);
	sample->has_shares = !is_buried || count > 0;
	sample->shares[pass + 1] =
	    is_buried ? sum / (float)RIFT_MAX(count, 1) : rift_smooth_shares(sample->shares[pass], sum, count);
}

static RiftSoundVoxel finish_sample(const Sample *sample)
{
	RiftLanes weights = sample->is_in_grid ? rift_stretch_shares(sample->shares[RIFT_SMOOTHING_PASSES]) : RIFT_OPEN_AIR;
	RiftSoundVoxel voxel = {.flags_and_end = sample->has_shares ? 0 : RIFT_VOXEL_BURIED};
	for (int k = 0; k < 4; k++)
		voxel.weights[k] = (uint8_t)(weights[k] * 255 + 0.5f);
	for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
		voxel.flags_and_end |= (uint32_t)is_blocked(sample, side) << side;
	return voxel;
}

void rift_smooth_brick(const RiftSoundPlan *plan, const RiftPlannedBrick *brick, RiftSoundVoxel *voxels,
                       RiftArena *scratch)
{
	Patch *patch = RIFT_NEW_RAW(scratch, Patch, 1);
	patch->plan = plan;
	patch->first = rift_coord_within(brick->place, RIFT_BRICK_SIDE, rift_coord_all(-RIM));
	gather_samples(patch, brick->place);
	probe_where_it_tells(patch);
	for (size_t pass = 0; pass < RIFT_SMOOTHING_PASSES; pass++)
		for (size_t i = 0; i < SAMPLES; i++)
			if (is_within(i, (int64_t)pass + 1))
				smooth_sample(&patch->samples[i], pass);
	for (size_t i = 0; i < RIFT_BRICK_VOXELS; i++)
	{
		RiftCoord at = rift_coord_add(rift_coord_in_cube(i, RIFT_BRICK_SIDE), rift_coord_all(RIM));
		voxels[i] = finish_sample(&patch->samples[rift_number_in_cube(at, SIDE)]);
	}
}
