/* Saved bytes. Each call writes a value or reads it, so that one function describes a record for both. */
#ifndef RIFT_RUNTIME_WORLD_STREAM_H
#define RIFT_RUNTIME_WORLD_STREAM_H

#include "runtime/world/world.h"

typedef struct Stream
{
	/* The world that is saved is only read. That which is restored into is also `target`. */
	const RiftWorld *world;
	RiftWorld *target;
	/* With neither, the size is measured. */
	const unsigned char *in;
	unsigned char *out;
	size_t size, at;
	/* The error is set, and all that is read from now on is zero. */
	bool has_failed;
} Stream;

void rift_stream_refuse(Stream *stream);
void rift_stream_bits(Stream *stream, uint64_t *bits);
void rift_stream_count(Stream *stream, uint32_t *count);
void rift_stream_flag(Stream *stream, bool *flag);
/* What is read is always finite. */
void rift_stream_number(Stream *stream, double *number);
void rift_stream_vector(Stream *stream, RiftVec3 *vector);
void rift_stream_item(Stream *stream, RiftItemId *item);
void rift_stream_name(Stream *stream, RiftName *name);
/* As the time from now, so that it holds in a world of another age or tick length. */
void rift_stream_tick(Stream *stream, Tick *tick);

#endif
