/* Cutting a flat polygon, convex or not, into triangles. */
#ifndef RIFT_SCENE_POLYGON_H
#define RIFT_SCENE_POLYGON_H

#include "base/memory.h"
#include "geom/vector.h"

/* Twice the polygon's area long. */
RiftVec3 rift_polygon_normal(const RiftVec3 *corners, size_t count);

/* Three corners for each of `count - 2` triangles, in `scratch`. NULL if the outline is too intricate to cut quickly.
 */
const uint32_t *rift_polygon_triangles(const RiftVec3 *corners, size_t count, RiftArena *scratch);

#endif
