/* What the space round a point sounds like, from rays. The bake probes voxels, and the runtime nooks between them. */
#ifndef RIFT_RUNTIME_ACOUSTICS_PROBE_H
#define RIFT_RUNTIME_ACOUSTICS_PROBE_H

#include "geom/lanes.h"
#include "runtime/acoustics/sight.h"

#define RIFT_PROBE_RAYS 42
#define RIFT_PROBE_REACH 100.0
/*
 * A point that is this far to one side of everything in reach is in open air. 25 rays miss, and the 17 others draw the
 * centre less than 1 m their way, so that none hits within 12 m.
 */
#define RIFT_OPEN_AIR_CLEARANCE 13.0

/* Weights are near, middle, far and outdoors. Open air is the same before and after the stretch. */
#define RIFT_OPEN_AIR ((RiftLanes){0, 0, 1, 1})

/* Zeroed is all far, with no miss. */
typedef struct RiftProbe
{
	/* Counts of rays. */
	uint8_t near_hits, middle_hits, misses;
	/* As a voxel's: the blocked sides, and RIFT_VOXEL_BURIED if every ray met the back of a face. */
	uint8_t flags;
} RiftProbe;

/* A side is blocked if a collider lies that way within `side_reach`. */
RiftProbe rift_probe(RiftSight *sight, RiftVec3 point, double side_reach);

/* Shares of the rays, which are what is smoothed. */
RiftLanes rift_probe_shares(RiftProbe probe);
RiftLanes rift_stretch_shares(RiftLanes shares);

#endif
