/* The two halves of rift_bundle_verify. */
#ifndef RIFT_RUNTIME_VERIFY_H
#define RIFT_RUNTIME_VERIFY_H

#include "runtime/map/verify.h"

/* Every byte, and the structure of all but maps. */
bool rift_verify_content(const RiftBundle *bundle, RiftError *error);
/* Passes over those that `previous` has too. `totals` gets one for each map. Both may be NULL. */
bool rift_verify_maps(const RiftBundle *bundle, const RiftBundle *previous, RiftMapTotals *totals, RiftError *error);

#endif
