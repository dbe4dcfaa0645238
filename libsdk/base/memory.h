/* Arenas, and what happens when memory runs out. */
#ifndef RIFT_BASE_MEMORY_H
#define RIFT_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RIFT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RIFT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RIFT_MAX(a, b) ((a) > (b) ? (a) : (b))

/*
 * No allocation below returns NULL. One that fails unwinds to the nearest rift_attempt on its thread, which then
 * returns false. What the abandoned work held outside the caller's arenas is not released.
 */
bool rift_attempt(void (*work)(void *context), void *context);
_Noreturn void rift_out_of_memory(void);

typedef struct RiftArenaBlock RiftArenaBlock;

/* Zeroed is empty. One thread uses an arena at a time. */
typedef struct RiftArena
{
	RiftArenaBlock *blocks;
	char *next;
	size_t room;
	size_t block_size;
} RiftArena;

/* Both align to 16 bytes. The first zeroes. */
void *rift_alloc(RiftArena *arena, size_t count, size_t size);
void *rift_alloc_raw(RiftArena *arena, size_t count, size_t size);
void *rift_alloc_copy(RiftArena *arena, const void *items, size_t count, size_t size);
#define RIFT_NEW(arena, Type, count) ((Type *)rift_alloc(arena, count, sizeof(Type)))
#define RIFT_NEW_RAW(arena, Type, count) ((Type *)rift_alloc_raw(arena, count, sizeof(Type)))

/* Drops every allocation but keeps a block, for an arena that serves one job after another. */
void rift_arena_reset(RiftArena *arena);
void rift_arena_free(RiftArena *arena);
/* Makes `arena` the owner of all that `other` holds, and leaves `other` empty. */
void rift_arena_adopt(RiftArena *arena, RiftArena *other);

/* A growing array. Zeroed is empty. It always grows in the same arena, and growing moves its items. */
#define RIFT_ARRAY(Type) \
	struct \
	{ \
		Type *items; \
		size_t count, capacity; \
	}

void *rift_array_grow(RiftArena *arena, void *items, size_t *capacity, size_t needed, size_t size);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers. */
#define RIFT_RESERVE(arena, array, more) \
	((array)->count + (more) > (array)->capacity \
	     ? (void)((array)->items = rift_array_grow(arena, (array)->items, &(array)->capacity, (array)->count + (more), \
	                                               sizeof((array)->items[0]))) \
	     : (void)0)
/* NOLINTEND(bugprone-sizeof-expression) */

/* The value must not read the array that it joins. */
#define RIFT_PUSH(arena, array, ...) (RIFT_RESERVE(arena, array, 1), (array)->items[(array)->count++] = (__VA_ARGS__))

/* qsort that accepts the NULL of an empty array. It is not stable: `compare` must break every tie that matters. */
void rift_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define RIFT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
