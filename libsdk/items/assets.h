/* The pictures, models and sounds that definitions name. */
#ifndef RIFT_ITEMS_ASSETS_H
#define RIFT_ITEMS_ASSETS_H

#include "items/asset_memory.h"
#include "items/picture_cache.h"

typedef struct RiftAssetUses
{
	const RiftProject *project;
	RiftVfs *vfs;
	/* For each of the tree's files, a bit for each RiftItemAssetKind that it is used as. */
	atomic_uint *kinds;
	/* For each of them that has been checked as a model. */
	const RiftItemModelFile **models;
	/* May be NULL, and is when they are compiled. */
	RiftAssetMemory *memory;
} RiftAssetUses;

RiftAssetUses rift_asset_uses(RiftArena *arena, const RiftProject *project, RiftVfs *vfs);
/* The asset's name. The path may be another mod's, as in `town:icons/ash.png`. Any thread may call it. */
RiftStr rift_asset_use(RiftAssetUses *uses, const RiftFileType *type, RiftStr path, RiftArena *arena);

/* Checks every file that is used and, unless `items` is NULL, compiles it. `cache` may be NULL. */
void rift_assets_compile(const RiftAssetUses *uses, RiftPictureCache *cache, RiftItems *items, RiftTask *task);
/* After that, by an asset's name. NULL unless it is one of the project's own models, and could be read. */
const RiftItemModelFile *rift_asset_model(const RiftAssetUses *uses, RiftStr name);

#endif
