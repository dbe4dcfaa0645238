/*
 * Which object an authored LOD or collider belongs to. Its kin are its parent, the objects of its prefab, or those of
 * its family of names. A lone kinsman is the owner wherever it lies; among several, it is the one most alike in place.
 */
#include "bake/stages.h"

#include <limits.h>

enum
{
	/* Kin are looked through one by one up to this many, and by place beyond. */
	FEW = 32,
	STRIP_METRES = 16
};

/* Of the smaller of two boxes, the share that must lie in the larger for them to be one thing. */
#define MOSTLY 0.4

/* A high object, sorted so that those of one family near one place are a few short runs. */
typedef struct Spot
{
	uint32_t family, object;
	double strip, x;
} Spot;

typedef struct Spots
{
	Spot *items;
	size_t count;
} Spots;

typedef struct Search
{
	RiftBake *bake;
	const RiftRole *roles;
	RiftArena scratch;
	/* The high objects, and for each node how many of them come before it. */
	uint32_t *highs, *highs_before;
	/* Made when first needed: every high object as of family 0, and those that have a family. */
	Spots everything, families;
} Search;

typedef struct Match
{
	const RiftObject *helper;
	/* Only objects of these nodes, and of a level below this one. */
	uint32_t first_node, end_node;
	unsigned level_limit;
	/* How much of the smaller box must lie in the larger. */
	double least_share;
	uint32_t owner;
	double likeness;
} Match;

/* Thickened, so that a flat box has one too. */
static double volume(RiftBounds box)
{
	RiftVec3 size = rift_bounds_size(rift_bounds_grow(box, 0.05));
	return size.x * size.y * size.z;
}

/* How much of the smaller box lies in the larger, from 0 to 1. */
static double shared_part(RiftBounds a, RiftBounds b)
{
	return rift_bounds_overlap(a, b) ? volume(rift_bounds_intersection(a, b)) / RIFT_MIN(volume(a), volume(b)) : 0;
}

/* From 0 for boxes that lie apart to 1 for equal ones. */
static double likeness(RiftBounds a, RiftBounds b)
{
	return rift_bounds_overlap(a, b) ? volume(rift_bounds_intersection(a, b)) / volume(rift_bounds_union(a, b)) : 0;
}

static void offer(const Search *search, Match *match, uint32_t index)
{
	const RiftObject *object = &search->bake->objects.items[index];
	unsigned level = search->roles[object->node].lod_level;
	if (object->node < match->first_node || object->node >= match->end_node || level >= match->level_limit ||
	    object->layer != RIFT_BAKE_HIGH)
		return;
	double alike = likeness(object->bounds, match->helper->bounds);
	if (alike > match->likeness && shared_part(object->bounds, match->helper->bounds) >= match->least_share)
	{
		match->owner = index;
		match->likeness = alike;
	}
}

static int compare_spots(const void *first, const void *second)
{
	const Spot *a = first, *b = second;
	return a->family != b->family ? RIFT_COMPARE(a->family, b->family)
	       : a->strip != b->strip ? RIFT_COMPARE(a->strip, b->strip)
	       : a->x != b->x         ? RIFT_COMPARE(a->x, b->x)
	                              : RIFT_COMPARE(a->object, b->object);
}

static void find_spots(Search *search, Spots *spots, bool by_family)
{
	*spots = (Spots){.items = RIFT_NEW_RAW(&search->scratch, Spot, search->bake->objects.count)};
	for (uint32_t i = 0; i < search->bake->objects.count; i++)
	{
		const RiftObject *object = &search->bake->objects.items[i];
		uint32_t family = by_family ? search->roles[object->node].family : 0;
		RiftVec3 centre = rift_bounds_centre(object->bounds);
		if (object->layer == RIFT_BAKE_HIGH && (family || !by_family))
			spots->items[spots->count++] = (Spot){family, i, floor(centre.z / STRIP_METRES), centre.x};
	}
	rift_sort(spots->items, spots->count, sizeof(Spot), compare_spots);
}

static size_t first_from(const Spots *spots, Spot from)
{
	size_t low = 0;
	for (size_t high = spots->count; low < high;)
	{
		size_t middle = low + (high - low) / 2;
		if (compare_spots(&spots->items[middle], &from) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Offers the objects whose centres lie within the helper's own size of its centre. */
static void offer_nearby(const Search *search, Match *match, const Spots *spots, uint32_t family)
{
	RiftVec3 size = rift_bounds_size(match->helper->bounds);
	RiftBounds near = rift_bounds_grow(match->helper->bounds, RIFT_MAX(size.x, size.z) / 2);
	double last_strip = floor(near.max.z / STRIP_METRES);
	size_t at = first_from(spots, (Spot){family, 0, floor(near.min.z / STRIP_METRES), near.min.x});
	while (at < spots->count && spots->items[at].family == family && spots->items[at].strip <= last_strip &&
	       match->likeness < 1)
	{
		const Spot *spot = &spots->items[at];
		if (spot->x >= near.min.x && spot->x <= near.max.x)
			offer(search, match, spots->items[at++].object);
		else
			at = first_from(spots, (Spot){family, 0, spot->strip + (spot->x > near.max.x), near.min.x});
	}
}

/* Family 0 is every high object. */
static void offer_family(Search *search, Match *match, uint32_t family)
{
	Spots *spots = family ? &search->families : &search->everything;
	if (!spots->items)
		find_spots(search, spots, family != 0);
	size_t first = first_from(spots, (Spot){.family = family, .strip = -HUGE_VAL});
	if (first + FEW < spots->count && spots->items[first + FEW].family == family)
		offer_nearby(search, match, spots, family);
	else
		for (size_t i = first; i < spots->count && spots->items[i].family == family; i++)
			offer(search, match, spots->items[i].object);
}

static Match start_match(const RiftObject *helper, unsigned level_limit)
{
	return (Match){helper, .end_node = UINT32_MAX, .level_limit = level_limit, .owner = RIFT_NO_INDEX};
}

static void list_highs(Search *search)
{
	const RiftObjects *objects = &search->bake->objects;
	size_t node_count = search->bake->scene->nodes.count;
	uint32_t count = 0, next = 0;
	for (size_t node = 0; node <= node_count; node++)
	{
		search->highs_before[node] = count;
		for (; next < objects->count && objects->items[next].node == node; next++)
			if (objects->items[next].layer == RIFT_BAKE_HIGH)
				search->highs[count++] = next;
	}
}

/* Among the objects of `parent` itself or, if it has none, of all below it. */
static uint32_t owner_below(Search *search, const RiftObject *helper, uint32_t parent)
{
	const uint32_t *before = search->highs_before;
	Match match = start_match(helper, UINT_MAX);
	match.first_node = parent;
	match.end_node =
	    before[parent + 1] > before[parent] ? parent + 1 : search->bake->scene->nodes.items[parent].subtree_end;
	uint32_t first = before[parent], end = before[match.end_node];
	if (end - first == 1)
		return search->highs[first];
	/* An LOD with no object must not be taken for that of the ground below it or the wall beside it. */
	match.least_share = MOSTLY;
	match.likeness = 0.1;
	if (end - first > FEW)
		offer_family(search, &match, 0);
	else
		for (uint32_t i = first; i < end; i++)
			offer(search, &match, search->highs[i]);
	return match.owner;
}

static uint32_t owner_of(Search *search, const RiftObject *helper)
{
	const RiftRole *role = &search->roles[helper->node];
	if (role->use != helper->layer)
		return role->use == RIFT_BAKE_HIGH ? owner_below(search, helper, helper->node) : RIFT_NO_INDEX;
	uint32_t parent = search->bake->scene->nodes.items[role->tag_root].parent;
	uint32_t owner = parent == RIFT_NO_INDEX ? parent : owner_below(search, helper, parent);
	Match match = start_match(helper, UINT_MAX);
	bool is_parents = owner != RIFT_NO_INDEX && search->bake->objects.items[owner].node == parent;
	if (role->family && !is_parents)
		offer_family(search, &match, role->family);
	return match.owner != RIFT_NO_INDEX ? match.owner : owner;
}

/* The finer object that `Rock_LOD2` is a version of. One that stands by itself is an object like any other. */
static uint32_t finer_version(Search *search, const RiftObject *object)
{
	const RiftRole *role = &search->roles[object->node];
	Match match = start_match(object, role->lod_level);
	/* A neighbour of the same family whose box merely touches this one is another rock. */
	match.least_share = MOSTLY;
	offer_family(search, &match, role->family);
	return match.owner;
}

static bool is_named_version(const Search *search, const RiftObject *object)
{
	const RiftRole *role = &search->roles[object->node];
	return object->layer == RIFT_BAKE_HIGH && role->family && role->lod_level;
}

static void link_versions(Search *search, uint8_t *coarsest)
{
	RiftObjects *objects = &search->bake->objects;
	for (size_t i = 0; i < objects->count; i++)
		if (is_named_version(search, &objects->items[i]))
			objects->items[i].owner = finer_version(search, &objects->items[i]);
	for (size_t i = 0; i < objects->count; i++)
	{
		RiftObject *version = &objects->items[i];
		if (version->owner == RIFT_NO_INDEX)
			continue;
		while (objects->items[version->owner].owner != RIFT_NO_INDEX)
			version->owner = objects->items[version->owner].owner;
		version->layer = RIFT_BAKE_LOW;
		coarsest[version->owner] = RIFT_MAX(coarsest[version->owner], search->roles[version->node].lod_level);
	}
}

/* Of the versions that names give an object, the coarsest becomes its LOD and those between are left out. */
static void settle_named_versions(Search *search, RiftTask *task)
{
	RiftObjects *objects = &search->bake->objects;
	uint8_t *coarsest = RIFT_NEW(&search->scratch, uint8_t, objects->count);
	link_versions(search, coarsest);
	uint32_t *numbers = RIFT_NEW_RAW(&search->scratch, uint32_t, objects->count), kept = 0;
	RiftLoss loss = {0};
	for (size_t i = 0; i < objects->count; i++)
	{
		const RiftObject *object = &objects->items[i];
		numbers[i] = kept;
		if (object->owner != RIFT_NO_INDEX && search->roles[object->node].lod_level < coarsest[object->owner])
			rift_count_loss(&loss, object->node);
		else
			objects->items[kept++] = *object;
	}
	objects->count = kept;
	for (size_t i = 0; i < kept; i++)
		if (objects->items[i].owner != RIFT_NO_INDEX)
			objects->items[i].owner = numbers[objects->items[i].owner];
	search->families = (Spots){0};
	rift_report_loss(search->bake, loss, RIFT_NOTE, "only the finest and the coarsest LOD are baked, so not", task);
}

static bool has_named_versions(const Search *search)
{
	for (size_t i = 0; i < search->bake->objects.count; i++)
		if (is_named_version(search, &search->bake->objects.items[i]))
			return true;
	return false;
}

/* The node that a coarser version says outright that it replaces, with all below it. RIFT_NO_INDEX for a mere tag. */
static uint32_t replaced_node(const Search *search, const RiftObject *lod)
{
	const RiftSceneNode *nodes = search->bake->scene->nodes.items;
	const RiftRole *role = &search->roles[lod->node];
	if (role->is_version)
		return nodes[role->tag_root].parent;
	uint32_t top = search->bake->objects.items[lod->owner].node;
	if (role->use != RIFT_BAKE_HIGH)
		return RIFT_NO_INDEX;
	for (size_t steps = 0;
	     steps < FEW && nodes[top].parent != RIFT_NO_INDEX && search->roles[nodes[top].parent].family == role->family;
	     steps++)
		top = nodes[top].parent;
	return top;
}

/* `House_LOD1` stands in for every part of `House_LOD0`, but for those in another cell, which swaps at other times. */
static void cover_other_parts(const Search *search, const RiftObject *lod)
{
	RiftBake *bake = search->bake;
	uint32_t top = replaced_node(search, lod);
	if (top == RIFT_NO_INDEX)
		return;
	uint32_t first = search->highs_before[top], end = search->highs_before[bake->scene->nodes.items[top].subtree_end];
	for (uint32_t i = first; end - first <= FEW && i < end; i++)
	{
		RiftObject *part = &bake->objects.items[search->highs[i]];
		part->has_authored_lod |= part->node != bake->objects.items[lod->owner].node &&
		                          shared_part(part->bounds, lod->bounds) > 0.9 && rift_share_cell(bake, part, lod);
	}
}

void rift_find_owners(RiftBake *bake, const RiftRole *roles, RiftTask *task)
{
	Search search = {.bake = bake, .roles = roles};
	if (has_named_versions(&search))
		settle_named_versions(&search, task);
	search.highs = RIFT_NEW_RAW(&search.scratch, uint32_t, bake->objects.count);
	search.highs_before = RIFT_NEW_RAW(&search.scratch, uint32_t, bake->scene->nodes.count + 1);
	list_highs(&search);
	for (size_t i = 0; i < bake->objects.count; i++)
	{
		RiftObject *helper = &bake->objects.items[i];
		if (helper->layer != RIFT_BAKE_HIGH && helper->owner == RIFT_NO_INDEX)
			helper->owner = owner_of(&search, helper);
		if (helper->owner == RIFT_NO_INDEX)
			continue;
		RiftObject *owner = &bake->objects.items[helper->owner];
		owner->has_authored_collider |= helper->layer == RIFT_BAKE_COLLIDER;
		owner->has_authored_lod |= helper->layer == RIFT_BAKE_LOW;
		if (helper->layer == RIFT_BAKE_LOW)
			cover_other_parts(&search, helper);
	}
	rift_arena_free(&search.scratch);
}
