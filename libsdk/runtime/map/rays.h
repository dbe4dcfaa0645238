/* What the rest of the runtime takes from a map's ray caster. */
#ifndef RIFT_RUNTIME_MAP_RAYS_H
#define RIFT_RUNTIME_MAP_RAYS_H

#include "geom/raycast.h"
#include "runtime/map/map.h"

/* One scene of the whole map, for work that must not allocate later. Ask once. It lasts as long as the caster. */
const RiftRayScene *rift_map_all_colliders(RiftMapCaster *caster, RiftError *error);

#endif
