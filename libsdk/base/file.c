#include "base/file.h"

#include <errno.h>
#include <stdlib.h>

char *rift_alloc_padded(RiftArena *arena, size_t size)
{
	char *bytes = RIFT_NEW_RAW(arena, char, size + RIFT_READ_PADDING);
	memset(bytes + size, 0, RIFT_READ_PADDING);
	return bytes;
}

RiftStr rift_padded_copy(RiftArena *arena, RiftStr text)
{
	char *copy = rift_alloc_padded(arena, text.size);
	return (RiftStr){text.size ? memcpy(copy, text.data, text.size) : copy, text.size};
}

int rift_file_load(RiftArena *arena, const char *path, uint64_t limit, RiftStr *content)
{
	RiftFile file;
	int error = rift_os_open(path, &file);
	if (error)
		return error;
	if (file.size > limit)
		error = EFBIG;
	else
	{
		char *bytes = rift_alloc_padded(arena, (size_t)file.size);
		error = rift_os_read_at(&file, 0, bytes, (size_t)file.size);
		*content = (RiftStr){bytes, (size_t)file.size};
	}
	rift_os_close(&file);
	return error;
}

bool rift_file_read(RiftArena *arena, const char *path, uint64_t limit, RiftStr *content, RiftTask *task)
{
	int error = rift_file_load(arena, path, limit, content);
	if (error == EFBIG)
		rift_report_too_large(task, rift_str(path), limit);
	else if (error)
		rift_report_unreadable(task, rift_str(path), error);
	return !error;
}

void rift_report_unreadable(RiftTask *task, RiftStr file, int error)
{
	rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = file}, "cannot read `%.*s`: %s", RIFT_STR_ARG(file),
	            error == ESPIPE ? "It is a pipe or a device, not a file" : strerror(error));
}

void rift_report_too_large(RiftTask *task, RiftStr file, uint64_t limit)
{
	rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = file},
	            "the file is larger than %g MiB, the limit for its kind", (double)limit / (1 << 20));
}

static bool has_kind(const char *path, RiftFileKind kind)
{
	RiftFileInfo info;
	return rift_os_info(path, &info) == 0 && info.kind == kind;
}

bool rift_is_file(const char *path)
{
	return has_kind(path, RIFT_FILE_REGULAR);
}

bool rift_is_folder(const char *path)
{
	return has_kind(path, RIFT_FILE_FOLDER);
}

const char *rift_real_path(RiftArena *arena, const char *path)
{
	char *real;
	if (rift_os_real_path(path, &real) != 0)
		return NULL;
	RiftStr copy = rift_str_copy(arena, rift_str(real));
	free(real);
	return copy.data;
}

bool rift_real_path_within(const char *folder, const char *path)
{
	size_t size = strlen(folder);
	return strncmp(folder, path, size) == 0 && (path[size] == 0 || path[size] == '/' || folder[size - 1] == '/');
}

RiftStr rift_real_path_below(const char *folder, const char *path)
{
	if (!folder || !path || !rift_real_path_within(folder, path))
		return RIFT_STR("");
	/* A root, such as `E:/`, has its separator already. */
	const char *rest = path + strlen(folder);
	return rift_str(rest + (*rest == '/'));
}

typedef struct Listing
{
	RiftArena *arena;
	RiftFolderEntries *entries;
} Listing;

static bool add_entry(void *context, const char *name, const RiftFileInfo *info)
{
	const Listing *listing = context;
	RiftFolderEntry entry = {rift_str_copy(listing->arena, rift_str(name)), *info};
	RIFT_PUSH(listing->arena, listing->entries, entry);
	return true;
}

static int compare_entries(const void *a, const void *b)
{
	return rift_str_compare(((const RiftFolderEntry *)a)->name, ((const RiftFolderEntry *)b)->name);
}

int rift_folder_list(RiftArena *arena, const char *folder, RiftFolderEntries *entries)
{
	*entries = (RiftFolderEntries){0};
	int error = rift_os_list(folder, add_entry, &(Listing){arena, entries});
	rift_sort(entries->items, entries->count, sizeof *entries->items, compare_entries);
	return error;
}
