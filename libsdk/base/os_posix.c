/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for O_TMPFILE and fallocate. */
#define _GNU_SOURCE
#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int error_of(int result)
{
	return result < 0 ? errno : 0;
}

/* The sum is unsigned, because a file's date can be set to any century. */
static int64_t nanoseconds(struct timespec time)
{
	return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

static RiftFileInfo info_of(const struct stat *status)
{
	RiftFileKind kind = S_ISREG(status->st_mode)   ? RIFT_FILE_REGULAR
	                    : S_ISDIR(status->st_mode) ? RIFT_FILE_FOLDER
	                    : S_ISLNK(status->st_mode) ? RIFT_FILE_LINK
	                                               : RIFT_FILE_SPECIAL;
	return (RiftFileInfo){kind, (uint64_t)status->st_size, nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
}

int rift_os_info(const char *path, RiftFileInfo *info)
{
	struct stat status;
	if (stat(path, &status) < 0)
		return errno;
	*info = info_of(&status);
	return 0;
}

int rift_os_list(const char *folder, RiftFolderVisit *visit, void *context)
{
	DIR *listing = opendir(folder);
	if (!listing)
		return errno;
	int error = 0;
	for (;;)
	{
		errno = 0;
		const struct dirent *entry = readdir(listing);
		if (!entry)
		{
			error = errno;
			break;
		}
		if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
			continue;
		struct stat status;
		error = error_of(fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW));
		/* Editors delete their temporary files at any moment. */
		if (error == ENOENT)
			continue;
		if (error)
			break;
		RiftFileInfo info = info_of(&status);
		if (!visit(context, entry->d_name, &info))
			break;
	}
	closedir(listing);
	return error;
}

int rift_os_real_path(const char *path, char **real)
{
	*real = realpath(path, NULL);
	return *real ? 0 : errno;
}

int rift_os_open(const char *path, RiftFile *file)
{
	int handle = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (handle < 0)
		return errno;
	struct stat status;
	int error = error_of(fstat(handle, &status));
	if (!error && !S_ISREG(status.st_mode))
		error = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
	if (error)
		close(handle);
	else
		*file = (RiftFile){handle, (uint64_t)status.st_size};
	return error;
}

int rift_os_read_at(const RiftFile *file, uint64_t offset, void *bytes, size_t size)
{
	for (size_t done = 0; done < size;)
	{
		ssize_t moved = pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
		if (moved == 0 || (moved < 0 && errno != EINTR))
			return moved ? errno : EIO;
		done += moved > 0 ? (size_t)moved : 0;
	}
	return 0;
}

int rift_os_write_at(const RiftFile *file, uint64_t offset, const void *bytes, size_t size)
{
	for (size_t done = 0; done < size;)
	{
		ssize_t moved = pwrite((int)file->handle, (const char *)bytes + done, size - done, (off_t)(offset + done));
		if (moved == 0 || (moved < 0 && errno != EINTR))
			return moved ? errno : EIO;
		done += moved > 0 ? (size_t)moved : 0;
	}
	return 0;
}

void rift_os_close(RiftFile *file)
{
	close((int)file->handle);
	file->handle = -1;
}

int rift_os_map(const RiftFile *file, const void **bytes)
{
	*bytes = file->size ? mmap(NULL, (size_t)file->size, PROT_READ, MAP_PRIVATE, (int)file->handle, 0) : "";
	return *bytes == MAP_FAILED ? errno : 0; /* NOLINT(performance-no-int-to-ptr) */
}

void rift_os_unmap(const void *bytes, size_t size)
{
	if (size)
		munmap((void *)bytes, size);
}

void rift_os_prefer_large_pages(void *bytes, size_t size)
{
#ifdef MADV_HUGEPAGE
	size_t into_page = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
	madvise((char *)bytes - into_page, size + into_page, MADV_HUGEPAGE);
#else
	(void)bytes, (void)size;
#endif
}

int rift_os_draft(const char *path, RiftDraft *draft)
{
	const char *slash = strrchr(path, '/');
	int folder_size = slash ? (int)(slash - path) + 1 : 0;
	size_t room = (size_t)folder_size + 64;
	char *temporary = malloc(room);
	if (!temporary)
		return ENOMEM;

	int handle = -1;
#ifdef O_TMPFILE
	snprintf(temporary, room, "%.*s.", folder_size, path);
	if (access("/proc/self/fd", F_OK) == 0)
		handle = open(temporary, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
#endif
	snprintf(temporary, room, "%.*s.riftmod-%lx-%llx.tmp", folder_size, path, (long)getpid(),
	         (unsigned long long)(uintptr_t)temporary);
	bool is_named = handle < 0;
	if (is_named)
		handle = open(temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
	int error = error_of(handle);
	if (error)
	{
		free(temporary);
		return error;
	}
	struct stat replaced;
	if (stat(path, &replaced) == 0)
		fchmod(handle, replaced.st_mode & 0777);
	*draft = (RiftDraft){{handle, 0}, temporary, is_named};
	return 0;
}

int rift_os_reserve(const RiftFile *file, uint64_t size)
{
#ifdef __linux__
	if (size == 0 || fallocate((int)file->handle, 0, 0, (off_t)size) == 0)
		return 0;
	if (errno != EOPNOTSUPP)
		return errno;
#endif
	return error_of(ftruncate((int)file->handle, (off_t)size));
}

int rift_os_commit(RiftDraft *draft, const char *path)
{
	int error = 0;
	if (!draft->is_named)
	{
		char unnamed[40];
		snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", (int)draft->file.handle);
		error = error_of(linkat(AT_FDCWD, unnamed, AT_FDCWD, draft->temporary_path, AT_SYMLINK_FOLLOW));
		draft->is_named = !error;
	}
	/* A network file system reports a full disk only now. */
	int close_error = error_of(close((int)draft->file.handle));
	if (!error)
		error = close_error ? close_error : rift_os_rename(draft->temporary_path, path);
	if (error && draft->is_named)
		unlink(draft->temporary_path);
	free(draft->temporary_path);
	return error;
}

void rift_os_discard(RiftDraft *draft)
{
	rift_os_close(&draft->file);
	if (draft->is_named)
		unlink(draft->temporary_path);
	free(draft->temporary_path);
}

int rift_os_make_folder(const char *path)
{
	return error_of(mkdir(path, 0777));
}

int rift_os_remove(const char *path)
{
	return error_of(remove(path));
}

int rift_os_rename(const char *from, const char *to)
{
	return error_of(rename(from, to));
}

double rift_os_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void rift_os_sleep(double seconds)
{
	struct timespec pause = {.tv_sec = (time_t)seconds};
	pause.tv_nsec = (long)((seconds - (double)pause.tv_sec) * 1e9);
	nanosleep(&pause, NULL);
}
