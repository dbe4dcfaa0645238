/* The zips of an installed game. */
#ifndef RIFT_VFS_PACKS_H
#define RIFT_VFS_PACKS_H

#include "base/file.h"

/* `folder` holds them, or is the game's own, with `packs/` in it. Gives the one that holds them. */
const char *rift_packs_holder(RiftArena *arena, const char *folder);
/* In load order, each named by its whole path. */
bool rift_packs_list(const char *folder, RiftFolderEntries *packs, RiftArena *arena, RiftTask *task);
/* Changes whenever a pack is added, removed or rewritten, and costs only a look at the folder. */
bool rift_packs_stamp(const char *folder, uint64_t *stamp, RiftTask *task);

#endif
