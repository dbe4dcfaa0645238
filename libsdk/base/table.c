#include "base/table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct RiftTableSlot
{
	const char *key;
	uint32_t key_size;
	/* Never 0 in a slot that is taken. */
	uint32_t hash;
	size_t value;
};

uint64_t rift_hash(const void *bytes, size_t size, uint64_t seed)
{
	return XXH3_64bits_withSeed(size ? bytes : "", size, seed);
}

static uint32_t hash_key(RiftStr key)
{
	return (uint32_t)rift_hash(key.data, key.size, 0) | 0x80000000u;
}

static RiftTableSlot *find_slot(const RiftTable *table, RiftStr key, uint32_t hash)
{
	for (size_t at = hash;; at++)
	{
		RiftTableSlot *slot = &table->slots[at & (table->capacity - 1)];
		if (!slot->hash || (slot->hash == hash && rift_str_equal((RiftStr){slot->key, slot->key_size}, key)))
			return slot;
	}
}

void rift_table_reserve(RiftArena *arena, RiftTable *table, size_t count)
{
	if (count <= table->capacity / 4 * 3)
		return;
	RiftTable grown = {.count = table->count, .capacity = 16};
	while (count > grown.capacity / 4 * 3)
		grown.capacity *= 2;
	grown.slots = RIFT_NEW(arena, RiftTableSlot, grown.capacity);
	for (size_t i = 0; i < table->capacity; i++)
	{
		RiftTableSlot slot = table->slots[i];
		if (slot.hash)
			*find_slot(&grown, (RiftStr){slot.key, slot.key_size}, slot.hash) = slot;
	}
	*table = grown;
}

size_t rift_table_get(const RiftTable *table, RiftStr key)
{
	if (table->count == 0)
		return RIFT_NONE;
	const RiftTableSlot *slot = find_slot(table, key, hash_key(key));
	return slot->hash ? slot->value : RIFT_NONE;
}

static RiftTableSlot *find_or_add(RiftArena *arena, RiftTable *table, RiftStr key, size_t value)
{
	rift_table_reserve(arena, table, table->count + 1);
	uint32_t hash = hash_key(key);
	RiftTableSlot *slot = find_slot(table, key, hash);
	if (!slot->hash)
	{
		*slot = (RiftTableSlot){key.data, (uint32_t)key.size, hash, value};
		table->count++;
	}
	return slot;
}

size_t rift_table_add(RiftArena *arena, RiftTable *table, RiftStr key, size_t value)
{
	return find_or_add(arena, table, key, value)->value;
}

void rift_table_set(RiftArena *arena, RiftTable *table, RiftStr key, size_t value)
{
	find_or_add(arena, table, key, value)->value = value;
}
