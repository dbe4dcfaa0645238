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

/* Compiled pictures by their source's bytes, for one build after another. Zeroed is empty. Any thread may use it. */
typedef struct RiftPictureCache
{
	RiftArena arena;
	RIFT_ARRAY(RiftItemAsset) pictures;
	RiftTable indices;
	size_t size;
	RiftLock lock;
} RiftPictureCache;

bool rift_picture_cache_find(RiftPictureCache *cache, RiftStr content, RiftItemAsset *asset);
void rift_picture_cache_add(RiftPictureCache *cache, RiftStr content, const RiftItemAsset *asset);
/* Between builds: empties a cache that has grown large with pictures that were edited again and again. */
void rift_picture_cache_trim(RiftPictureCache *cache);
void rift_picture_cache_free(RiftPictureCache *cache);

#endif
