/* What the runtime's maps and worlds take from a mounted set, beyond the public calls. */
#ifndef RIFT_RUNTIME_CONTENT_H
#define RIFT_RUNTIME_CONTENT_H

#include "runtime/section.h"

const RiftAllocator *rift_mods_allocator(const RiftMods *mods);

/* The number of the last bundle that has the map with this key, or SIZE_MAX. */
size_t rift_mods_map_winner(const RiftMods *mods, uint64_t key);
/* Each map's section in the bundle that won it, in load order. NULL past the last. */
const RiftSection *rift_mods_map(const RiftMods *mods, size_t number);

/*
 * The tables of a definition's compiled behaviour, after patches, with their checksums verified. Definitions of one
 * bundle that share a behaviour give the same address. One that has none gives true and a size of 0.
 */
bool rift_definition_machine(RiftData definition, const void **bytes, size_t *size, RiftError *error);

#endif
