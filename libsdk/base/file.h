/* Reading whole files and folders. */
#ifndef RIFT_BASE_FILE_H
#define RIFT_BASE_FILE_H

#include "base/os.h"
#include "base/task.h"

/* Zero bytes after the content of every file read, so that a scanner may load past the end. */
#define RIFT_READ_PADDING 64

/* Room for `size` bytes and the zeroed padding. */
char *rift_alloc_padded(RiftArena *arena, size_t size);
/* A text in memory, made fit for the readers of files. */
RiftStr rift_padded_copy(RiftArena *arena, RiftStr text);

/* Gives 0 or an errno value, EFBIG past `limit`. For callers that word the failure themselves. */
int rift_file_load(RiftArena *arena, const char *path, uint64_t limit, RiftStr *content);
/* The same, and reports a failure. */
bool rift_file_read(RiftArena *arena, const char *path, uint64_t limit, RiftStr *content, RiftTask *task);
void rift_report_unreadable(RiftTask *task, RiftStr file, int error);
void rift_report_too_large(RiftTask *task, RiftStr file, uint64_t limit);

bool rift_is_file(const char *path);
bool rift_is_folder(const char *path);
/* NULL if the path does not exist. */
const char *rift_real_path(RiftArena *arena, const char *path);
/* Whether `path` is `folder` or lies below it. Both must come from rift_real_path. */
bool rift_real_path_within(const char *folder, const char *path);
/* The part of `path` below `folder`. Empty if it is the folder, lies elsewhere, or either is NULL. */
RiftStr rift_real_path_below(const char *folder, const char *path);

typedef struct RiftFolderEntry
{
	RiftStr name;
	RiftFileInfo info;
} RiftFolderEntry;

typedef RIFT_ARRAY(RiftFolderEntry) RiftFolderEntries;

/* Sorted by name. Links are not followed. Gives 0 or an errno value. */
int rift_folder_list(RiftArena *arena, const char *folder, RiftFolderEntries *entries);

#endif
