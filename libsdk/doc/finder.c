/* Lists only ever gain members when the tree changes. One that no longer belongs is dropped when a walk meets it. */
#include "doc/finder.h"

enum
{
	/* A block with no more children than this is searched as it stands. */
	NARROW = 24
};

/* The children of one block that have one key, and perhaps one text. */
typedef struct RiftFinderList
{
	RiftEdits members;
	/* The rest is for a list with no text: the number of twins, and a bookmark at one of them or before the first. */
	size_t count, position;
	RiftEdit *bookmark;
} List;

/* What a list is found by. */
typedef struct Label
{
	uint64_t of_key, of_text;
} Label;

static Label label_of(const RiftEdit *block, RiftStr key, RiftStr text)
{
	uint64_t of_key = rift_hash(key.data, key.size, (uintptr_t)block);
	return (Label){of_key, text.size ? rift_hash(text.data, text.size, of_key) : (uintptr_t)block};
}

static List *find_list(const RiftFinder *finder, Label label)
{
	size_t index = rift_table_get(&finder->indices, (RiftStr){(const char *)&label, sizeof label});
	return index == RIFT_NONE ? NULL : finder->lists.items[index];
}

static List *ensure_list(RiftFinder *finder, Label label)
{
	List *list = find_list(finder, label);
	if (list)
		return list;
	RiftStr kept = {rift_alloc_copy(finder->arena, &label, 1, sizeof label), sizeof label};
	rift_table_add(finder->arena, &finder->indices, kept, finder->lists.count);
	return RIFT_PUSH(finder->arena, &finder->lists, RIFT_NEW(finder->arena, List, 1));
}

/* An empty list under this label says that the block has been indexed. */
static Label label_of_block(const RiftEdit *block)
{
	return (Label){(uintptr_t)block, 0};
}

static bool is_indexed(const RiftFinder *finder, const RiftEdit *block)
{
	return block && find_list(finder, label_of_block(block));
}

static List *enlist(RiftFinder *finder, RiftEdit *node, RiftStr text)
{
	List *list = ensure_list(finder, label_of(node->parent, node->key, text));
	if (!list->members.count || list->members.items[list->members.count - 1] != node)
		RIFT_PUSH(finder->arena, &list->members, node);
	return list;
}

static void index_child(RiftFinder *finder, RiftEdit *node)
{
	if (node->value.size)
		enlist(finder, node, node->value);
	RIFT_EACH_EDIT (field, node)
		if (field->value.size)
			enlist(finder, node, field->value);
	enlist(finder, node, (RiftStr){0})->count++;
}

/* Whether it is wide. */
static bool index_if_wide(RiftFinder *finder, const RiftEdit *block)
{
	const RiftEdit *child = block->child;
	for (size_t i = 0; child && i < NARROW; i++)
		child = child->next;
	if (!child || is_indexed(finder, block))
		return child != NULL;
	ensure_list(finder, label_of_block(block));
	RIFT_EACH_EDIT (node, block)
		index_child(finder, node);
	return true;
}

RiftCandidates rift_finder_candidates(RiftFinder *finder, const RiftEdit *block, RiftStr key, RiftStr text)
{
	if (!index_if_wide(finder, block))
		return (RiftCandidates){finder, key, text, .next = block->child};
	List *list = find_list(finder, label_of(block, key, text));
	return (RiftCandidates){finder, key, text, .listed = list ? &list->members : NULL};
}

static bool is_candidate(const RiftCandidates *candidates, const RiftEdit *node)
{
	candidates->finder->work++;
	if (!node->parent || !rift_str_equal(node->key, candidates->key))
		return false;
	bool has_text = !candidates->text.size || rift_str_equal(node->value, candidates->text);
	for (const RiftEdit *field = node->child; field && !has_text; field = field->next)
		has_text = rift_str_equal(field->value, candidates->text);
	return has_text;
}

RiftEdit *rift_candidates_next(RiftCandidates *candidates)
{
	for (RiftEdit *node; (node = candidates->next);)
	{
		candidates->next = node->next;
		if (is_candidate(candidates, node))
			return node;
	}
	for (RiftEdits *listed = candidates->listed; listed && candidates->at < listed->count;)
	{
		if (is_candidate(candidates, listed->items[candidates->at]))
			return listed->items[candidates->at++];
		listed->items[candidates->at] = listed->items[--listed->count];
	}
	return NULL;
}

/* For a block with no index they are counted into `spare`. */
static List *twins_of(RiftFinder *finder, const RiftEdit *block, RiftStr key, List *spare)
{
	*spare = (List){0};
	if (index_if_wide(finder, block))
	{
		List *twins = find_list(finder, label_of(block, key, (RiftStr){0}));
		return twins ? twins : spare;
	}
	RIFT_EACH_EDIT (node, block)
		spare->count += rift_str_equal(node->key, key);
	return spare;
}

/* The nearest node with this key, going back from `node`. */
static RiftEdit *last_twin(RiftFinder *finder, RiftEdit *node, RiftStr key)
{
	for (; node && !rift_str_equal(node->key, key); node = node->previous)
		finder->work++;
	return node;
}

/* Past the last twin it starts over, before the first. */
static void advance(RiftFinder *finder, List *twins, const RiftEdit *block, RiftStr key)
{
	RiftEdit *node = twins->bookmark ? twins->bookmark->next : block->child;
	for (finder->work++; node && !rift_str_equal(node->key, key); node = node->next)
		finder->work++;
	twins->bookmark = node;
	twins->position = node ? twins->position + 1 : 0;
}

/* Work goes through a block in order, and comes back by one twin at most. */
static void step_back(RiftFinder *finder, List *twins)
{
	if (!twins->bookmark)
		return;
	twins->bookmark = last_twin(finder, twins->bookmark->previous, twins->bookmark->key);
	twins->position--;
}

/* With a NULL twin, to before the first. */
static void move_bookmark(RiftFinder *finder, List *twins, const RiftEdit *block, RiftStr key, const RiftEdit *twin)
{
	if (twins->bookmark != twin)
		step_back(finder, twins);
	while (twins->bookmark != twin)
		advance(finder, twins, block, key);
}

/* Before a twin comes or goes behind `previous`, which would change the position of a bookmark further on. */
static void clear_way(RiftFinder *finder, List *twins, const RiftEdit *block, RiftStr key, RiftEdit *previous)
{
	if (twins->bookmark)
		move_bookmark(finder, twins, block, key, last_twin(finder, previous, key));
}

size_t rift_finder_twin_count(RiftFinder *finder, const RiftEdit *node)
{
	List spare;
	return twins_of(finder, node->parent, node->key, &spare)->count;
}

size_t rift_finder_position(RiftFinder *finder, const RiftEdit *node)
{
	List spare, *twins = twins_of(finder, node->parent, node->key, &spare);
	move_bookmark(finder, twins, node->parent, node->key, node);
	return twins->position;
}

RiftEdit *rift_finder_twin_at(RiftFinder *finder, const RiftEdit *block, RiftStr key, uint64_t position)
{
	List spare, *twins = twins_of(finder, block, key, &spare);
	if (position > twins->count)
		return NULL;
	if (position < twins->position)
		step_back(finder, twins);
	while (twins->position != position)
		advance(finder, twins, block, key);
	return twins->bookmark;
}

/* The value is one that its block can be found by. */
static void enlist_by_field(RiftFinder *finder, const RiftEdit *field)
{
	if (field->value.size && field->parent && is_indexed(finder, field->parent->parent))
		enlist(finder, field->parent, field->value);
}

RiftEdit *rift_finder_insert(RiftFinder *finder, RiftEdit *block, RiftEdit *node, RiftEdit *next)
{
	List *twins = find_list(finder, label_of(block, node->key, (RiftStr){0}));
	if (twins)
		clear_way(finder, twins, block, node->key, next ? next->previous : block->last_child);
	rift_edit_insert(block, node, next);
	enlist_by_field(finder, node);
	if (is_indexed(finder, block))
		index_child(finder, node);
	return node;
}

void rift_finder_remove(RiftFinder *finder, RiftEdit *node)
{
	List *twins = find_list(finder, label_of(node->parent, node->key, (RiftStr){0}));
	if (twins)
	{
		clear_way(finder, twins, node->parent, node->key, node->previous);
		twins->count--;
	}
	rift_edit_remove(node);
	node->parent = NULL;
}

void rift_finder_set(RiftFinder *finder, RiftEdit *node, RiftStr value, const RiftPlace *cause)
{
	rift_edit_set(finder->arena, node, value, cause);
	if (value.size && is_indexed(finder, node->parent))
		enlist(finder, node, value);
	enlist_by_field(finder, node);
}
