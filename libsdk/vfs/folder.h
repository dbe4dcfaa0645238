/* The files below a folder on disk. */
#ifndef RIFT_VFS_FOLDER_H
#define RIFT_VFS_FOLDER_H

#include "vfs/archive.h"

/* A folder below the top that holds a file of this name is an output, and is passed over. */
#define RIFT_OUTPUT_MARK ".riftmod-output"

/* Whether a folder, given from the top of its tree, holds a tool's files and not the mod's. */
bool rift_folder_is_passed_over(RiftStr path);
bool rift_folder_walk(const char *root, RiftVfsFileList *files, RiftArena *arena, RiftTask *task);

#endif
