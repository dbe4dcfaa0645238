#include "runtime/world/stream.h"

void rift_stream_refuse(Stream *stream)
{
	if (!stream->has_failed)
		rift_set_error(&stream->target->error, RIFT_ERROR_DAMAGED, "the saved state is damaged");
	stream->has_failed = true;
}

static void write_bytes(Stream *stream, const void *bytes, size_t size)
{
	if (stream->out)
		memcpy(stream->out + stream->at, bytes, size);
	stream->at += size;
}

static void stream_bytes(Stream *stream, void *bytes, size_t size)
{
	if (!stream->target)
	{
		write_bytes(stream, bytes, size);
		return;
	}
	if (size > stream->size - stream->at)
		rift_stream_refuse(stream);
	if (stream->has_failed)
	{
		memset(bytes, 0, size);
		return;
	}
	memcpy(bytes, stream->in + stream->at, size);
	stream->at += size;
}

void rift_stream_bits(Stream *stream, uint64_t *bits)
{
	stream_bytes(stream, bits, sizeof *bits);
}

void rift_stream_count(Stream *stream, uint32_t *count)
{
	stream_bytes(stream, count, sizeof *count);
}

void rift_stream_flag(Stream *stream, bool *flag)
{
	unsigned char byte = *flag;
	stream_bytes(stream, &byte, 1);
	if (stream->target)
		*flag = byte != 0;
}

void rift_stream_number(Stream *stream, double *number)
{
	stream_bytes(stream, number, sizeof *number);
	if (stream->target)
		*number = tame(*number);
}

void rift_stream_vector(Stream *stream, RiftVec3 *vector)
{
	rift_stream_number(stream, &vector->x);
	rift_stream_number(stream, &vector->y);
	rift_stream_number(stream, &vector->z);
}

void rift_stream_item(Stream *stream, RiftItemId *item)
{
	rift_stream_count(stream, &item->index);
	rift_stream_count(stream, &item->generation);
}

void rift_stream_name(Stream *stream, RiftName *name)
{
	if (!stream->target)
	{
		const char *text = text_of(stream->world, *name);
		write_bytes(stream, text, strlen(text) + 1);
		return;
	}
	*name = 0;
	const unsigned char *end =
	    stream->has_failed ? NULL : memchr(stream->in + stream->at, 0, stream->size - stream->at);
	if (!end)
	{
		rift_stream_refuse(stream);
		return;
	}
	stream->has_failed = !name_of(stream->target, (const char *)stream->in + stream->at, name);
	stream->at = (size_t)(end + 1 - stream->in);
}

void rift_stream_tick(Stream *stream, Tick *tick)
{
	const RiftWorld *world = stream->world;
	double milliseconds = (double)(*tick - world->play.now) * world->def.tick_ms;
	rift_stream_number(stream, &milliseconds);
	if (stream->target)
		*tick = world->play.now + (Tick)ceil(milliseconds / world->def.tick_ms);
}
