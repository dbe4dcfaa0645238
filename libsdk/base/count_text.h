/* Counts as people read them. */
#ifndef RIFT_BASE_COUNT_TEXT_H
#define RIFT_BASE_COUNT_TEXT_H

#include "base/buffer.h"

/* With commas between the thousands. It ends in a NUL. */
typedef struct RiftCountText
{
	char text[28];
} RiftCountText;

RiftCountText rift_count_text(uint64_t count);
/* Such as "1 cell" or "1,200 cells". */
void rift_append_counted(RiftBuffer *out, uint64_t count, const char *noun);

#endif
