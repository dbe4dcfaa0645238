/* Icons and textures: resized, mipmapped and compressed. */
#ifndef RIFT_ITEMS_PICTURE_H
#define RIFT_ITEMS_PICTURE_H

#include "items/items.h"

/* Red, green, blue and alpha, a byte each. */
typedef struct RiftImage
{
	uint8_t *pixels;
	int width, height;
} RiftImage;

/* Free the pixels with stbi_image_free. False after reporting. */
bool rift_image_decode(RiftStr path, RiftStr content, RiftImage *image, RiftTask *task);
/* Gives `from` itself if it has that size. */
RiftImage rift_image_resized(RiftArena *arena, RiftImage from, int width, int height);

/* Fills in an asset whose `kind` is set. With a NULL asset it only checks. False after reporting. */
bool rift_picture_compile(RiftStr path, RiftStr content, RiftItemAsset *asset, RiftArena *arena, RiftTask *task);

#endif
