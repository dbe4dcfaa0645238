/* A three-way merge of one text that two people have changed, value by value, which keeps every other byte. */
#ifndef RIFT_DOC_RECONCILE_H
#define RIFT_DOC_RECONCILE_H

#include "base/str.h"

/* What the two versions have at a place that they changed in different ways. */
typedef struct RiftClash
{
	RiftStr preferred, other;
} RiftClash;

typedef RIFT_ARRAY(RiftClash) RiftClashes;

/* Has the changes of both, and at each clash that of `preferred`. What both add at one place is all kept. */
RiftStr rift_reconcile(RiftArena *arena, RiftStr original, RiftStr preferred, RiftStr other, RiftClashes *clashes);

#endif
