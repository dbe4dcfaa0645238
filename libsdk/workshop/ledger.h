/* The list that a pack leaves behind, by which the next one tells what changed. */
#ifndef RIFT_WORKSHOP_LEDGER_H
#define RIFT_WORKSHOP_LEDGER_H

#include "workshop/parcel.h"

typedef struct RiftChanges
{
	bool has_last_pack;
	RiftStrList added, changed, removed;
} RiftChanges;

RiftStr rift_ledger_text(RiftParcels parcels, RiftArena *arena);
RiftChanges rift_changes_since(RiftStr ledger, RiftParcels parcels, RiftArena *arena);

#endif
