/* A file on its way into an upload. */
#ifndef RIFT_WORKSHOP_PARCEL_H
#define RIFT_WORKSHOP_PARCEL_H

#include "base/task.h"

typedef struct RiftBlot
{
	uint64_t start, end;
} RiftBlot;

typedef RIFT_ARRAY(RiftBlot) RiftBlots;

typedef struct RiftParcel
{
	/* From the top of the mod. Ends in a NUL. */
	RiftStr path;
	uint64_t size;
	/* NULL for a file that was made in memory, and then it has `content`. */
	const char *disk_path;
	const char *content;
	/* Of its bytes, once it has been surveyed. */
	uint64_t hash;
	/* Names of folders, which are read as underscores. */
	RiftBlots blots;
} RiftParcel;

typedef RIFT_ARRAY(RiftParcel) RiftParcels;

/* Gives the bytes as they are shipped, perhaps in `room`, or NULL after reporting. Any thread may call it. */
const char *rift_parcel_read(const RiftParcel *parcel, uint64_t offset, size_t size, char *room, RiftTask *task);

#endif
