/* A place on a map that missions refer to: where to go, where creatures appear, where the player starts. */
#ifndef RIFT_BEHAVIOUR_NAMED_POINT_H
#define RIFT_BEHAVIOUR_NAMED_POINT_H

#include "base/str.h"
#include "geom/vector.h"

#define RIFT_POINT_DEFAULT_RADIUS 2.0
/* Where the player starts, unless a mission says otherwise. */
#define RIFT_START_POINT "spawn"

/* Several may share a name, as when a tile is placed twice. To reach any of them is to reach the name. */
typedef struct RiftNamedPoint
{
	/* As rift_point_name gives it. */
	RiftStr name;
	/* `facing` has length 1. */
	RiftVec3 position, facing;
	/* Along the ground. Whoever is no further from it than this is at it. */
	double radius;
} RiftNamedPoint;

typedef RIFT_ARRAY(RiftNamedPoint) RiftNamedPoints;

/* The form in which names are compared: lower case, with `_` for a space, and without a dot and what follows it. */
RiftStr rift_point_name(RiftArena *arena, RiftStr written);

#endif
