/* The four-wide tree of boxes under the ray caster's meshes and scenes. */
#ifndef RIFT_GEOM_BVH_H
#define RIFT_GEOM_BVH_H

#include "geom/lanes.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* A link is a record's offset from the start of the buffer, in units of 16 bytes, with this bit set for a leaf. */
#define RIFT_BVH_LEAF 0x80000000u
#define RIFT_BVH_EMPTY 0xffffffffu
#define RIFT_BVH_MAX_DEPTH 48
/* Times the distance at which a ray enters a box, so that rounding errs towards entering. */
#define RIFT_BVH_LEEWAY 0.999999f

typedef struct RiftBvhBox
{
	RiftLanes min, max;
} RiftBvhBox;

typedef struct RiftBvhItem
{
	float min[3];
	uint32_t part;
	float max[3];
	uint32_t index;
} RiftBvhItem;

typedef struct RiftBvhNode
{
	/* The least x, y and z of each child, then the greatest. */
	RiftLanes planes[6];
	uint32_t links[4];
} RiftBvhNode;

/* The start of a buffer. Nodes and leaves follow it. */
typedef struct RiftBvh
{
	RiftBvhBox box;
	size_t size;
	uint32_t root;
} RiftBvh;

typedef struct RiftBvhLeaves
{
	/* A leaf gets from half of `capacity` items, rounded up, to all of it, unless it is the whole tree. */
	size_t capacity;
	size_t size;
	void (*write)(void *leaf, const RiftBvhItem *items, size_t count, const void *context);
	const void *context;
} RiftBvhLeaves;

size_t rift_bvh_bound(size_t item_count, const RiftBvhLeaves *leaves);
/* The records start at `bvh->size`, which the caller sets. Reorders the items, whose boxes must be finite. */
void rift_bvh_build(RiftBvh *bvh, RiftBvhItem *items, size_t count, const RiftBvhLeaves *leaves);

static inline const void *rift_bvh_record(const RiftBvh *bvh, uint32_t link)
{
	return (const char *)bvh + (size_t)(link & ~RIFT_BVH_LEAF) * 16;
}

/* A ray's way through a tree. */
typedef struct RiftBvhWalk
{
	RiftLanes origin[3], inverse[3];
	size_t near_plane[3], far_plane[3];
	size_t depth;
	int64_t steps;
	struct RiftBvhStep
	{
		uint32_t link;
		float entry;
	} stack[3 * RIFT_BVH_MAX_DEPTH + 4];
} RiftBvhWalk;

/* Finite, so that no product with it is NaN. */
static inline RiftLanes rift_bvh_inverse(RiftLanes direction)
{
	return 1 / rift_lanes_select(rift_lanes_abs(direction) < 1e-24f, rift_lanes(1e-24f), direction);
}

static inline void rift_bvh_start(RiftBvhWalk *walk, const RiftBvh *bvh, RiftLanes origin, RiftLanes direction)
{
	RiftLanes inverse = rift_bvh_inverse(direction);
	size_t is_falling = rift_lanes_bits(inverse < 0);
#pragma GCC unroll 3
	for (size_t axis = 0; axis < 3; axis++)
	{
		walk->origin[axis] = rift_lanes(origin[axis]);
		walk->inverse[axis] = rift_lanes(inverse[axis]);
		walk->near_plane[axis] = axis + 3 * (is_falling >> axis & 1);
		walk->far_plane[axis] = 2 * axis + 3 - walk->near_plane[axis];
	}
	walk->stack[0] = (struct RiftBvhStep){bvh->root, 0};
	walk->depth = bvh->root != RIFT_BVH_EMPTY;
	walk->steps = 1;
}

static inline RiftLanes rift_bvh_crossing(const RiftBvhWalk *walk, const RiftBvhNode *node, const size_t planes[3],
                                          size_t axis)
{
	return (node->planes[planes[axis]] - walk->origin[axis]) * walk->inverse[axis];
}

/* A bit for each child that the ray enters within `reach`. */
static inline unsigned rift_bvh_enter(const RiftBvhWalk *walk, const RiftBvhNode *node, float reach, RiftLanes *entry)
{
	const size_t *in = walk->near_plane, *out = walk->far_plane;
	*entry = rift_lanes_max(rift_lanes_max(rift_bvh_crossing(walk, node, in, 0), rift_bvh_crossing(walk, node, in, 1)),
	                        rift_lanes_max(rift_bvh_crossing(walk, node, in, 2), rift_lanes(0)));
	RiftLanes exit =
	    rift_lanes_min(rift_lanes_min(rift_bvh_crossing(walk, node, out, 0), rift_bvh_crossing(walk, node, out, 1)),
	                   rift_lanes_min(rift_bvh_crossing(walk, node, out, 2), rift_lanes(reach)));
	*entry *= RIFT_BVH_LEEWAY;
	return rift_lanes_bits(*entry <= exit);
}

/* The next leaf whose box the ray enters within `reach`, or NULL. Near ones come first, or else those likeliest to be
 * hit. */
__attribute__((always_inline)) static inline const void *rift_bvh_next(RiftBvhWalk *walk, const RiftBvh *bvh,
                                                                       float reach, bool is_ordered)
{
	size_t depth = walk->depth;
	while (depth > 0)
	{
		struct RiftBvhStep step = walk->stack[--depth];
		if (step.entry > reach)
			continue;
		while (!(step.link & RIFT_BVH_LEAF))
		{
			const RiftBvhNode *node = rift_bvh_record(bvh, step.link);
			walk->steps++;
			RiftLanes entry;
			unsigned entered = rift_bvh_enter(walk, node, reach, &entry);
			if (!entered)
				break;
			int child = __builtin_ctz(entered);
			step = (struct RiftBvhStep){node->links[child], entry[child]};
			while ((entered &= entered - 1))
			{
				child = __builtin_ctz(entered);
				struct RiftBvhStep other = {node->links[child], entry[child]};
				bool is_nearer = is_ordered && other.entry < step.entry;
				walk->stack[depth++] = is_nearer ? step : other;
				step = is_nearer ? other : step;
			}
		}
		if (step.link & RIFT_BVH_LEAF)
		{
			walk->depth = depth;
			return rift_bvh_record(bvh, step.link);
		}
	}
	walk->depth = 0;
	return NULL;
}

#endif
