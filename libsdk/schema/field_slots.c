/*
 * Every node of every file is looked up here, so this is not base/table.h: a key's two ends serve as both its hash and,
 * up to sixteen bytes, its whole comparison.
 */
#include "schema/draft.h"

typedef struct RiftFieldSlot
{
	uint64_t head, tail;
	const RiftField *field;
} Slot;

static inline Slot ends_of(RiftStr key)
{
	Slot ends = {0};
	uint32_t head, tail;
	if (key.size >= sizeof ends.head)
	{
		memcpy(&ends.head, key.data, sizeof ends.head);
		memcpy(&ends.tail, key.data + key.size - sizeof ends.tail, sizeof ends.tail);
	}
	else if (key.size >= sizeof head)
	{
		memcpy(&head, key.data, sizeof head);
		memcpy(&tail, key.data + key.size - sizeof tail, sizeof tail);
		ends = (Slot){head, tail, NULL};
	}
	else
		for (size_t i = 0; i < key.size; i++)
			ends.head = ends.head << 8 | (unsigned char)key.data[i];
	return ends;
}

/* The key's slot, or the empty one where it would go. */
static inline Slot *find_slot(const RiftBlock *block, RiftStr key, Slot ends)
{
	bool is_long = key.size > sizeof ends.head + sizeof ends.tail;
	uint64_t mixed = (ends.head * 0x9E3779B97F4A7C15 + ends.tail + key.size) * 0xD6E8FEB86659FD93;
	/* Names that differ only in the middle must not all want one slot. */
	uint64_t hash = is_long ? rift_hash(key.data, key.size, 0) : (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32;
	for (size_t at = (size_t)hash;; at++)
	{
		Slot *slot = &block->field_slots[at & (block->field_slot_count - 1)];
		if (!slot->field || (slot->head == ends.head && slot->tail == ends.tail && slot->field->name.size == key.size &&
		                     (!is_long || rift_str_equal(slot->field->name, key))))
			return slot;
	}
}

void rift_index_fields(RiftArena *arena, RiftBlock *block)
{
	for (block->field_slot_count = 1; block->field_slot_count <= 2 * block->fields.count;)
		block->field_slot_count *= 2;
	block->field_slots = RIFT_NEW(arena, Slot, block->field_slot_count);
	for (const RiftField *field = block->fields.items; field && field < block->fields.items + block->fields.count;
	     field++)
	{
		Slot ends = ends_of(field->name);
		*find_slot(block, field->name, ends) = (Slot){ends.head, ends.tail, field};
	}
}

const RiftField *rift_block_field(const RiftBlock *block, RiftStr key)
{
	return find_slot(block, key, ends_of(key))->field;
}
