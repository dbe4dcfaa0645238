/* Paths that pick values out of a definition, and changes made by them. */
#ifndef RIFT_RESOLVE_PATH_H
#define RIFT_RESOLVE_PATH_H

#include "resolve/merge.h"
#include "schema/schema.h"

/* One step of a path such as `Slot[scope].accepts[optic]`. */
typedef struct RiftPathStep
{
	const RiftField *field;
	/* Picks from a list the value that equals this, or the block whose key field does. Empty picks them all. */
	RiftStr entry;
} RiftPathStep;

typedef struct RiftFieldPath
{
	const RiftPathStep *steps;
	size_t count;
} RiftFieldPath;

#endif
