/* The 16:9 picture that stands for a mod on a site or in a game. */
#ifndef RIFT_ITEMS_PREVIEW_H
#define RIFT_ITEMS_PREVIEW_H

#include "base/task.h"

typedef struct RiftPreviewShape
{
	/* Multiples of 16. */
	int least_width, most_width;
	/* A picture that is larger as a PNG becomes a JPEG. Zero is no limit, and always gives a PNG. */
	size_t most_bytes;
} RiftPreviewShape;

/* The Riftbreaker's `{GUID}.png`. */
#define RIFT_GAME_PREVIEW ((RiftPreviewShape){512, 512, 0})

/*
 * The bytes of a picture of that shape: `content` itself if it fits, or else all of it, scaled alike both ways, on a
 * dark ground. Empty after reporting.
 */
RiftStr rift_preview_fit(RiftStr path, RiftStr content, RiftPreviewShape shape, RiftTask *task);
/* The ground alone, as a PNG, for a mod that has no picture. */
RiftStr rift_preview_blank(RiftPreviewShape shape, RiftArena *arena);
bool rift_is_png(RiftStr content);

#endif
