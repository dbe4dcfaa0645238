/* Every definition that a project can see: its own, abstract ones and tiers included, and its dependencies'. */
#ifndef RIFT_ITEMS_CATALOGUE_H
#define RIFT_ITEMS_CATALOGUE_H

#include "base/table.h"
#include "resolve/path.h"
#include "schema/namespace.h"

typedef struct RiftEntry
{
	RiftStr id;
	/* As it was written. A tier has that of the item that it was made from. */
	const RiftMerged *written;
	/* After inheritance: as a RiftItem has it, and with its `Tier` blocks, as what extends it inherits it. */
	RiftMerged tree, heritage;
	/* In the catalogue's `entries`. */
	size_t index;
	bool is_abstract, is_tier, is_foreign;
	/* Its base is missing, so what it lacks is no news. */
	bool is_incomplete;
	/* It is known to have all that its schema requires. */
	bool is_excused;
} RiftEntry;

typedef struct RiftCatalogue
{
	RIFT_ARRAY(RiftEntry *) entries;
	RiftTable indices;
	/* The project's id. */
	RiftStr owner;
} RiftCatalogue;

/* NULL if there is none. */
RiftEntry *rift_catalogue_find(const RiftCatalogue *catalogue, RiftStr id);
/* Adds a copy, and gives NULL if the id is taken. */
RiftEntry *rift_catalogue_add(RiftArena *arena, RiftCatalogue *catalogue, const RiftEntry *entry);
/* One of an entry's components, if it is in the game. `entry` may be NULL. */
const RiftMerged *rift_entry_component(const RiftEntry *entry, const char *name);
const RiftMerged *rift_entry_id_node(const RiftEntry *entry);

#endif
