#ifndef RIFT_ITEMS_DDS_H
#define RIFT_ITEMS_DDS_H

#include "items/items.h"

/* A compiled picture, with its mipmaps, as a DDS file. */
RiftStr rift_dds(RiftArena *arena, const RiftItemAsset *picture);

#endif
