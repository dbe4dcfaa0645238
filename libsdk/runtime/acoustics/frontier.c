#include "runtime/acoustics/frontier.h"

#define SLOT_BITS 14

_Static_assert(1 << SLOT_BITS == 2 * RIFT_FRONTIER_NODES, "the table is at most half full");

void rift_frontier_clear(RiftFrontier *frontier)
{
	while (frontier->count > 0)
		frontier->slots[frontier->nodes[--frontier->count].slot] = 0;
	frontier->waiting = 0;
}

static size_t first_slot(RiftCoord spot)
{
	uint64_t hash = 0;
	for (int axis = 0; axis < 3; axis++)
		hash = ((hash ^ hash >> 29) + (uint64_t)spot.of[axis]) * 0x9e3779b97f4a7c15u;
	return (size_t)(hash >> (64 - SLOT_BITS));
}

RiftSearchNode *rift_frontier_node(RiftFrontier *frontier, RiftCoord spot)
{
	size_t slot = first_slot(spot);
	for (; frontier->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS))
		if (rift_coord_compare(frontier->nodes[frontier->slots[slot] - 1].spot, spot) == 0)
			return &frontier->nodes[frontier->slots[slot] - 1];
	if (frontier->count == RIFT_FRONTIER_NODES)
		return NULL;
	RiftSearchNode *node = &frontier->nodes[frontier->count++];
	*node = (RiftSearchNode){.spot = spot, .length = HUGE_VAL, .slot = (uint16_t)slot};
	frontier->slots[slot] = (uint16_t)frontier->count;
	return node;
}

static void put(RiftFrontier *frontier, RiftSearchNode *node, size_t rank)
{
	frontier->heap[rank] = node;
	node->rank = (uint16_t)rank;
}

void rift_frontier_offer(RiftFrontier *frontier, RiftSearchNode *node)
{
	size_t rank = node->rank ? node->rank : ++frontier->waiting;
	for (; rank > 1 && node->estimate < frontier->heap[rank / 2]->estimate; rank /= 2)
		put(frontier, frontier->heap[rank / 2], rank);
	put(frontier, node, rank);
}

RiftSearchNode *rift_frontier_take(RiftFrontier *frontier)
{
	if (frontier->waiting == 0)
		return NULL;
	RiftSearchNode **heap = frontier->heap, *first = heap[1], *last = heap[frontier->waiting--];
	size_t rank = 1;
	for (size_t child; (child = 2 * rank) <= frontier->waiting; rank = child)
	{
		child += child < frontier->waiting && heap[child + 1]->estimate < heap[child]->estimate;
		if (last->estimate <= heap[child]->estimate)
			break;
		put(frontier, heap[child], rank);
	}
	put(frontier, last, rank);
	first->rank = 0;
	first->is_taken = true;
	return first;
}
