/* Telling one mod from a folder of several. */
#ifndef RIFT_PIPELINE_MODS_H
#define RIFT_PIPELINE_MODS_H

#include "vfs/vfs.h"

/* The folders of a tree that are each a mod, sorted. The empty one, which is always first, has whatever is left. */
RiftStrList rift_find_mods(RiftArena *arena, const RiftVfs *tree, bool *is_top_a_mod);

#endif
