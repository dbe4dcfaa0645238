/* The parts of `riftmod inspect`. Each writes text or JSON members to the call's result. */
#ifndef RIFT_CLI_INSPECT_INSPECT_H
#define RIFT_CLI_INSPECT_INSPECT_H

#include "../command.h"
#include "runtime/verify.h"

/* The bundles have been verified. */
void describe_bundle(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps, size_t map_count);
void list_acoustics(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps);
void describe_mods(Invocation *call, const RiftMods *mods);
/* With every value that they set. In text, a value from another bundle than its definition's says which. */
void describe_definitions(Invocation *call, const RiftData *definitions, size_t count);
void list_terrain(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps, size_t count);

#endif
