#include "geom/bvh.h"

#include <string.h>

#define BINS 16
/* Below this depth ranges are halved, which keeps any tree within RIFT_BVH_MAX_DEPTH. */
#define SURFACE_AREA_DEPTH 20

typedef struct Range
{
	RiftBvhItem *items;
	size_t count;
	RiftBvhBox box;
	/* Around min + max of each item, which is twice its centre. */
	RiftBvhBox centres;
} Range;

typedef struct Bins
{
	size_t count;
	RiftLanes start, scale;
	RiftBvhBox boxes[3][BINS];
	size_t sizes[3][BINS];
} Bins;

typedef struct Cut
{
	float cost;
	int axis, bin;
} Cut;

static RiftBvhBox empty_box(void)
{
	return (RiftBvhBox){rift_lanes(INFINITY), rift_lanes(-INFINITY)};
}

static RiftBvhBox joined(RiftBvhBox a, RiftBvhBox b)
{
	return (RiftBvhBox){rift_lanes_min(a.min, b.min), rift_lanes_max(a.max, b.max)};
}

static float half_area(RiftBvhBox box)
{
	RiftLanes size = box.max - box.min;
	return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static RiftBvhBox item_box(const RiftBvhItem *item)
{
	const RiftLaneMask coordinates = {-1, -1, -1, 0};
	RiftLaneMask halves[2];
	memcpy(halves, item, sizeof halves);
	return (RiftBvhBox){(RiftLanes)(halves[0] & coordinates), (RiftLanes)(halves[1] & coordinates)};
}

static Range measure(RiftBvhItem *items, size_t count)
{
	Range range = {items, count, empty_box(), empty_box()};
	for (size_t i = 0; i < count; i++)
	{
		RiftBvhBox box = item_box(&items[i]);
		range.box = joined(range.box, box);
		range.centres = joined(range.centres, (RiftBvhBox){box.min + box.max, box.min + box.max});
	}
	return range;
}

static RiftLaneMask bins_of(const Bins *bins, RiftBvhBox box)
{
	return __builtin_convertvector((box.min + box.max - bins->start) * bins->scale, RiftLaneMask);
}

static void fill_bins(Bins *bins, const Range *range)
{
	RiftLanes extent = rift_lanes_max(range->centres.max - range->centres.min, rift_lanes(1e-20f));
	bins->count = range->count < 4 * BINS ? 4 + range->count / 6 : BINS;
	bins->start = range->centres.min;
	bins->scale = rift_lanes((float)bins->count - 0.01f) / extent;
	for (int axis = 0; axis < 3; axis++)
		for (size_t bin = 0; bin < bins->count; bin++)
		{
			bins->boxes[axis][bin] = empty_box();
			bins->sizes[axis][bin] = 0;
		}
	for (size_t i = 0; i < range->count; i++)
	{
		RiftBvhBox box = item_box(&range->items[i]);
		RiftLaneMask bin = bins_of(bins, box);
		for (int axis = 0; axis < 3; axis++)
		{
			bins->boxes[axis][bin[axis]] = joined(bins->boxes[axis][bin[axis]], box);
			bins->sizes[axis][bin[axis]]++;
		}
	}
}

static float side_cost(RiftBvhBox box, size_t count, size_t capacity)
{
	size_t leaf_count = (count + capacity - 1) / capacity;
	return 2 * count < capacity ? INFINITY : half_area(box) * (float)leaf_count;
}

static void improve_cut(Cut *best, const Bins *bins, int axis, size_t capacity)
{
	float costs_above[BINS];
	RiftBvhBox box = empty_box();
	size_t count = 0;
	for (size_t bin = bins->count - 1; bin > 0; bin--)
	{
		box = joined(box, bins->boxes[axis][bin]);
		count += bins->sizes[axis][bin];
		costs_above[bin] = side_cost(box, count, capacity);
	}
	box = empty_box();
	count = 0;
	for (size_t bin = 1; bin < bins->count; bin++)
	{
		box = joined(box, bins->boxes[axis][bin - 1]);
		count += bins->sizes[axis][bin - 1];
		float cost = side_cost(box, count, capacity) + costs_above[bin];
		if (cost < best->cost)
			*best = (Cut){cost, axis, (int)bin};
	}
}

/* Moves one side of the cheapest cut to the front, and returns how many items it has. */
static size_t partition(const Range *range, size_t capacity)
{
	Bins bins;
	fill_bins(&bins, range);
	Cut cut = {INFINITY, -1, 0};
	for (int axis = 0; axis < 3; axis++)
		improve_cut(&cut, &bins, axis, capacity);
	if (cut.axis < 0)
		return range->count / 2;

	size_t below = 0;
	for (size_t i = 0; i < range->count; i++)
	{
		RiftBvhItem item = range->items[i];
		range->items[i] = range->items[below];
		range->items[below] = item;
		below += bins_of(&bins, item_box(&item))[cut.axis] < cut.bin;
	}
	return below;
}

static size_t divide(Range children[4], const Range *range, size_t capacity, size_t depth)
{
	children[0] = *range;
	size_t count = 1;
	for (; count < 4; count++)
	{
		Range *widest = NULL;
		for (Range *child = children; child < children + count; child++)
			if (child->count > capacity && (!widest || half_area(child->box) > half_area(widest->box)))
				widest = child;
		if (!widest)
			break;
		size_t below = depth < SURFACE_AREA_DEPTH ? partition(widest, capacity) : widest->count / 2;
		children[count] = measure(widest->items + below, widest->count - below);
		*widest = measure(widest->items, below);
	}
	return count;
}

/* A search for any hit takes children in order, so those that hold a few large things come first. */
static void sort_children(Range *children, size_t count)
{
	for (size_t i = 1; i < count; i++)
		for (size_t k = i; k > 0 && half_area(children[k].box) * (float)children[k - 1].count >
		                                half_area(children[k - 1].box) * (float)children[k].count;
		     k--)
		{
			Range swapped = children[k];
			children[k] = children[k - 1];
			children[k - 1] = swapped;
		}
}

/* Boxes grow by a rounding step, so that a ray which runs along a face of one still enters it. */
static void set_child(RiftBvhNode *node, size_t child, RiftBvhBox box, uint32_t link)
{
	for (int axis = 0; axis < 3; axis++)
	{
		float margin = link == RIFT_BVH_EMPTY ? 0 : 2e-7f * (fabsf(box.min[axis]) + fabsf(box.max[axis])) + 1e-12f;
		node->planes[axis][child] = box.min[axis] - margin;
		node->planes[axis + 3][child] = box.max[axis] + margin;
	}
	node->links[child] = link;
}

static uint32_t build_range(RiftBvh *bvh, const Range *range, const RiftBvhLeaves *leaves, size_t depth)
{
	void *record = (char *)bvh + bvh->size;
	uint32_t link = (uint32_t)(bvh->size / 16);
	if (range->count <= leaves->capacity)
	{
		bvh->size += leaves->size;
		leaves->write(record, range->items, range->count, leaves->context);
		return link | RIFT_BVH_LEAF;
	}
	bvh->size += sizeof(RiftBvhNode);
	Range children[4];
	size_t count = divide(children, range, leaves->capacity, depth);
	sort_children(children, count);
	for (size_t i = 0; i < count; i++)
		set_child(record, i, children[i].box, build_range(bvh, &children[i], leaves, depth + 1));
	for (size_t i = count; i < 4; i++)
		set_child(record, i, empty_box(), RIFT_BVH_EMPTY);
	return link;
}

size_t rift_bvh_bound(size_t item_count, const RiftBvhLeaves *leaves)
{
	/* Only a node whose children are all leaves has fewer than four, so there are two nodes to three leaves at most. */
	size_t leaf_count = item_count / ((leaves->capacity + 1) / 2) + 1;
	return leaf_count * leaves->size + (2 * leaf_count / 3 + 1) * sizeof(RiftBvhNode);
}

void rift_bvh_build(RiftBvh *bvh, RiftBvhItem *items, size_t count, const RiftBvhLeaves *leaves)
{
	Range all = measure(items, count);
	bvh->box = all.box;
	bvh->root = count ? build_range(bvh, &all, leaves, 0) : RIFT_BVH_EMPTY;
}
