#include "workshop/zip.h"

#include "base/process.h"
#include "workshop/deflate.h"

#include <zip.h>
#include <zlib.h>

/* Noon of 1 January 2000. libzip takes it through local time and back, which leaves noon as it is. */
#define DOS_TIME (12 << 11)
#define DOS_DATE (20 << 9 | 1 << 5 | 1)
#define PLAIN_FILE_MODE 0100644U

/* libzip reads its sources once each and in order, and copies what is already deflated. */
typedef struct Member
{
	RiftDeflater *deflater;
	uint64_t size;
	RiftStr unread;
	bool has_last_piece;
	uint64_t deflated_size;
	uint32_t crc;
} Member;

static zip_int64_t read_member(Member *member, void *bytes, size_t room)
{
	if (!member->unread.size && !member->has_last_piece)
	{
		const RiftDeflated *piece = rift_deflater_next(member->deflater);
		if (!piece)
			return -1;
		member->crc =
		    member->deflated_size ? (uint32_t)crc32_combine(member->crc, piece->crc, (z_off_t)piece->size) : piece->crc;
		member->deflated_size += piece->bytes.size;
		member->unread = piece->bytes;
		member->has_last_piece = piece->is_last;
	}
	size_t size = RIFT_MIN(room, member->unread.size);
	memcpy(bytes, member->unread.data, size);
	member->unread = rift_str_slice(member->unread, size, SIZE_MAX);
	return (zip_int64_t)size;
}

/* libzip asks again after the last byte. */
static zip_int64_t describe_member(const Member *member, zip_stat_t *stat)
{
	zip_stat_init(stat);
	stat->valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_METHOD | ZIP_STAT_ENCRYPTION_METHOD;
	stat->valid |= member->has_last_piece ? ZIP_STAT_CRC | ZIP_STAT_COMP_SIZE : 0;
	stat->size = member->size;
	stat->comp_method = ZIP_CM_DEFLATE;
	stat->comp_size = member->deflated_size;
	stat->crc = member->crc;
	return sizeof *stat;
}

static zip_int64_t serve_member(void *member, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
	switch (command)
	{
	case ZIP_SOURCE_SUPPORTS:
		return ZIP_SOURCE_SUPPORTS_READABLE;
	case ZIP_SOURCE_STAT:
		return describe_member(member, data);
	case ZIP_SOURCE_READ:
		return read_member(member, data, (size_t)size);
	case ZIP_SOURCE_ERROR:
		return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_CANCELLED}, data, size);
	default:
		return 0;
	}
}

static bool add_member(zip_t *zip, const RiftParcel *parcel, Member *member)
{
	zip_source_t *source =
	    parcel->size ? zip_source_function(zip, serve_member, member) : zip_source_buffer(zip, NULL, 0, 0);
	zip_int64_t index = source ? zip_file_add(zip, parcel->path.data, source, ZIP_FL_ENC_UTF_8) : -1;
	if (index < 0)
	{
		zip_source_free(source);
		return false;
	}
	return zip_file_set_dostime(zip, (zip_uint64_t)index, DOS_TIME, DOS_DATE, 0) == 0 &&
	       zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX, PLAIN_FILE_MODE << 16) == 0;
}

static bool add_members(zip_t *zip, RiftParcels parcels, RiftDeflater *deflater, RiftArena *arena)
{
	Member *members = RIFT_NEW(arena, Member, parcels.count);
	for (size_t i = 0; i < parcels.count; i++)
	{
		members[i] = (Member){.deflater = deflater, .size = parcels.items[i].size};
		if (!add_member(zip, &parcels.items[i], &members[i]))
			return false;
	}
	return true;
}

static void report_failure(const char *path, zip_error_t *error, RiftTask *task)
{
	if (zip_error_code_zip(error) != ZIP_ER_CANCELLED)
		rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = rift_str(path)}, "cannot write the zip: %s",
		            zip_error_strerror(error));
}

bool rift_zip_write(const char *path, RiftParcels parcels, RiftTask *task)
{
	int code;
	zip_t *zip = zip_open(rift_path_for_library(&task->arena, path), ZIP_CREATE | ZIP_TRUNCATE, &code);
	if (!zip)
	{
		zip_error_t error;
		zip_error_init_with_code(&error, code);
		report_failure(path, &error, task);
		zip_error_fini(&error);
		return false;
	}
	RiftDeflater *deflater = rift_deflater_open(parcels, task);
	bool is_written = add_members(zip, parcels, deflater, &task->arena) && zip_close(zip) == 0;
	if (!is_written)
	{
		report_failure(path, zip_get_error(zip), task);
		zip_discard(zip);
	}
	rift_deflater_close(deflater);
	return is_written;
}
