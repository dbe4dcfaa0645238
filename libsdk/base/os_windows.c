#include "base/os.h"

#include "base/wide_windows.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define LONGEST_PATH 32768
#define LARGEST_TRANSFER ((size_t)1 << 30)

wchar_t *rift_widen(const char *text)
{
	int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
	wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
	if (wide)
		MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
	return wide;
}

char *rift_narrow(const wchar_t *text)
{
	int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
	char *narrow = calloc((size_t)size + 1, 1);
	if (narrow)
		WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
	return narrow;
}

static int last_error(void)
{
	switch (GetLastError())
	{
	case ERROR_FILE_NOT_FOUND:
	case ERROR_PATH_NOT_FOUND:
	case ERROR_INVALID_DRIVE:
	case ERROR_INVALID_NAME:
	case ERROR_BAD_NETPATH:
		return ENOENT;
	case ERROR_ACCESS_DENIED:
	case ERROR_WRITE_PROTECT:
		return EACCES;
	case ERROR_SHARING_VIOLATION:
	case ERROR_LOCK_VIOLATION:
	case ERROR_USER_MAPPED_FILE:
		return EBUSY;
	case ERROR_DISK_FULL:
	case ERROR_HANDLE_DISK_FULL:
		return ENOSPC;
	case ERROR_FILE_EXISTS:
	case ERROR_ALREADY_EXISTS:
		return EEXIST;
	case ERROR_DIRECTORY:
		return ENOTDIR;
	case ERROR_DIR_NOT_EMPTY:
		return ENOTEMPTY;
	case ERROR_NOT_ENOUGH_MEMORY:
	case ERROR_OUTOFMEMORY:
		return ENOMEM;
	default:
		return EIO;
	}
}

static int error_of(BOOL succeeded)
{
	return succeeded ? 0 : last_error();
}

wchar_t *rift_long_path(const char *path)
{
	wchar_t *given = rift_widen(path);
	DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
	wchar_t *full = given ? calloc((size_t)count + 12, sizeof *full) : NULL;
	if (full && count)
	{
		wchar_t *plain = full + 8;
		GetFullPathNameW(given, count, plain, NULL);
		bool is_network = plain[0] == L'\\' && plain[1] == L'\\';
		bool is_prefixed = is_network && (plain[2] == L'?' || plain[2] == L'.');
		const wchar_t *prefix = is_prefixed ? L"" : is_network ? L"\\\\?\\UNC" : L"\\\\?\\";
		plain += is_network && !is_prefixed;
		wcscpy(full, prefix);
		wmemmove(full + wcslen(prefix), plain, wcslen(plain) + 1);
	}
	free(given);
	return full;
}

static int open_handle(const char *path, DWORD access, DWORD creation, HANDLE *handle)
{
	wchar_t *wide = rift_long_path(path);
	if (!wide)
		return ENOMEM;
	*handle = CreateFileW(wide, access, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
	int error = error_of(*handle != INVALID_HANDLE_VALUE); /* NOLINT(performance-no-int-to-ptr) */
	free(wide);
	return error;
}

static HANDLE handle_of(const RiftFile *file)
{
	return (HANDLE)file->handle; /* NOLINT(performance-no-int-to-ptr) */
}

static int64_t nanoseconds(FILETIME time)
{
	const uint64_t ticks_before_1970 = 116444736000000000u;
	return (int64_t)((((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - ticks_before_1970) * 100);
}

static RiftFileInfo info_of(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME written, FILETIME created)
{
	return (RiftFileInfo){attributes & FILE_ATTRIBUTE_DIRECTORY ? RIFT_FILE_FOLDER : RIFT_FILE_REGULAR,
	                      (uint64_t)size_high << 32 | size_low, nanoseconds(written), nanoseconds(created)};
}

static int describe(HANDLE handle, RiftFileInfo *info)
{
	BY_HANDLE_FILE_INFORMATION facts;
	if (GetFileType(handle) != FILE_TYPE_DISK)
		*info = (RiftFileInfo){.kind = RIFT_FILE_SPECIAL};
	else if (GetFileInformationByHandle(handle, &facts))
		*info = info_of(facts.dwFileAttributes, facts.nFileSizeHigh, facts.nFileSizeLow, facts.ftLastWriteTime,
		                facts.ftCreationTime);
	else
		return last_error();
	return 0;
}

int rift_os_info(const char *path, RiftFileInfo *info)
{
	HANDLE handle;
	int error = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &handle);
	if (error)
		return error;
	error = describe(handle, info);
	CloseHandle(handle);
	return error;
}

/* Gives ECANCELED when the visitor has seen enough. */
static int visit_found(const WIN32_FIND_DATAW *found, RiftFolderVisit *visit, void *context)
{
	if (wcscmp(found->cFileName, L".") == 0 || wcscmp(found->cFileName, L"..") == 0)
		return 0;
	RiftFileInfo info = info_of(found->dwFileAttributes, found->nFileSizeHigh, found->nFileSizeLow,
	                            found->ftLastWriteTime, found->ftCreationTime);
	/* Files that OneDrive keeps are reparse points too, but stand for no other name. */
	if (found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(found->dwReserved0))
		info.kind = RIFT_FILE_LINK;
	char name[3 * MAX_PATH + 1];
	if (!WideCharToMultiByte(CP_UTF8, 0, found->cFileName, -1, name, sizeof name, NULL, NULL))
		return last_error();
	return visit(context, name, &info) ? 0 : ECANCELED;
}

int rift_os_list(const char *folder, RiftFolderVisit *visit, void *context)
{
	wchar_t *pattern = rift_long_path(folder);
	if (!pattern)
		return ENOMEM;
	size_t size = wcslen(pattern);
	wmemcpy(pattern + size - (size && pattern[size - 1] == L'\\'), L"\\*", 3);
	WIN32_FIND_DATAW found;
	HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
	int error = error_of(search != INVALID_HANDLE_VALUE); /* NOLINT(performance-no-int-to-ptr) */
	free(pattern);
	if (error)
		return error;
	do
		error = visit_found(&found, visit, context);
	while (!error && FindNextFileW(search, &found));
	if (!error && GetLastError() != ERROR_NO_MORE_FILES)
		error = last_error();
	FindClose(search);
	return error == ECANCELED ? 0 : error;
}

/* From \\?\C:\a or \\?\UNC\host\a to C:/a or //host/a. */
static void make_plain(char *path)
{
	for (char *c = path; (c = strchr(c, '\\')) != NULL;)
		*c = '/';
	size_t dropped = strncmp(path, "//?/UNC/", 8) == 0 ? 6 : strncmp(path, "//?/", 4) == 0 ? 4 : 0;
	if (dropped == 6)
		path[dropped] = '/';
	memmove(path, path + dropped, strlen(path + dropped) + 1);
}

/* `path` comes from rift_long_path. */
static int final_path(const wchar_t *path, wchar_t *real, DWORD room)
{
	HANDLE handle =
	    CreateFileW(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
	if (handle == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
		return last_error();
	DWORD size = GetFinalPathNameByHandleW(handle, real, room, FILE_NAME_NORMALIZED);
	CloseHandle(handle);
	return size > 0 && size < room ? 0 : ENAMETOOLONG;
}

/* Wine resolves only 260 characters. What lies past them is taken as it stands, as long as none of it is a link. */
static int resolve(wchar_t *path, wchar_t *real, DWORD room)
{
	int error = final_path(path, real, room);
	wchar_t *name = wcsrchr(path, L'\\');
	if (error != ENAMETOOLONG || !name || GetFileAttributesW(path) & FILE_ATTRIBUTE_REPARSE_POINT)
		return error;
	*name = 0;
	error = resolve(path, real, room);
	*name = L'\\';
	if (error || wcslen(real) + wcslen(name) >= room)
		return error ? error : ENAMETOOLONG;
	if (name[1])
		wcscat(real, name);
	return 0;
}

int rift_os_real_path(const char *path, char **real)
{
	wchar_t *given = rift_long_path(path), *wide = calloc(LONGEST_PATH, sizeof *wide);
	int error = given && wide ? resolve(given, wide, LONGEST_PATH) : ENOMEM;
	*real = error ? NULL : rift_narrow(wide);
	free(given);
	free(wide);
	if (*real)
		make_plain(*real);
	return error ? error : *real ? 0 : ENOMEM;
}

int rift_os_open(const char *path, RiftFile *file)
{
	HANDLE handle;
	int error = open_handle(path, GENERIC_READ, OPEN_EXISTING, &handle);
	if (error)
		return error;
	RiftFileInfo info = {0};
	error = describe(handle, &info);
	if (!error && info.kind != RIFT_FILE_REGULAR)
		error = info.kind == RIFT_FILE_FOLDER ? EISDIR : ESPIPE;
	if (error)
		CloseHandle(handle);
	else
		*file = (RiftFile){(intptr_t)handle, info.size};
	return error;
}

static int transfer(const RiftFile *file, uint64_t offset, char *bytes, size_t size, bool is_write)
{
	for (size_t done = 0; done < size;)
	{
		OVERLAPPED place = {0};
		place.Offset = (DWORD)(offset + done);
		place.OffsetHigh = (DWORD)((offset + done) >> 32);
		DWORD wanted = (DWORD)(size - done < LARGEST_TRANSFER ? size - done : LARGEST_TRANSFER), moved = 0;
		int error = error_of(is_write ? WriteFile(handle_of(file), bytes + done, wanted, &moved, &place)
		                              : ReadFile(handle_of(file), bytes + done, wanted, &moved, &place));
		if (error || moved == 0)
			return error ? error : EIO;
		done += moved;
	}
	return 0;
}

int rift_os_read_at(const RiftFile *file, uint64_t offset, void *bytes, size_t size)
{
	return transfer(file, offset, bytes, size, false);
}

int rift_os_write_at(const RiftFile *file, uint64_t offset, const void *bytes, size_t size)
{
	return transfer(file, offset, (char *)bytes, size, true);
}

void rift_os_close(RiftFile *file)
{
	CloseHandle(handle_of(file));
	file->handle = -1;
}

int rift_os_map(const RiftFile *file, const void **bytes)
{
	*bytes = "";
	if (file->size == 0)
		return 0;
	HANDLE mapping = CreateFileMappingW(handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
	if (!mapping)
		return last_error();
	*bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, (size_t)file->size);
	int error = error_of(*bytes != NULL);
	CloseHandle(mapping);
	return error;
}

void rift_os_unmap(const void *bytes, size_t size)
{
	if (size)
		UnmapViewOfFile(bytes);
}

static int delete_when_closed(const RiftFile *file, bool deletes)
{
	FILE_DISPOSITION_INFO disposition = {deletes};
	return error_of(SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition, sizeof disposition));
}

/* Windows gives large pages only to a privileged program. */
void rift_os_prefer_large_pages(void *bytes, size_t size)
{
	(void)bytes, (void)size;
}

int rift_os_draft(const char *path, RiftDraft *draft)
{
	size_t folder_size = strlen(path);
	while (folder_size && !strchr("/\\:", path[folder_size - 1]))
		folder_size--;
	char *temporary = malloc(folder_size + 64);
	if (!temporary)
		return ENOMEM;
	snprintf(temporary, folder_size + 64, "%.*s.riftmod-%lx-%llx.tmp", (int)folder_size, path, GetCurrentProcessId(),
	         (unsigned long long)(uintptr_t)temporary);
	HANDLE handle;
	int error = open_handle(temporary, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, &handle);
	if (error)
	{
		free(temporary);
		return error;
	}
	*draft = (RiftDraft){{(intptr_t)handle, 0}, temporary, true};
	delete_when_closed(&draft->file, true);
	return 0;
}

int rift_os_reserve(const RiftFile *file, uint64_t size)
{
	FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
	return error_of(SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

/* Virus scanners and the search indexer hold a new file for a moment. */
static int rename_patiently(const char *from, const char *to)
{
	int error = rift_os_rename(from, to);
	for (DWORD pause = 5; (error == EACCES || error == EBUSY) && pause < 500; pause *= 2)
	{
		Sleep(pause);
		error = rift_os_rename(from, to);
	}
	return error;
}

int rift_os_commit(RiftDraft *draft, const char *path)
{
	int error = delete_when_closed(&draft->file, false);
	rift_os_close(&draft->file);
	if (!error)
		error = rename_patiently(draft->temporary_path, path);
	if (error)
		rift_os_remove(draft->temporary_path);
	free(draft->temporary_path);
	return error;
}

void rift_os_discard(RiftDraft *draft)
{
	rift_os_close(&draft->file);
	rift_os_remove(draft->temporary_path);
	free(draft->temporary_path);
}

int rift_os_make_folder(const char *path)
{
	wchar_t *wide = rift_long_path(path);
	int error = wide ? error_of(CreateDirectoryW(wide, NULL)) : ENOMEM;
	free(wide);
	return error;
}

int rift_os_remove(const char *path)
{
	wchar_t *wide = rift_long_path(path);
	if (!wide)
		return ENOMEM;
	bool is_folder = GetFileAttributesW(wide) & FILE_ATTRIBUTE_DIRECTORY;
	int error = error_of(is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide));
	free(wide);
	return error;
}

int rift_os_rename(const char *from, const char *to)
{
	wchar_t *wide_from = rift_long_path(from), *wide_to = rift_long_path(to);
	int error = wide_from && wide_to ? error_of(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)) : ENOMEM;
	free(wide_from);
	free(wide_to);
	return error;
}

double rift_os_seconds(void)
{
	LARGE_INTEGER now, per_second;
	QueryPerformanceCounter(&now);
	QueryPerformanceFrequency(&per_second);
	return (double)now.QuadPart / (double)per_second.QuadPart;
}

void rift_os_sleep(double seconds)
{
	Sleep((DWORD)(seconds * 1000));
}
