#include "runtime/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rift_set_error(RiftError *error, RiftErrorKind kind, const char *format, ...)
{
	if (!error)
		return;
	/* An argument may be the message that this one replaces. */
	RiftError made = {kind, ""};
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(made.message, sizeof made.message, format, arguments);
	va_end(arguments);
	for (char *c = made.message; *c; c++)
		if ((unsigned char)*c < ' ' || *c == 0x7f)
			*c = '?';
	*error = made;
}

void rift_clear_error(RiftError *error)
{
	if (!error)
		return;
	error->kind = RIFT_OK;
	error->message[0] = '\0';
}

void *rift_take_raw(const RiftAllocator *allocator, size_t count, size_t size, RiftError *error)
{
	void *memory = NULL;
	if (size == 0 || count <= PTRDIFF_MAX / size)
	{
		size_t total = count * size > 0 ? count * size : 1;
		memory = allocator->allocate ? allocator->allocate(allocator->context, total) : malloc(total);
	}
	if (!memory)
		rift_set_error(error, RIFT_ERROR_OUT_OF_MEMORY, "out of memory");
	return memory;
}

void *rift_take(const RiftAllocator *allocator, size_t count, size_t size, RiftError *error)
{
	void *memory = rift_take_raw(allocator, count, size, error);
	return memory ? memset(memory, 0, count * size) : NULL;
}

void rift_give_back(const RiftAllocator *allocator, void *memory)
{
	if (!allocator->allocate)
		free(memory);
	else if (memory && allocator->release)
		allocator->release(allocator->context, memory);
}

void *rift_take_more(const RiftAllocator *allocator, void *items, size_t *capacity, size_t needed, size_t size,
                     RiftError *error)
{
	if (items && needed <= *capacity)
		return items;
	size_t grown = *capacity * 2 > needed ? *capacity * 2 : needed;
	void *moved = rift_take_raw(allocator, grown, size, error);
	if (!moved)
		return NULL;
	if (items)
		memcpy(moved, items, *capacity * size);
	rift_give_back(allocator, items);
	*capacity = grown;
	return moved;
}
