#include "resolve/merge.h"

#include "schema/schema.h"

/* With more pairs of children than this, a table finds their matches sooner than a scan. */
#define MOST_PAIRS_SCANNED 4096

struct RiftOrigin
{
	RiftSource source;
	RiftStr owner;
	RiftArena lines;
	RiftLock lock;
};

RiftOrigin *rift_origin_new(RiftArena *arena, RiftStr name, RiftStr text)
{
	RiftOrigin *origin = RIFT_NEW(arena, RiftOrigin, 1);
	origin->source = (RiftSource){.name = name, .text = text, .arena = &origin->lines};
	return origin;
}

RiftStr rift_origin_name(const RiftOrigin *origin)
{
	return origin->source.name;
}

RiftStr rift_origin_owner(const RiftOrigin *origin)
{
	return origin->owner;
}

void rift_origin_set_owner(RiftOrigin *origin, RiftStr owner)
{
	origin->owner = owner;
}

RiftPlace rift_origin_place(RiftOrigin *origin, RiftSpan span)
{
	return rift_source_place_locked(&origin->source, &origin->lock, span);
}

void rift_origin_release(RiftOrigin *origin)
{
	rift_arena_free(&origin->lines);
	origin->source = (RiftSource){.name = origin->source.name, .text = origin->source.text, .arena = &origin->lines};
}

static const RiftMerged *find_from(const RiftMerged *parent, size_t start, RiftStr key)
{
	for (size_t i = start; parent && i < parent->count; i++)
		if (rift_str_equal(parent->children[i].key, key))
			return &parent->children[i];
	return NULL;
}

const RiftMerged *rift_merged_child(const RiftMerged *parent, const char *key)
{
	return find_from(parent, 0, rift_str(key));
}

RiftStr rift_merged_value(const RiftMerged *parent, const char *key)
{
	const RiftMerged *child = rift_merged_child(parent, key);
	return child ? child->value : (RiftStr){0};
}

const RiftMerged *rift_merged_twin(const RiftMerged *parent, const RiftMerged *child)
{
	return find_from(parent, (size_t)(child - parent->children) + 1, child->key);
}

RiftPlace rift_merged_key_place(const RiftMerged *node)
{
	RiftStr rest = rift_str_slice(node->origin->source.text, node->key_offset, SIZE_MAX);
	if (rift_str_starts_with(rest, RIFT_STR("\"")) &&
	    rift_str_starts_with(rift_str_slice(rest, 1, SIZE_MAX), node->key))
		return rift_origin_place(node->origin, (RiftSpan){node->key_offset + 1, (uint32_t)node->key.size});
	if (rift_str_starts_with(rest, node->key))
		return rift_origin_place(node->origin, (RiftSpan){node->key_offset, (uint32_t)node->key.size});
	return rift_merged_value_place(node);
}

RiftPlace rift_merged_value_place(const RiftMerged *node)
{
	return rift_origin_place(node->origin, node->value_span);
}

/* The entries of a map share one field, which is named after none of them. */
static uint32_t rank(const RiftMerged *node)
{
	bool is_entry = node->key.data != node->field->name.data && !rift_str_equal(node->key, node->field->name);
	return is_entry ? UINT32_MAX : node->field->index;
}

int rift_merged_compare(const RiftMerged *a, const RiftMerged *b)
{
	if (!a->field || !b->field)
		return 0;
	uint32_t first = rank(a), second = rank(b);
	return first == UINT32_MAX && second == UINT32_MAX ? rift_str_compare(a->key, b->key) : RIFT_COMPARE(first, second);
}

RiftMerged rift_merged_from(RiftArena *arena, RiftOrigin *origin, const RiftNode *node)
{
	RiftMerged *children = RIFT_NEW_RAW(arena, RiftMerged, rift_child_count(node));
	RiftMerged merged = {.key = node->key,
	                     .value = node->value,
	                     .children = children,
	                     .origin = origin,
	                     .value_span = node->value_span,
	                     .key_offset = node->key_span.offset,
	                     .type = node->type,
	                     .has_block = node->has_block};
	RIFT_EACH_CHILD (child, node)
		children[merged.count++] = rift_merged_from(arena, origin, child);
	return merged;
}

/* One block being merged: the base's children, changed in place, and after them those that are new. */
typedef struct Overlay
{
	const RiftMerged *base, *over;
	RiftMergePolicy *policy;
	RiftMerged *children;
	size_t count;
	/* Only for large blocks. */
	RiftArena scratch;
	RiftTable matches;
} Overlay;

/* What, beside its key, a node must share with another to be merged with it. False if it never is. */
static bool identify(const RiftMerged *node, RiftMergeRule rule, RiftStr *identity)
{
	*identity = (RiftStr){0};
	if (rule.kind == RIFT_MERGE_APPEND)
	{
		*identity = node->value;
		return node->count == 0 && node->value.size > 0;
	}
	if (rule.kind != RIFT_MERGE_BY_IDENTITY)
		return true;
	const RiftMerged *field = find_from(node, 0, rule.identity);
	if (field)
		*identity = field->value;
	return field != NULL;
}

static RiftStr table_key(RiftArena *arena, RiftStr key, RiftStr identity)
{
	return rift_format(arena, "%.*s\n%.*s", RIFT_STR_ARG(key), RIFT_STR_ARG(identity));
}

static void index_base(Overlay *overlay)
{
	RiftStr identity;
	RIFT_EACH_MERGED (child, overlay->base)
		if (identify(child, overlay->policy(overlay->base, child), &identity))
			rift_table_add(&overlay->scratch, &overlay->matches, table_key(&overlay->scratch, child->key, identity),
			               (size_t)(child - overlay->base->children));
}

static size_t find_match(Overlay *overlay, const RiftMerged *child, RiftMergeRule rule)
{
	RiftStr wanted, identity;
	if (!identify(child, rule, &wanted))
		return RIFT_NONE;
	if (overlay->matches.count)
		return rift_table_get(&overlay->matches, table_key(&overlay->scratch, child->key, wanted));
	RIFT_EACH_MERGED (old, overlay->base)
		if (rift_str_equal(old->key, child->key) && identify(old, rule, &identity) && rift_str_equal(identity, wanted))
			return (size_t)(old - overlay->base->children);
	return RIFT_NONE;
}

/* A node that has been replaced loses its origin. */
static void replace_from(Overlay *overlay, size_t first)
{
	if (first == RIFT_NONE || !overlay->children[first].origin)
		return;
	for (const RiftMerged *old = &overlay->base->children[first]; old; old = rift_merged_twin(overlay->base, old))
		overlay->children[old - overlay->base->children].origin = NULL;
}

static void lay_child(RiftMerger *merger, Overlay *overlay, const RiftMerged *child)
{
	RiftMergeRule rule = merger->policy(overlay->over, child);
	size_t match = find_match(overlay, child, rule);
	if (rule.kind == RIFT_MERGE_REPLACE)
		replace_from(overlay, match);
	if (match == RIFT_NONE || rule.kind == RIFT_MERGE_REPLACE)
		overlay->children[overlay->count++] = *child;
	else if (rule.kind != RIFT_MERGE_APPEND)
		overlay->children[match] = rift_merge(merger, &overlay->children[match], child);
}

/* Both runs are in order already. */
static size_t interleave(const Overlay *overlay, RiftMerged *result)
{
	const RiftMerged *old = overlay->children, *old_end = old + overlay->base->count;
	const RiftMerged *added = old_end, *added_end = overlay->children + overlay->count;
	size_t count = 0;
	while (old < old_end || added < added_end)
	{
		bool takes_old = added == added_end || (old < old_end && rift_merged_compare(old, added) <= 0);
		const RiftMerged *next = takes_old ? old++ : added++;
		if (next->origin)
			result[count++] = *next;
	}
	return count;
}

RiftMerged *rift_merger_take(RiftMerger *merger, size_t count)
{
	merger->node_count += count > RIFT_LONG_LIST ? count : 0;
	return RIFT_NEW_RAW(merger->arena, RiftMerged, count);
}

static void merge_children(RiftMerger *merger, const RiftMerged *base, const RiftMerged *over, RiftMerged *result)
{
	RiftMerged few[32];
	size_t most = (size_t)base->count + over->count;
	Overlay overlay = {.base = base, .over = over, .policy = merger->policy, .count = base->count};
	overlay.children = most <= RIFT_COUNT(few) ? few : RIFT_NEW_RAW(&overlay.scratch, RiftMerged, most);
	memcpy(overlay.children, base->children, base->count * sizeof(RiftMerged));
	if ((uint64_t)base->count * over->count > MOST_PAIRS_SCANNED)
		index_base(&overlay);
	RIFT_EACH_MERGED (child, over)
		lay_child(merger, &overlay, child);
	RiftMerged *children = rift_merger_take(merger, overlay.count);
	rift_merged_set_children(result, children, interleave(&overlay, children));
	rift_arena_free(&overlay.scratch);
}

RiftMerged rift_merge(RiftMerger *merger, const RiftMerged *base, const RiftMerged *over)
{
	RiftMerged result = *over;
	bool is_other_thing = over->value.size && !rift_str_equal(over->value, base->value) &&
	                      (!over->has_block || !over->field || over->field->classes.count);
	if (base->count == 0 || is_other_thing)
		return result;
	if (over->value.size == 0)
		result.value = base->value;
	if (over->count)
		merge_children(merger, base, over, &result);
	else
		rift_merged_set_children(&result, base->children, base->count);
	return result;
}
