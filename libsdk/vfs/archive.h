/* One zip, read through libzip. */
#ifndef RIFT_VFS_ARCHIVE_H
#define RIFT_VFS_ARCHIVE_H

#include "vfs/vfs.h"

#define RIFT_MAX_TREE_FILES 1000000

typedef RIFT_ARRAY(RiftVfsFile) RiftVfsFileList;

typedef struct RiftArchive
{
	RiftStr path;
	struct zip *zip;
	RiftLock lock;
} RiftArchive;

/* Adds the members to `files`, marked with `number`. */
bool rift_archive_open(RiftArchive *archive, uint32_t number, RiftVfsFileList *files, RiftArena *arena, RiftTask *task);
void rift_archive_close(RiftArchive *archive);

/* The first `size` bytes of a member. Its checksum is verified when that is all of it. */
bool rift_archive_read(RiftArchive *archive, const RiftVfsFile *file, char *bytes, size_t size, RiftTask *task);

#endif
