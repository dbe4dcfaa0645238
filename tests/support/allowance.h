/* An allocator for the runtime that refuses one allocation, and counts those that are not given back. */
#ifndef RIFT_TESTS_ALLOWANCE_H
#define RIFT_TESTS_ALLOWANCE_H

#include "riftmod/runtime.h"

#include <stdlib.h>

typedef struct Allowance
{
	/* The allocations before the one that is refused. Below 0 after that one. */
	long left;
	long held;
} Allowance;

static inline void *allocate_but_once(void *context, size_t size)
{
	Allowance *allowance = context;
	if (allowance->left-- == 0)
		return NULL;
	allowance->held++;
	return malloc(size);
}

static inline void release_allowed(void *context, void *memory)
{
	((Allowance *)context)->held--;
	free(memory);
}

static inline RiftAllocator allocator_of(Allowance *allowance)
{
	return (RiftAllocator){allocate_but_once, release_allowed, allowance};
}

#endif
