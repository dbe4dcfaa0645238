/* Checks what an item does, and compiles its `Behaviour` block to the tables of format/machine.h. */
#ifndef RIFT_BEHAVIOUR_BEHAVIOUR_H
#define RIFT_BEHAVIOUR_BEHAVIOUR_H

#include "doc/doc.h"

typedef struct RiftSchema RiftSchema;

/* The place of some bytes of a node's value, or of its key when `part` is NULL. Called only for a diagnostic. */
typedef RiftPlace RiftNodeLocator(void *context, const RiftNode *node, const RiftSpan *part);

/* What a locator gives, once it knows the document that the node, or its original, came from. */
RiftPlace rift_node_part_place(RiftDoc *doc, const RiftNode *node, const RiftSpan *part);

typedef struct RiftBehaviourSource
{
	/* The item after inheritance: its children are its fields and components. Defaults need not be filled in. */
	const RiftNode *item;
	RiftNodeLocator *locate;
	void *context;
} RiftBehaviourSource;

/* Remembers the machines that it has compiled. One thread uses it at a time, so make one for each worker. */
typedef struct RiftBehaviours RiftBehaviours;

/* It, and the tables that it gives, live in `arena`. */
RiftBehaviours *rift_behaviours_create(RiftArena *arena, const RiftSchema *schema, RiftTask *task);

/*
 * For every item that is not abstract: also checks its points, slots, modifiers and animations. Gives the tables, which
 * are empty after an error or for an item with no behaviour. Equal behaviours give equal bytes, at the same address.
 */
RiftStr rift_behaviour_compile(RiftBehaviours *behaviours, const RiftBehaviourSource *source);

#endif
