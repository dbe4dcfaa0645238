/* The ways between spots that the bake found: from centre to centre where no flag forbids it, and the passages. */
#ifndef RIFT_RUNTIME_ACOUSTICS_GRAPH_H
#define RIFT_RUNTIME_ACOUSTICS_GRAPH_H

#include "runtime/acoustics/field.h"

typedef void RiftSpotVisit(void *context, RiftCoord spot);

/* Visits the far end of each way from a spot. Both give how much they looked at. */
size_t rift_graph_neighbours(const RiftSoundField *field, RiftCoord spot, RiftSpotVisit *visit, void *context);
/* Visits the spots that have ways, in the eight voxels round a point. Some come more than once. */
size_t rift_graph_around(const RiftSoundField *field, RiftVec3 point, RiftSpotVisit *visit, void *context);

#endif
