/* Picture files, through stb. Pixels are packed rows from the top, a byte to a channel. */
#ifndef RIFT_BASE_IMAGE_H
#define RIFT_BASE_IMAGE_H

#include "base/str.h"

/* From the header alone, so that a limit can be held before decoding. False if it is no picture or has no pixels. */
bool rift_image_size(RiftStr file, int *width, int *height);

RiftStr rift_png(RiftArena *arena, const void *pixels, int width, int height, int channels);
/* Of three channels. `quality` runs from 1 to 100. */
RiftStr rift_jpeg(RiftArena *arena, const void *pixels, int width, int height, int quality);

#endif
