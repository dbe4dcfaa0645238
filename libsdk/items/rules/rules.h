/* The checks that need items as they are after inheritance. */
#ifndef RIFT_ITEMS_RULES_RULES_H
#define RIFT_ITEMS_RULES_RULES_H

#include "items/assets.h"
#include "items/inherit.h"
#include "items/read.h"
#include "schema/summary.h"

typedef RIFT_ARRAY(const RiftField *) RiftFieldList;

/* Start with the first two members. */
typedef struct RiftInspection
{
	const RiftCatalogue *catalogue;
	RiftTask *task;
	/* For each of the schema's blocks that has been met: its fields that are required or counted. */
	RIFT_ARRAY(RiftFieldList *) demands;
} RiftInspection;

/*
 * The checker judges required fields by what is written, and knows nothing of removals, patches and balance tables.
 * This tells it to pass over each definition that ends up with all that it needs.
 */
void rift_excuse_complete(RiftSummary *summary, RiftInspection *inspection);
/* For any game: required fields, the lengths of lists, and references to abstract definitions. */
void rift_check_definitions(RiftInspection *inspection, const RiftInheritance *input);
/* For the sandbox's components: loot, recipes, pieces, rolls and matches. */
void rift_check_content(const RiftCatalogue *catalogue, const RiftInheritance *input, RiftTask *task);
/* Two parts of that. The second holds default attachments to their slots and, with `knows_all`, modifiers to Stats. */
void rift_check_seasons(const RiftCatalogue *catalogue, RiftTask *task);
void rift_check_slots(const RiftCatalogue *catalogue, bool knows_all, RiftTask *task);
/* `knows_all` is false if a dependency is not at hand. */
void rift_check_scenarios(const RiftDefinitionFile *files, size_t count, const RiftCatalogue *catalogue,
                          const RiftSchema *schema, bool knows_all, RiftTask *task);
/* Once the assets have been read: that each Point's `bone` is a node of its item's model. */
void rift_check_bones(const RiftItems *items, const RiftAssetUses *assets, RiftTask *task);

/* Whether the project wrote it. What a dependency wrote is for that project's own check to report. */
static inline bool rift_is_own(const RiftCatalogue *catalogue, const RiftMerged *node)
{
	return rift_str_equal(rift_origin_owner(node->origin), catalogue->owner);
}

#endif
