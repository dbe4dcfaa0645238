#include "behaviour/ranks.h"

typedef struct Walk
{
	const RiftSuccessors *nodes;
	/* For each node, when it was left, from 1. */
	size_t *left_at;
	/* The nodes in the order in which they were left. */
	size_t *order, left_count;
} Walk;

static void visit(Walk *walk, size_t node)
{
	if (walk->left_at[node])
		return;
	walk->left_at[node] = SIZE_MAX;
	for (size_t i = 0; i < walk->nodes[node].count; i++)
		visit(walk, walk->nodes[node].items[i]);
	walk->order[walk->left_count] = node;
	walk->left_at[node] = ++walk->left_count;
}

size_t *rift_rank_nodes(RiftArena *arena, const RiftSuccessors *nodes, size_t count)
{
	Walk walk = {nodes, RIFT_NEW(arena, size_t, count), RIFT_NEW(arena, size_t, count), 0};
	size_t *ranks = RIFT_NEW(arena, size_t, count);
	for (size_t node = 0; node < count; node++)
		visit(&walk, node);
	for (size_t at = count; at-- > 0;)
	{
		size_t from = walk.order[at];
		for (size_t i = 0; i < nodes[from].count; i++)
		{
			size_t to = nodes[from].items[i];
			if (walk.left_at[to] < walk.left_at[from])
				ranks[to] = RIFT_MAX(ranks[to], ranks[from] + 1);
		}
	}
	return ranks;
}
