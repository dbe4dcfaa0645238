#include "workshop/parcel.h"

#include "base/file.h"
#include "base/path.h"

static const char *read_stored(const RiftParcel *parcel, uint64_t offset, size_t size, char *room, RiftTask *task)
{
	if (!parcel->disk_path)
		return parcel->content + offset;
	RiftFile file;
	bool has_changed = false;
	int error = rift_os_open(parcel->disk_path, &file);
	if (!error)
	{
		has_changed = file.size != parcel->size;
		error = has_changed ? 0 : rift_os_read_at(&file, offset, room, size);
		rift_os_close(&file);
	}
	if (error)
		rift_report_unreadable(task, parcel->path, error);
	else if (has_changed)
		rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = parcel->path},
		            "the file changed while it was being packed");
	return error || has_changed ? NULL : room;
}

const char *rift_parcel_read(const RiftParcel *parcel, uint64_t offset, size_t size, char *room, RiftTask *task)
{
	const char *bytes = read_stored(parcel, offset, size, room, task);
	if (!bytes || !parcel->blots.count)
		return bytes;
	memmove(room, bytes, size);
	for (const RiftBlot *blot = parcel->blots.items; blot && blot < parcel->blots.items + parcel->blots.count; blot++)
		for (uint64_t at = RIFT_MAX(blot->start, offset); at < RIFT_MIN(blot->end, offset + size); at++)
			if (!rift_is_separator(room[at - offset]))
				room[at - offset] = '_';
	return room;
}
