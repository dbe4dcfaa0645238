#include "items/picture_cache.h"

#define LARGEST_CACHE ((size_t)1 << 30)

typedef struct CacheVisit
{
	RiftPictureCache *cache;
	uint64_t key[2];
	RiftItemAsset asset;
} CacheVisit;

static CacheVisit start_visit(RiftPictureCache *cache, RiftStr content, const RiftItemAsset *asset)
{
	return (CacheVisit){cache, {rift_hash(content.data, content.size, asset->kind), content.size}, *asset};
}

bool rift_picture_cache_find(RiftPictureCache *cache, RiftStr content, RiftItemAsset *asset)
{
	CacheVisit visit = start_visit(cache, content, asset);
	rift_lock(&cache->lock);
	size_t index = rift_table_get(&cache->indices, (RiftStr){(const char *)visit.key, sizeof visit.key});
	if (index != RIFT_NONE)
		*asset = cache->pictures.items[index];
	rift_unlock(&cache->lock);
	asset->name = visit.asset.name;
	return index != RIFT_NONE;
}

static void store(void *context)
{
	CacheVisit *visit = context;
	RiftPictureCache *cache = visit->cache;
	RiftStr key = rift_str_copy(&cache->arena, (RiftStr){(const char *)visit->key, sizeof visit->key});
	visit->asset.bytes = rift_str_copy(&cache->arena, visit->asset.bytes);
	RIFT_PUSH(&cache->arena, &cache->pictures, visit->asset);
	rift_table_set(&cache->arena, &cache->indices, key, cache->pictures.count - 1);
	cache->size += visit->asset.bytes.size;
}

void rift_picture_cache_add(RiftPictureCache *cache, RiftStr content, const RiftItemAsset *asset)
{
	CacheVisit visit = start_visit(cache, content, asset);
	rift_with_lock(&cache->lock, store, &visit);
}

void rift_picture_cache_trim(RiftPictureCache *cache)
{
	if (cache->size > LARGEST_CACHE)
		rift_picture_cache_free(cache);
}

void rift_picture_cache_free(RiftPictureCache *cache)
{
	rift_arena_free(&cache->arena);
	*cache = (RiftPictureCache){0};
}
