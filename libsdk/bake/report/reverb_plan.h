/* The reverb that a standing listener hears all over a map, floor by floor, as the runtime would give it. */
#ifndef RIFT_BAKE_REPORT_REVERB_PLAN_H
#define RIFT_BAKE_REPORT_REVERB_PLAN_H

#include "bake/acoustics/acoustics.h"

#define RIFT_PLAN_STOREYS 4
#define RIFT_EAR_HEIGHT 1.6

typedef struct RiftReverbPixel
{
	RiftLanes weights;
	/* False where there is no such floor, or it is another shard's. */
	bool is_shown;
	/* Within a pixel of a wall. */
	bool is_wall;
	/* Under the back of a face and between four more, or else under any other. */
	bool is_solid, is_room;
} RiftReverbPixel;

typedef struct RiftReverbPlan
{
	/* What it shows. Pixels are square, and rows run along Z. */
	RiftBounds bounds;
	double pixel_size;
	size_t width, height;
	/* The lowest floor at each pixel, the one above that, and so on. */
	RiftReverbPixel *storeys[RIFT_PLAN_STOREYS];
	/* Colliders that lie too far from the rest to be shown with them. */
	size_t stray_count;
} RiftReverbPlan;

/* For a map that has colliders. */
RiftReverbPlan rift_reverb_plan(const RiftBakedSound *sound, RiftArena *arena, size_t jobs);

#endif
