#include "items/catalogue.h"

RiftEntry *rift_catalogue_find(const RiftCatalogue *catalogue, RiftStr id)
{
	size_t index = rift_table_get(&catalogue->indices, id);
	return index == RIFT_NONE ? NULL : catalogue->entries.items[index];
}

RiftEntry *rift_catalogue_add(RiftArena *arena, RiftCatalogue *catalogue, const RiftEntry *entry)
{
	size_t index = catalogue->entries.count;
	if (rift_table_add(arena, &catalogue->indices, entry->id, index) != index)
		return NULL;
	RiftEntry *copy = rift_alloc_copy(arena, entry, 1, sizeof *entry);
	copy->index = index;
	RIFT_PUSH(arena, &catalogue->entries, copy);
	return copy;
}

const RiftMerged *rift_entry_component(const RiftEntry *entry, const char *name)
{
	return entry && !entry->is_abstract ? rift_merged_child(&entry->tree, name) : NULL;
}

const RiftMerged *rift_entry_id_node(const RiftEntry *entry)
{
	const RiftMerged *node = entry->written->children;
	while (node->field->type != RIFT_TYPE_ID)
		node++;
	return node;
}
