/* The objects that the low layer can do without. */
#ifndef RIFT_BAKE_LOW_LITTER_H
#define RIFT_BAKE_LOW_LITTER_H

#include "bake/bake.h"

/* For each of the bake's objects: whether it is too small to hide a crouching player, even with its neighbours. */
bool *rift_find_litter(const RiftBake *bake, RiftArena *arena);

#endif
