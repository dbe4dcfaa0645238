#include "vfs/archive.h"

#include "base/path.h"
#include "base/process.h"

#include <libdeflate.h>
#include <zip.h>

/* The most repetitive real text, a map's scenes, packs about 40 to 1. A few blank textures pack far better. */
#define MAX_PACKING_RATIO 200
#define UNSUSPECTED_SIZE ((uint64_t)128 << 20)
/* In the upper half of the attributes of a member that was zipped on Unix. */
#define UNIX_KIND_BITS 0170000
#define UNIX_LINK 0120000

static bool is_no_zip(int code)
{
#ifdef ZIP_ER_TRUNCATED_ZIP
	if (code == ZIP_ER_TRUNCATED_ZIP)
		return true;
#endif
	return code == ZIP_ER_NOZIP;
}

static void report_unopened(const RiftArchive *archive, int code, RiftTask *task)
{
	zip_error_t error;
	zip_error_init_with_code(&error, code);
	bool is_unreadable = code == ZIP_ER_NOENT || code == ZIP_ER_OPEN || code == ZIP_ER_READ;
	rift_report(task, is_unreadable ? RIFT_DIAG_CANNOT_READ : RIFT_DIAG_BAD_ARCHIVE, (RiftPlace){.file = archive->path},
	            "cannot open the zip: %s",
	            is_no_zip(code) ? "it is cut short, or is another kind of file" : zip_error_strerror(&error));
	zip_error_fini(&error);
}

static bool is_within_limits(const RiftArchive *archive, uint64_t member_count, uint64_t unpacked, RiftTask *task)
{
	RiftFileInfo info = {0};
	rift_os_info(archive->path.data, &info);
	RiftPlace place = {.file = archive->path};
	if (member_count > RIFT_MAX_TREE_FILES)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, place, "the zip has more than %d members", RIFT_MAX_TREE_FILES);
	else if (unpacked > UNSUSPECTED_SIZE && unpacked / MAX_PACKING_RATIO > info.size)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, place,
		            "the zip would unpack to more than 128 MiB and more than %d times its own size", MAX_PACKING_RATIO);
	else
		return true;
	return false;
}

bool rift_archive_open(RiftArchive *archive, uint32_t number, RiftVfsFileList *files, RiftArena *arena, RiftTask *task)
{
	int code = 0;
	archive->zip = zip_open(rift_path_for_library(arena, archive->path.data), ZIP_RDONLY, &code);
	if (!archive->zip)
	{
		report_unopened(archive, code, task);
		return false;
	}
	uint64_t count = (uint64_t)zip_get_num_entries(archive->zip, 0), unpacked = 0;
	for (uint64_t i = 0; i < RIFT_MIN(count, RIFT_MAX_TREE_FILES); i++)
	{
		zip_stat_t member;
		if (zip_stat_index(archive->zip, i, 0, &member) != 0)
			continue;
		RiftStr name = rift_str(member.name);
		if (rift_path_name(name).size == 0)
			continue;
		RiftVfsFile file = {.size = member.size, .stamp = member.crc, .archive = number, .member = i};
		if (rift_path_normalize(arena, name, &file.path) && file.path.size)
			RIFT_PUSH(arena, files, file);
		else
			rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = archive->path},
			            "the member `%s` would unpack outside the mod's folder", member.name);
		unpacked += RIFT_MIN(member.size, UINT64_MAX - unpacked);
	}
	return is_within_limits(archive, count, unpacked, task);
}

void rift_archive_close(RiftArchive *archive)
{
	if (archive->zip)
		zip_discard(archive->zip);
	archive->zip = NULL;
}

/* These give NULL or the cause of a failure. */
static const char *read_locked(RiftArchive *archive, uint64_t index, zip_flags_t flags, void *bytes, uint64_t size)
{
	rift_lock(&archive->lock);
	zip_file_t *member = zip_fopen_index(archive->zip, index, flags);
	bool is_whole = member && zip_fread(member, bytes, size) == (zip_int64_t)size;
	if (member)
		zip_fclose(member);
	rift_unlock(&archive->lock);
	return is_whole ? NULL : "it is damaged";
}

/* Only the packed bytes are read under the lock, so that threads unpack side by side, and with the faster library. */
static const char *inflate_member(RiftArchive *archive, const zip_stat_t *member, char *bytes)
{
	if (member->comp_size > 2 * member->size + 1024)
		return "it is damaged";
	RiftArena scratch = {0};
	char *packed = RIFT_NEW_RAW(&scratch, char, (size_t)member->comp_size);
	struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
	if (!inflater)
		rift_out_of_memory();
	const char *cause = read_locked(archive, member->index, ZIP_FL_COMPRESSED, packed, member->comp_size);
	if (!cause && libdeflate_deflate_decompress(inflater, packed, (size_t)member->comp_size, bytes,
	                                            (size_t)member->size, NULL) != LIBDEFLATE_SUCCESS)
		cause = "it is damaged";
	libdeflate_free_decompressor(inflater);
	rift_arena_free(&scratch);
	return cause;
}

/* Which other methods libzip knows depends on its build, and a zip must fare alike on every system. */
static const char *examine(RiftArchive *archive, uint64_t index, zip_stat_t *member)
{
	zip_uint8_t system;
	zip_uint32_t attributes;
	rift_lock(&archive->lock);
	bool is_listed = zip_stat_index(archive->zip, index, 0, member) == 0 &&
	                 zip_file_get_external_attributes(archive->zip, index, 0, &system, &attributes) == 0;
	rift_unlock(&archive->lock);
	if (!is_listed)
		return "it is damaged";
	if (system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_KIND_BITS) == UNIX_LINK)
		return "it is a link, and not the file that the link leads to";
	if (member->encryption_method != ZIP_EM_NONE)
		return "it needs a password";
	if (member->comp_method == ZIP_CM_DEFLATE64)
		return "it is packed by Deflate64, as Windows packs very large folders, and not by Deflate";
	bool is_usual = member->comp_method == ZIP_CM_STORE || member->comp_method == ZIP_CM_DEFLATE;
	return is_usual ? NULL : "it is packed by a method other than Deflate";
}

static const char *unpack(RiftArchive *archive, uint64_t index, char *bytes, size_t size)
{
	zip_stat_t member;
	const char *cause = examine(archive, index, &member);
	if (cause)
		return cause;
	bool is_all = size == member.size;
	cause = is_all && size && member.comp_method == ZIP_CM_DEFLATE ? inflate_member(archive, &member, bytes)
	                                                               : read_locked(archive, index, 0, bytes, size);
	return !cause && is_all && libdeflate_crc32(0, bytes, size) != member.crc ? "its checksum is wrong" : cause;
}

bool rift_archive_read(RiftArchive *archive, const RiftVfsFile *file, char *bytes, size_t size, RiftTask *task)
{
	const char *cause = unpack(archive, file->member, bytes, size);
	if (cause)
		rift_report(task, RIFT_DIAG_BAD_ARCHIVE, (RiftPlace){.file = file->path}, "cannot unpack this from `%.*s`: %s",
		            RIFT_STR_ARG(rift_path_name(archive->path)), cause);
	return !cause;
}
