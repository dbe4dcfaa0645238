/* Every name that a mod defines. */
#ifndef RIFT_RESOLVE_INDEX_H
#define RIFT_RESOLVE_INDEX_H

#include "schema/summary.h"

typedef struct RiftIndexEntry
{
	const RiftDefinition *definition;
	const RiftSummary *summary;
	/* Which of the checked files defines it. RIFT_NONE for one from elsewhere, which is taken to be sound. */
	size_t file;
} RiftIndexEntry;

/* Zeroed is empty. Once it is filled, any number of threads may look up. */
typedef struct RiftIndex
{
	/* The first definition of each name, in the order added. */
	RIFT_ARRAY(RiftIndexEntry) entries;
	/* By the kind's index. */
	RIFT_ARRAY(RiftTable) tables;
} RiftIndex;

void rift_index_add(RiftArena *arena, RiftIndex *index, const RiftSummary *summary, size_t file);
/* NULL if the name is not defined. */
const RiftIndexEntry *rift_index_find(const RiftIndex *index, const RiftNameKind *kind, RiftStr name);

#endif
