/* Names that a rule looks up, and suggests for one that is missing. */
#ifndef RIFT_ITEMS_NAME_SET_H
#define RIFT_ITEMS_NAME_SET_H

#include "base/table.h"

/* Zeroed is empty. */
typedef struct RiftNameSet
{
	RiftStrList names;
	RiftTable indices;
	size_t comparisons;
} RiftNameSet;

/* Whether it is new. Its index is then the last. */
bool rift_name_set_add(RiftArena *arena, RiftNameSet *set, RiftStr name);
/* Empty if none is close, and once the set has made so many comparisons that more would hold the check up. */
RiftStr rift_name_set_nearest(RiftNameSet *set, RiftStr wanted);

#endif
