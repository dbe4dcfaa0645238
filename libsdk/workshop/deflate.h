/* Files deflated on all threads, a window of pieces at a time, for a reader that takes them in order. */
#ifndef RIFT_WORKSHOP_DEFLATE_H
#define RIFT_WORKSHOP_DEFLATE_H

#include "workshop/parcel.h"

/* A file's pieces, one after another, are one Deflate stream. An empty file has none. */
typedef struct RiftDeflated
{
	RiftStr bytes;
	/* Of what was deflated. */
	uint32_t size, crc;
	bool is_last;
} RiftDeflated;

typedef struct RiftDeflater RiftDeflater;

RiftDeflater *rift_deflater_open(RiftParcels parcels, RiftTask *task);
/* It holds until the next call. NULL after reporting, or past the last piece. */
const RiftDeflated *rift_deflater_next(RiftDeflater *deflater);
void rift_deflater_close(RiftDeflater *deflater);

#endif
