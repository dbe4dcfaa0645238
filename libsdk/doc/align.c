#include "doc/align.h"

#include "base/table.h"

typedef enum Identity
{
	BY_KEY,
	BY_VALUE,
	BY_FIELD,
	BY_POSITION,
	BY_CONTENT
} Identity;

typedef RIFT_ARRAY(const RiftNode *) Nodes;

/* The slots of the nodes that have one key and one identity, so that each version's nth meets the others' nth. */
typedef struct Twins
{
	RIFT_ARRAY(size_t) slots;
	/* How many of them the version at hand has filled. */
	size_t version, filled;
} Twins;

/* The nodes with one key. */
typedef struct Group
{
	Nodes *versions;
	Identity identity;
	const char *field;
	/* By identity, and those that have none. */
	RiftTable twin_indices;
	RIFT_ARRAY(Twins) twins;
	Twins plain;
	/* How many of its nodes the version at hand has placed. */
	size_t placed;
} Group;

typedef struct Aligner
{
	/* Only the slots are in `lasting`. */
	RiftArena *arena, *lasting;
	size_t count;
	const char *const *names;
	RIFT_ARRAY(Group) groups;
	RIFT_ARRAY(RiftSlot *) slots;
	RiftTable group_by_key;
} Aligner;

static Group *group_of(Aligner *aligner, RiftStr key)
{
	size_t index = rift_table_add(aligner->arena, &aligner->group_by_key, key, aligner->groups.count);
	if (index == aligner->groups.count)
		RIFT_PUSH(aligner->arena, &aligner->groups,
		          (Group){.versions = RIFT_NEW(aligner->arena, Nodes, aligner->count)});
	return &aligner->groups.items[index];
}

/* A NULL field stands for the node's own value. */
static RiftStr name_of(const RiftNode *node, const char *field)
{
	return field ? rift_child_value(node, field) : node->value;
}

/* Real lists have the odd duplicate, so nine names in ten are enough. */
static bool tells_apart(const Aligner *aligner, const Group *group, const char *field)
{
	for (const Nodes *nodes = group->versions; nodes < group->versions + aligner->count; nodes++)
	{
		RiftTable seen = {0};
		for (size_t i = 0; i < nodes->count; i++)
		{
			RiftStr name = name_of(nodes->items[i], field);
			if (name.size)
				rift_table_add(aligner->arena, &seen, name, i);
			if ((i + 1 - seen.count) * 10 > nodes->count)
				return false;
		}
	}
	return true;
}

static uint64_t hash_of(const RiftNode *node, uint64_t hash)
{
	hash = rift_hash(node->value.data, node->value.size, rift_hash(node->key.data, node->key.size, hash + node->type));
	RIFT_EACH_CHILD (child, node)
		hash = hash_of(child, hash);
	return hash + 1;
}

static RiftStr content_of(RiftArena *arena, const RiftNode *node)
{
	uint64_t hash = hash_of(node, 0);
	return (RiftStr){rift_alloc_copy(arena, &hash, 1, sizeof hash), sizeof hash};
}

/* Whether an entry of the original turns up unchanged at another place, so that places say nothing. */
static bool have_moved(const Aligner *aligner, const Group *group)
{
	RiftTable places = {0};
	for (size_t version = 0; version < aligner->count; version++)
		for (size_t i = 0; i < group->versions[version].count; i++)
		{
			const RiftNode *node = group->versions[version].items[i];
			if (version == 0)
				rift_table_add(aligner->arena, &places, content_of(aligner->arena, node), i);
			else if (!rift_node_equal(node, group->versions[0].items[i]) &&
			         rift_table_has(&places, content_of(aligner->arena, node)))
				return true;
		}
	return false;
}

static void choose_identity(const Aligner *aligner, Group *group, bool is_top)
{
	size_t most = 0, fewest = SIZE_MAX;
	bool has_blocks = false;
	for (const Nodes *nodes = group->versions; nodes < group->versions + aligner->count; nodes++)
	{
		most = RIFT_MAX(most, nodes->count);
		fewest = nodes->count ? RIFT_MIN(fewest, nodes->count) : fewest;
		has_blocks |= nodes->count && nodes->items[0]->child;
	}
	bool is_new_list = aligner->groups.count == 1 && group->versions[0].count == 0;
	if (has_blocks && (most > 1 || is_top || is_new_list))
	{
		for (const char *const *name = aligner->names; *name && !group->field; name++)
			group->field = tells_apart(aligner, group, *name) ? *name : NULL;
		group->identity = group->field ? BY_FIELD : tells_apart(aligner, group, NULL) ? BY_VALUE : BY_KEY;
	}
	if (group->identity == BY_KEY && most > 1)
		group->identity =
		    has_blocks && most == fewest && most == group->versions[0].count && !have_moved(aligner, group)
		        ? BY_POSITION
		        : BY_CONTENT;
}

static RiftStr identity_of(RiftArena *arena, const Group *group, const RiftNode *node)
{
	if (group->identity == BY_CONTENT && node->child)
		return content_of(arena, node);
	return group->identity == BY_KEY || group->identity == BY_POSITION ? (RiftStr){0} : name_of(node, group->field);
}

static RiftStr label_of(RiftArena *arena, const Group *group, const RiftNode *node, size_t position)
{
	if (group->identity == BY_KEY)
		return node->key;
	if (group->identity == BY_POSITION || (group->identity == BY_CONTENT && node->child))
		return rift_format(arena, "%.*s[%zu]", RIFT_STR_ARG(node->key), position);
	RiftStr name = name_of(node, group->field);
	return name.size ? rift_format(arena, "%.*s[%.*s]", RIFT_STR_ARG(node->key), RIFT_STR_ARG(name)) : node->key;
}

static Twins *twins_of(RiftArena *arena, Group *group, const RiftNode *node)
{
	RiftStr identity = identity_of(arena, group, node);
	if (!identity.size)
		return &group->plain;
	size_t index = rift_table_add(arena, &group->twin_indices, identity, group->twins.count);
	if (index == group->twins.count)
		RIFT_PUSH(arena, &group->twins, (Twins){0});
	return &group->twins.items[index];
}

static size_t find_slot(Aligner *aligner, const RiftNode *node, size_t version)
{
	Group *group = group_of(aligner, node->key);
	Twins *twins = twins_of(aligner->arena, group, node);
	size_t position = group->placed = group->versions[version].items[0] == node ? 1 : group->placed + 1;
	twins->filled = twins->version == version ? twins->filled : 0;
	twins->version = version;
	if (twins->filled == twins->slots.count)
	{
		RiftArena *arena = aligner->lasting;
		RiftSlot slot = {.label = label_of(arena, group, node, position),
		                 .is_nameless = group->identity == BY_CONTENT,
		                 .nodes = RIFT_NEW(arena, const RiftNode *, aligner->count),
		                 .previous = RIFT_NEW(arena, const RiftNode *, aligner->count)};
		RIFT_PUSH(aligner->arena, &twins->slots, aligner->slots.count);
		RIFT_PUSH(aligner->arena, &aligner->slots, rift_alloc_copy(arena, &slot, 1, sizeof slot));
	}
	return twins->slots.items[twins->filled++];
}

typedef RIFT_ARRAY(size_t) Order;

static Order fill_slots(Aligner *aligner, const RiftNode *parent, size_t version)
{
	Order order = {0};
	for (const RiftNode *node = rift_first_child(parent), *previous = NULL; node; previous = node, node = node->next)
	{
		size_t index = find_slot(aligner, node, version);
		aligner->slots.items[index]->nodes[version] = node;
		aligner->slots.items[index]->previous[version] = previous;
		RIFT_PUSH(aligner->arena, &order, index);
	}
	return order;
}

/* The original's slots are the first ones, in its order. */
static bool is_reordered(Order order, size_t original_count)
{
	for (size_t i = 0, last = 0; i < order.count; i++)
	{
		if (order.items[i] < last)
			return true;
		last = order.items[i] < original_count ? order.items[i] : last;
	}
	return false;
}

/* A slot that is not in the list yet goes after the one before it, behind what earlier versions added there. */
static void link_slots(const Aligner *aligner, Order order, RiftSlot **first, bool *is_linked, size_t version)
{
	RiftSlot **link = first;
	for (size_t i = 0; i < order.count; i++)
	{
		RiftSlot *slot = aligner->slots.items[order.items[i]];
		if (!is_linked[order.items[i]])
		{
			while (*link && !(*link)->nodes[0] && !(*link)->nodes[version])
				link = &(*link)->next;
			slot->next = *link;
			*link = slot;
		}
		is_linked[order.items[i]] = true;
		link = &slot->next;
	}
}

/* Whether one nameless entry of the original was replaced by two versions, in different ways. */
static bool is_ambiguous(Aligner *aligner)
{
	size_t count = aligner->count;
	bool *adds_alone = RIFT_NEW(aligner->arena, bool, count);
	for (size_t i = aligner->slots.count; i--;)
	{
		const RiftNode **nodes = aligner->slots.items[i]->nodes;
		size_t holders = 0, removers = 0, replacers = 0;
		for (size_t version = 0; version < count; version++)
		{
			holders += nodes[version] != NULL;
			removers += !nodes[version];
			replacers += !nodes[version] && adds_alone[version];
		}
		if (!aligner->slots.items[i]->is_nameless)
			continue;
		if (nodes[0] && replacers && removers > 1)
			return true;
		for (size_t version = 1; !nodes[0] && holders == 1 && version < count; version++)
			adds_alone[version] |= nodes[version] != NULL;
	}
	return false;
}

RiftAlignment rift_align(RiftArena *arena, const RiftNode *const *parents, size_t count, const char *const *names,
                         bool is_top)
{
	RiftArena scratch = {0};
	Aligner aligner = {.arena = &scratch, .lasting = arena, .count = count, .names = names};
	RIFT_RESERVE(&scratch, &aligner.slots, 1);
	for (size_t version = 0; version < count; version++)
		RIFT_EACH_CHILD (node, parents[version])
		{
			Nodes *nodes = &group_of(&aligner, node->key)->versions[version];
			RIFT_PUSH(&scratch, nodes, node);
		}
	for (size_t i = 0; i < aligner.groups.count; i++)
		choose_identity(&aligner, &aligner.groups.items[i], is_top);

	Order *orders = RIFT_NEW(&scratch, Order, count);
	size_t leader = 0;
	for (size_t version = 0; version < count; version++)
	{
		orders[version] = fill_slots(&aligner, parents[version], version);
		leader = is_reordered(orders[version], orders[0].count) ? version : leader;
	}
	RiftAlignment alignment = {.is_ambiguous = is_ambiguous(&aligner)};
	bool *is_linked = RIFT_NEW(&scratch, bool, aligner.slots.count);
	link_slots(&aligner, orders[leader], &alignment.first, is_linked, leader);
	for (size_t version = 0; version < count; version++)
		link_slots(&aligner, orders[version], &alignment.first, is_linked, version);
	rift_arena_free(&scratch);
	return alignment;
}
