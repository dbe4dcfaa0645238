/* Percent-encoding, as in URIs. */
#ifndef RIFT_BASE_PERCENT_H
#define RIFT_BASE_PERCENT_H

#include "base/buffer.h"

/* Keeps `/` and RFC 3986's unreserved characters, and escapes every other byte. */
void rift_append_uri_path(RiftBuffer *out, RiftStr path);
/* A `%` that starts no escape stays. The result may hold a NUL. */
RiftBuffer rift_percent_decode(RiftArena *arena, RiftStr text);

#endif
