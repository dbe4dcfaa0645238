#include "items/asset_memory.h"

static uint64_t key_of(const RiftVfsFile *file, RiftItemAssetKind kind)
{
	uint64_t state[] = {file->size, (uint64_t)file->stamp, kind};
	return rift_hash(state, sizeof state, rift_hash(file->path.data, file->path.size, 0));
}

bool rift_asset_recall(const RiftAssetMemory *memory, const RiftVfsFile *file, RiftItemAssetKind kind,
                       const RiftItemModelFile **model)
{
	uint64_t key = key_of(file, kind);
	size_t index = rift_table_get(&memory->indices, (RiftStr){(const char *)&key, sizeof key});
	if (index != RIFT_NONE)
		*model = memory->models.items[index];
	return index != RIFT_NONE;
}

static const RiftItemModelFile *copy_names(RiftArena *arena, const RiftItemModelFile *model)
{
	RiftItemModelFile *copy = RIFT_NEW(arena, RiftItemModelFile, 1);
	*copy = (RiftItemModelFile){.path = rift_str_copy(arena, model->path), .is_read = true};
	for (size_t i = 0; i < model->node_names.count; i++)
		RIFT_PUSH(arena, &copy->node_names, rift_str_copy(arena, model->node_names.items[i]));
	return copy;
}

void rift_asset_remember(RiftAssetMemory *memory, const RiftVfsFile *file, RiftItemAssetKind kind,
                         const RiftItemModelFile *model)
{
	RiftArena *arena = &memory->arena;
	uint64_t key = key_of(file, kind);
	rift_table_add(arena, &memory->indices, rift_str_copy(arena, (RiftStr){(const char *)&key, sizeof key}),
	               memory->models.count);
	RIFT_PUSH(arena, &memory->models, model ? copy_names(arena, model) : NULL);
}
