/* From a document to definitions in the one form that items.h describes, whichever syntax it had. */
#ifndef RIFT_ITEMS_READ_H
#define RIFT_ITEMS_READ_H

#include "items/assets.h"
#include "resolve/path.h"

typedef struct RiftDefinitionFile
{
	/* NULL if it has no definitions or scenarios. */
	RiftOrigin *origin;
	/* Patches too. They still have `id`, `extends` and the like. */
	const RiftMerged *definitions;
	size_t count;
	const RiftMerged *scenarios;
	size_t scenario_count;
} RiftDefinitionFile;

typedef struct RiftReadContext
{
	/* The project's id. */
	RiftStr owner;
	/* Learns of every file that a definition names. */
	RiftAssetUses *assets;
	RiftArena *scratch, *lasting;
} RiftReadContext;

/* What the schema refuses is left out in silence. The result does not point into the document. */
RiftDefinitionFile rift_definitions_read(const RiftBlock *top, RiftDoc *doc, const RiftReadContext *context);
bool rift_is_patch(const RiftMerged *definition);
/* A vector as such a tree holds it. */
RiftStr rift_numbers_text(RiftArena *arena, const double *numbers, size_t count);

#endif
