/* A test range: the game's side of a world, made of balls and endless planes. */
#ifndef RIFT_SCENARIO_RANGE_H
#define RIFT_SCENARIO_RANGE_H

#include "base/str.h"
#include "geom/vector.h"
#include "riftmod/runtime.h"

typedef struct RiftBall
{
	RiftItemId item;
	double radius;
} RiftBall;

typedef struct RiftPlane
{
	RiftXyz point, normal;
} RiftPlane;

/* It must not move while its world lives. */
typedef struct RiftRange
{
	RiftWorld *world;
	RIFT_ARRAY(RiftBall) balls;
	RIFT_ARRAY(RiftPlane) planes;
} RiftRange;

/* Makes the world. Its `cast` is the range's. */
bool rift_range_open(RiftRange *range, const RiftMods *mods, RiftWorldDef def, RiftError *error);

#endif
