/* The zips of an installed game. */
#ifndef RIFT_VFS_PACKS_H
#define RIFT_VFS_PACKS_H

#include "base/file.h"

/* In load order, each named by its whole path. `folder` holds them, or is the game's own, with `packs/` in it. */
bool rift_packs_list(const char *folder, RiftFolderEntries *packs, RiftArena *arena, RiftTask *task);

#endif
