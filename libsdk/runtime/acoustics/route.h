/* The shortest open way between two points. */
#ifndef RIFT_RUNTIME_ACOUSTICS_ROUTE_H
#define RIFT_RUNTIME_ACOUSTICS_ROUTE_H

#include "runtime/acoustics/field.h"
#include "runtime/acoustics/frontier.h"

/* Its length, or `longest` if no shorter one is found. The points have been settled. The frontier is scratch. */
double rift_route_length(const RiftSoundField *field, RiftSight *sight, RiftFrontier *frontier, RiftVec3 start,
                         RiftVec3 goal, double longest);

#endif
