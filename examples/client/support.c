#include "support.h"

#include <stdio.h>
#include <stdlib.h>

void give_up(const char *what, const char *reason)
{
	fprintf(stderr, "client: %s: %s\n", what, reason);
	exit(2);
}

static void *checked(void *memory)
{
	if (!memory)
		give_up("cannot go on", "out of memory");
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return checked(calloc(count + 1, size));
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
	if (needed <= *capacity)
		return items;
	*capacity = 2 * needed;
	return checked(realloc(items, *capacity * size));
}
