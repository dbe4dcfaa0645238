/* A folder, a zip, a single file or the game's packs as one tree of files, with Windows' rules for names. */
#ifndef RIFT_VFS_VFS_H
#define RIFT_VFS_VFS_H

#include "base/file.h"

typedef struct RiftVfsFile
{
	/* From the top of the tree, with `/`, as the file spells it. Ends in a NUL. */
	RiftStr path;
	uint64_t size;
	/* When a file on disk was changed, or the CRC of a zip's member. */
	int64_t stamp;
	/* Which of the tree's archives holds it, and where. */
	uint32_t archive;
	uint64_t member;
	/* Its bytes, if they are in memory. */
	const RiftStr *content;
} RiftVfsFile;

typedef struct RiftVfs RiftVfs;

typedef struct RiftVfsFiles
{
	const RiftVfsFile *items;
	size_t count;
} RiftVfsFiles;

/*
 * Each gives NULL after reporting. `build/` at the top and folders whose names start with a dot are passed over.
 * A link that leads out of the folder is reported and left out. A path that is no folder or zip gives a tree of one
 * file.
 */
RiftVfs *rift_vfs_open(const char *path, RiftTask *task);
/* Whether a path is neither a folder nor a zip. */
bool rift_is_lone_file(const char *path);
/* Every zip in the folder, a later name overriding an earlier one. Reads the zips' lists, and no member. */
RiftVfs *rift_vfs_open_packs(const char *folder, RiftTask *task);
/* The files below one folder of a tree, as a tree of their own. Close it before its parent. */
RiftVfs *rift_vfs_open_below(RiftVfs *parent, RiftStr folder);

typedef struct RiftVfsMadeFile
{
	/* It ends in a NUL. */
	RiftStr path;
	RiftStr content;
} RiftVfsMadeFile;

/*
 * A tree of these of the parent's files, with files from memory in place of any with their path: an editor's unsaved
 * texts, or what a build has made. Those are not copied. The parent may be NULL, and is closed last.
 */
RiftVfs *rift_vfs_open_overlay(RiftVfs *parent, RiftVfsFiles files, const RiftVfsMadeFile *made, size_t made_count);
/* Takes NULL. */
void rift_vfs_close(RiftVfs *vfs);

/* Sorted by path. A NULL tree has none. */
RiftVfsFiles rift_vfs_files(const RiftVfs *vfs);
/* Ignores letter case, and takes `\` for `/`. NULL if there is no such file, or the path leads outside. */
const RiftVfsFile *rift_vfs_find(const RiftVfs *vfs, RiftStr path);
/* The spelling under which rift_vfs_find knows a path, for indexes of one's own. Empty if the path leads outside. */
RiftStr rift_vfs_key(RiftArena *arena, RiftStr path);

/* Followed by RIFT_READ_PADDING zero bytes. Reports a failure or a size past `limit`. Any thread may call it. */
bool rift_vfs_read(RiftVfs *vfs, const RiftVfsFile *file, uint64_t limit, RiftArena *arena, RiftStr *content,
                   RiftTask *task);
/* At most the first `size` bytes, for a look at a header. */
bool rift_vfs_read_start(RiftVfs *vfs, const RiftVfsFile *file, size_t size, RiftArena *arena, RiftStr *content,
                         RiftTask *task);

/* The folder that the paths start from. NULL for a tree of zips, or one that is only in memory. */
const char *rift_vfs_folder(const RiftVfs *vfs);
/* NULL for a file in a zip or in memory. */
const char *rift_vfs_disk_path(const RiftVfs *vfs, const RiftVfsFile *file, RiftArena *arena);
/* The name of the zip that holds a file. Empty if none does. */
RiftStr rift_vfs_archive_name(const RiftVfs *vfs, const RiftVfsFile *file);

#endif
