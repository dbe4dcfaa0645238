#include "base/memory.h"

#include "base/os.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* Under ASan every allocation is a block of its own, so that an overrun is caught as it would be with malloc. */
#if defined(__SANITIZE_ADDRESS__)
#define SHARES_BLOCKS 0
#elif defined(__has_feature)
#define SHARES_BLOCKS !__has_feature(address_sanitizer)
#else
#define SHARES_BLOCKS 1
#endif

enum
{
	ALIGNMENT = 16,
	/* Small enough for the quickest path of malloc, since many arenas live for one call. */
	FIRST_BLOCK = 1000,
	LARGEST_BLOCK = 32 << 20,
	/* From this size, page faults cost more than the unused end of a large page does. */
	LARGE_PAGES = 8 << 20,
	/* From this size an allocation has its own block, which lets an array grow by realloc. */
	OWN_BLOCK = 16 << 10
};

struct RiftArenaBlock
{
	_Alignas(ALIGNMENT) RiftArenaBlock *older;
	RiftArenaBlock *newer;
};

static _Thread_local jmp_buf *innermost_attempt;

bool rift_attempt(void (*work)(void *context), void *context)
{
	jmp_buf *outer = innermost_attempt;
	jmp_buf here;
	if (setjmp(here))
	{
		innermost_attempt = outer;
		return false;
	}
	innermost_attempt = &here;
	work(context);
	innermost_attempt = outer;
	return true;
}

_Noreturn void rift_out_of_memory(void)
{
	if (innermost_attempt)
		longjmp(*innermost_attempt, 1);
	abort();
}

static size_t total_size(size_t count, size_t size)
{
	if ((count | size) >> (4 * sizeof(size_t) - 1) && size && count > PTRDIFF_MAX / 2 / size)
		rift_out_of_memory();
	return count * size;
}

static char *add_block(RiftArena *arena, RiftArenaBlock *block)
{
	if (!block)
		rift_out_of_memory();
	*block = (RiftArenaBlock){.older = arena->blocks};
	if (arena->blocks)
		arena->blocks->newer = block;
	arena->blocks = block;
	return (char *)(block + 1);
}

static char *add_raw_block(RiftArena *arena, size_t bytes)
{
	char *memory = add_block(arena, malloc(sizeof(RiftArenaBlock) + bytes));
	if (bytes >= LARGE_PAGES)
		rift_os_prefer_large_pages(memory, bytes);
	return memory;
}

static bool needs_own_block(size_t bytes)
{
	return !SHARES_BLOCKS || bytes >= OWN_BLOCK;
}

void *rift_alloc_raw(RiftArena *arena, size_t count, size_t size)
{
	size_t bytes = total_size(count, size);
	if (needs_own_block(bytes))
		return add_raw_block(arena, bytes);
	bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
	if (bytes > arena->room || !arena->next)
	{
		size_t block_size = arena->block_size ? RIFT_MIN(2 * arena->block_size, LARGEST_BLOCK) : FIRST_BLOCK;
		block_size = RIFT_MAX(block_size, bytes);
		arena->next = add_raw_block(arena, block_size);
		arena->room = arena->block_size = block_size;
	}
	char *memory = arena->next;
	arena->next += bytes;
	arena->room -= bytes;
	return memory;
}

void *rift_alloc(RiftArena *arena, size_t count, size_t size)
{
	size_t bytes = total_size(count, size);
	if (needs_own_block(bytes))
		return add_block(arena, calloc(1, sizeof(RiftArenaBlock) + bytes));
	return memset(rift_alloc_raw(arena, 1, bytes), 0, bytes);
}

void *rift_alloc_copy(RiftArena *arena, const void *items, size_t count, size_t size)
{
	void *copy = rift_alloc_raw(arena, count, size);
	return count && size ? memcpy(copy, items, count * size) : copy;
}

static void free_blocks_but(RiftArena *arena, const RiftArenaBlock *kept)
{
	for (RiftArenaBlock *block = arena->blocks, *older; block; block = older)
	{
		older = block->older;
		if (block != kept)
			free(block);
	}
	arena->blocks = NULL;
}

void rift_arena_reset(RiftArena *arena)
{
	RiftArenaBlock *current =
	    arena->next ? (RiftArenaBlock *)(arena->next + arena->room - arena->block_size) - 1 : NULL;
	free_blocks_but(arena, current);
	if (current)
	{
		arena->next = add_block(arena, current);
		arena->room = arena->block_size;
	}
}

void rift_arena_free(RiftArena *arena)
{
	free_blocks_but(arena, NULL);
	*arena = (RiftArena){0};
}

void rift_arena_adopt(RiftArena *arena, RiftArena *other)
{
	for (RiftArenaBlock *block = other->blocks, *older; block; block = older)
	{
		older = block->older;
		add_block(arena, block);
	}
	*other = (RiftArena){0};
}

static void *resize_own_block(RiftArena *arena, void *memory, size_t bytes)
{
	RiftArenaBlock *block = realloc((RiftArenaBlock *)memory - 1, sizeof(RiftArenaBlock) + bytes);
	if (!block)
		rift_out_of_memory();
	if (block->older)
		block->older->newer = block;
	*(block->newer ? &block->newer->older : &arena->blocks) = block;
	return block + 1;
}

void *rift_array_grow(RiftArena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
	size_t old_bytes = *capacity * size;
	size_t grown = RIFT_MAX(needed, *capacity ? 2 * *capacity : 4);
	void *moved;
	if (old_bytes && needs_own_block(old_bytes))
		moved = resize_own_block(arena, items, total_size(grown, size));
	else
	{
		moved = rift_alloc_raw(arena, grown, size);
		if (old_bytes)
			memcpy(moved, items, old_bytes);
	}
	*capacity = grown;
	return moved;
}

void rift_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}
