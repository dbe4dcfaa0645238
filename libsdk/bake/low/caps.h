/*
 * Walls often have holes that separate panes and doors plug. Simplified apart, the two would open gaps between them.
 * A cap closes such a hole in the wall itself, in the plug's colour.
 */
#ifndef RIFT_BAKE_LOW_CAPS_H
#define RIFT_BAKE_LOW_CAPS_H

#include "bake/low/surface.h"

void rift_cap_plugged_holes(RiftSurface *surface, RiftArena *arena);

#endif
