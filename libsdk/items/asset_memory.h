/* The assets that earlier checks found sound, so that an editor does not decode them again at every keystroke. */
#ifndef RIFT_ITEMS_ASSET_MEMORY_H
#define RIFT_ITEMS_ASSET_MEMORY_H

#include "base/table.h"
#include "items/items.h"
#include "items/model.h"

/* Zeroed is empty. One check uses it at a time. Free its arena. */
typedef struct RiftAssetMemory
{
	RiftArena arena;
	/* By a file's path, size, date and use. */
	RiftTable indices;
	/* Only their paths and the names of their nodes. NULL for what is no model. */
	RIFT_ARRAY(const RiftItemModelFile *) models;
} RiftAssetMemory;

/* False if the file is not known as it now is. */
bool rift_asset_recall(const RiftAssetMemory *memory, const RiftVfsFile *file, RiftItemAssetKind kind,
                       const RiftItemModelFile **model);
void rift_asset_remember(RiftAssetMemory *memory, const RiftVfsFile *file, RiftItemAssetKind kind,
                         const RiftItemModelFile *model);

#endif
