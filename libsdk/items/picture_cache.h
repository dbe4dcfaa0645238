/* Compiled pictures by their source's bytes, for one build after another. */
#ifndef RIFT_ITEMS_PICTURE_CACHE_H
#define RIFT_ITEMS_PICTURE_CACHE_H

#include "items/items.h"

/* Zeroed is empty. Any thread may use it. */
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
