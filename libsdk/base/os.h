/*
 * The operating system. Paths are UTF-8 everywhere. A function that returns int gives 0 or an errno value.
 * Nothing here uses an arena or another part of base, so the runtime can link it alone.
 */
#ifndef RIFT_BASE_OS_H
#define RIFT_BASE_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum RiftFileKind
{
	RIFT_FILE_REGULAR,
	RIFT_FILE_FOLDER,
	RIFT_FILE_LINK,
	RIFT_FILE_SPECIAL
} RiftFileKind;

typedef struct RiftFileInfo
{
	RiftFileKind kind;
	uint64_t size;
	int64_t modified_ns;
	/* Unlike the other date, a copy or an unpacker cannot set this one back. */
	int64_t changed_ns;
} RiftFileInfo;

typedef struct RiftFile
{
	intptr_t handle;
	uint64_t size;
} RiftFile;

/* Follows links. */
int rift_os_info(const char *path, RiftFileInfo *info);
/* In no order, without `.` and `..`, and without following links. `visit` returns false to stop. */
typedef bool RiftFolderVisit(void *context, const char *name, const RiftFileInfo *info);
int rift_os_list(const char *folder, RiftFolderVisit *visit, void *context);
/* Absolute, with `/` and with links resolved. The caller frees it. */
int rift_os_real_path(const char *path, char **real);

/* Opens a regular file for reading. A pipe or a device is refused, since reading one may never end. */
int rift_os_open(const char *path, RiftFile *file);
/* Any number of threads may read or write one file at once. Both move every byte or fail. */
int rift_os_read_at(const RiftFile *file, uint64_t offset, void *bytes, size_t size);
int rift_os_write_at(const RiftFile *file, uint64_t offset, const void *bytes, size_t size);
void rift_os_close(RiftFile *file);
/* The whole file, read-only. The mapping outlives rift_os_close. */
int rift_os_map(const RiftFile *file, const void **bytes);
void rift_os_unmap(const void *bytes, size_t size);
/* A hint about memory that is soon to be filled. */
void rift_os_prefer_large_pages(void *bytes, size_t size);

/* A file that takes the place of `path` only when committed, and vanishes if the program dies first. */
typedef struct RiftDraft
{
	RiftFile file;
	char *temporary_path;
	bool is_named;
} RiftDraft;

int rift_os_draft(const char *path, RiftDraft *draft);
/* Sets disk space aside, so that a full disk shows at once. The file is then at least `size` bytes long. */
int rift_os_reserve(const RiftFile *file, uint64_t size);
/* Both end the draft, also on failure. */
int rift_os_commit(RiftDraft *draft, const char *path);
void rift_os_discard(RiftDraft *draft);

int rift_os_make_folder(const char *path);
/* A file, a link or an empty folder. */
int rift_os_remove(const char *path);
int rift_os_rename(const char *from, const char *to);

/* A monotonic clock. */
double rift_os_seconds(void);
void rift_os_sleep(double seconds);

#endif
