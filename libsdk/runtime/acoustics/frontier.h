/* The spots that a search has reached, and which of them to take next. It has a fixed size. */
#ifndef RIFT_RUNTIME_ACOUSTICS_FRONTIER_H
#define RIFT_RUNTIME_ACOUSTICS_FRONTIER_H

#include "runtime/acoustics/space.h"

#define RIFT_FRONTIER_NODES 8192

typedef struct RiftSearchNode
{
	RiftCoord spot;
	RiftVec3 point;
	/* The length of the best way here, which comes straight from `parent`, and that plus the straight line on. */
	double length, estimate;
	const struct RiftSearchNode *parent;
	/* The last node that was found not to see this one. */
	const struct RiftSearchNode *hidden_from;
	uint16_t slot;
	/* Its place in the heap, from 1, or else 0. */
	uint16_t rank;
	bool is_taken;
} RiftSearchNode;

/* Zeroed is empty. */
typedef struct RiftFrontier
{
	size_t count, waiting;
	RiftSearchNode nodes[RIFT_FRONTIER_NODES];
	/* Numbers of nodes, from 1. */
	uint16_t slots[2 * RIFT_FRONTIER_NODES];
	RiftSearchNode *heap[RIFT_FRONTIER_NODES + 1];
} RiftFrontier;

void rift_frontier_clear(RiftFrontier *frontier);
/* A new node has an endless length. NULL if there is no room for one. */
RiftSearchNode *rift_frontier_node(RiftFrontier *frontier, RiftCoord spot);
/* After its estimate has been set or lowered. */
void rift_frontier_offer(RiftFrontier *frontier, RiftSearchNode *node);
/* The waiting node with the lowest estimate, or NULL. */
RiftSearchNode *rift_frontier_take(RiftFrontier *frontier);

#endif
