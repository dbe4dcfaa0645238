/* Text or bytes being put together. */
#ifndef RIFT_BASE_BUFFER_H
#define RIFT_BASE_BUFFER_H

#include "base/str.h"

/* Start with `RiftBuffer out = {.arena = arena};`. */
typedef struct RiftBuffer
{
	RiftArena *arena;
	char *data;
	size_t size, capacity;
} RiftBuffer;

/* Adds `size` bytes for the caller to fill. The pointer holds until the buffer grows again. */
char *rift_append_room(RiftBuffer *out, size_t size);
void rift_append_bytes(RiftBuffer *out, const void *bytes, size_t size);
void rift_append_str(RiftBuffer *out, RiftStr str);
void rift_append(RiftBuffer *out, const char *text);
void rift_append_char(RiftBuffer *out, char c);
void rift_append_format(RiftBuffer *out, const char *format, ...) RIFT_PRINTF(2, 3);
/* Pads with `filler` to a multiple of `alignment`. */
void rift_append_padding(RiftBuffer *out, size_t alignment, char filler);

void rift_append_integer(RiftBuffer *out, int64_t number);
/* Few digits that read back as the same finite value. */
void rift_append_double(RiftBuffer *out, double number);

/* With its quotes. These four write valid UTF-8 whatever they are given. */
void rift_append_json_string(RiftBuffer *out, RiftStr text);
/* The same after some JSON of our own, such as `,"name":`. */
void rift_append_json_after(RiftBuffer *out, const char *before, RiftStr text);
/* For the content or a quoted attribute of XML and HTML. */
void rift_append_markup_text(RiftBuffer *out, RiftStr text);
/* For a terminal: control characters other than tab and newline are replaced. */
void rift_append_printable(RiftBuffer *out, RiftStr text);

/* What has been written, followed by a NUL. */
RiftStr rift_buffer_text(RiftBuffer *out);

#endif
