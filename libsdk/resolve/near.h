/* "Did you mean" among very many names, at a cost that hardly grows with their number. */
#ifndef RIFT_RESOLVE_NEAR_H
#define RIFT_RESOLVE_NEAR_H

#include "base/str.h"

typedef struct RiftNearNames
{
	/* The same names, sorted from their first letter and from their last. */
	RiftStr *by_start, *by_end;
	size_t count;
} RiftNearNames;

/* Takes the list over. */
RiftNearNames rift_near_names(RiftArena *arena, RiftStrList *names);
/* A name a few slips away, or else one with the same words in another order or folder. Empty if there is none. */
RiftStr rift_near_find(const RiftNearNames *names, RiftStr wanted);

#endif
