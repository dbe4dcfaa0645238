/* The rows in which a graph of states or of a mission's blocks is drawn. */
#ifndef RIFT_BEHAVIOUR_RANKS_H
#define RIFT_BEHAVIOUR_RANKS_H

#include "base/memory.h"

/* The nodes that one leads to. */
typedef RIFT_ARRAY(size_t) RiftSuccessors;

/* For each node its row: below all that lead to it, but for the links that close a loop on a walk from the first. */
size_t *rift_rank_nodes(RiftArena *arena, const RiftSuccessors *nodes, size_t count);

#endif
