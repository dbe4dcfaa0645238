/* The space in which a prop hides a target from the camera. */
#ifndef RIFT_RUNTIME_MAP_CYLINDER_H
#define RIFT_RUNTIME_MAP_CYLINDER_H

#include "runtime/map/search.h"

/* From the camera to the target, less what is below `floor`, or behind the upright plane through the target. */
typedef struct RiftCutCylinder
{
	/* Its margin is the radius. */
	RiftMapLine axis;
	double floor;
} RiftCutCylinder;

bool rift_cylinder_touches(const RiftCutCylinder *cylinder, RiftBounds box);

#endif
