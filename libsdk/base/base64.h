#ifndef RIFT_BASE_BASE64_H
#define RIFT_BASE_BASE64_H

#include "base/buffer.h"

void rift_append_base64(RiftBuffer *out, RiftStr bytes);
/* The bytes are followed by RIFT_READ_PADDING zeros. False if the text is not base64. */
bool rift_base64_decode(RiftArena *arena, RiftStr text, RiftStr *content);

#endif
