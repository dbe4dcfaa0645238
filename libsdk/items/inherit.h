/* From definitions as they were written to a catalogue: bases, patches and tiers. */
#ifndef RIFT_ITEMS_INHERIT_H
#define RIFT_ITEMS_INHERIT_H

#include "items/catalogue.h"
#include "items/items.h"

typedef RIFT_ARRAY(const RiftMerged *) RiftMergedList;

typedef struct RiftInheritance
{
	const RiftProject *project;
	/* The field of a file's top level that holds items. NULL if the game has none. */
	const RiftField *item;
	/* Patches are applied in this order. */
	RiftMergedList definitions;
	/* The catalogues of all that it depends on, however far. The first that has an id decides it. */
	RIFT_ARRAY(const RiftCatalogue *) dependencies;
	/* If given, only these ids are taken from them. */
	const RiftStrList *wanted;
	/* The ids of its own dependencies that were not found. */
	RiftStrList absent;
	/* These are only some of the project's definitions. */
	bool is_part;
} RiftInheritance;

/*
 * Fills the catalogue, and the patches of `items` but for their behaviours. Duplicate ids, missing bases and cycles are
 * the checker's to report.
 */
void rift_inherit(const RiftInheritance *input, RiftCatalogue *catalogue, RiftItems *items, RiftTask *task);
/* Whether every definition is at hand, as a rule needs that reports what none of them has. */
static inline bool rift_knows_all(const RiftInheritance *input)
{
	return input->absent.count == 0 && !input->is_part;
}

/* Whether an id belongs to a dependency that was not found. */
bool rift_is_absent(const RiftInheritance *input, RiftStr id);

#endif
