/* A hash table from bytes to an index. It has no order: keep the entries in an array and their indices here. */
#ifndef RIFT_BASE_TABLE_H
#define RIFT_BASE_TABLE_H

#include "base/str.h"

#define RIFT_NONE SIZE_MAX

typedef struct RiftTableSlot RiftTableSlot;

/* Zeroed is empty. Keys are not copied. Any number of threads may look up at once. */
typedef struct RiftTable
{
	RiftTableSlot *slots;
	size_t count, capacity;
} RiftTable;

uint64_t rift_hash(const void *bytes, size_t size, uint64_t seed);

/* The key's value, or RIFT_NONE. */
size_t rift_table_get(const RiftTable *table, RiftStr key);
/* Adds the key unless it is there. Returns the value that it has now, so `value` itself says that it is new. */
size_t rift_table_add(RiftArena *arena, RiftTable *table, RiftStr key, size_t value);
void rift_table_set(RiftArena *arena, RiftTable *table, RiftStr key, size_t value);
static inline bool rift_table_has(const RiftTable *table, RiftStr key)
{
	return rift_table_get(table, key) != RIFT_NONE;
}

/* Whether the key is new. Its value is then the number of keys before it. */
static inline bool rift_table_add_new(RiftArena *arena, RiftTable *table, RiftStr key)
{
	size_t count = table->count;
	rift_table_add(arena, table, key, count);
	return table->count > count;
}

/* Makes room for `count` keys in all. */
void rift_table_reserve(RiftArena *arena, RiftTable *table, size_t count);

#endif
