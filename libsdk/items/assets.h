/* The pictures, models and sounds that definitions name. */
#ifndef RIFT_ITEMS_ASSETS_H
#define RIFT_ITEMS_ASSETS_H

#include "items/items.h"
#include "items/picture.h"

typedef struct RiftAssetUses
{
	const RiftProject *project;
	RiftVfs *vfs;
	/* For each of the tree's files, a bit for each RiftItemAssetKind that it is used as. */
	atomic_uint *kinds;
} RiftAssetUses;

RiftAssetUses rift_asset_uses(RiftArena *arena, const RiftProject *project, RiftVfs *vfs);
/* The asset's name. The path may be another mod's, as in `town:icons/ash.png`. Any thread may call it. */
RiftStr rift_asset_use(RiftAssetUses *uses, const RiftFileType *type, RiftStr path, RiftArena *arena);

/* Checks every file that is used and, unless `items` is NULL, compiles it. `cache` may be NULL. */
void rift_assets_compile(const RiftAssetUses *uses, RiftPictureCache *cache, RiftItems *items, RiftTask *task);

#endif
