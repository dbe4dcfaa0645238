/* What a baked file holds, from its JSON alone. */
#ifndef RIFT_BAKE_BAKED_H
#define RIFT_BAKE_BAKED_H

#include "bake/bake.h"

typedef struct RiftBakedCost
{
	uint64_t draw_calls, triangles, vertices;
} RiftBakedCost;

typedef struct RiftBakedNode
{
	RiftStr name;
	uint64_t cell;
	RiftBakeLayer layer;
	RiftBakedCost cost;
} RiftBakedNode;

typedef struct RiftBakedScene
{
	/* False for a scene that was never baked, or that lost its extras in an editor. */
	bool has_grid;
	RiftBakeGrid grid;
	RIFT_ARRAY(RiftBakedNode) merged;
	/* The other nodes, and the cost of their meshes. */
	uint64_t passed_count;
	RiftBakedCost passed;
} RiftBakedScene;

RiftBakedScene rift_baked_scene(const RiftScene *scene, RiftArena *arena);
void rift_baked_cost_add(RiftBakedCost *sum, RiftBakedCost more);

#endif
