/* Lays each bundle's patches on the definitions of others. Fields meet by name, since the layouts may differ. */
#include "runtime/content.h"
#include "runtime/mods.h"

#include <math.h>
#include <string.h>

typedef struct Patching
{
	RiftMods *mods;
	RiftEffort *effort;
	const RiftBundle *bundle;
	/* The root of the patch being applied. */
	RiftData patch;
	size_t root_capacity;
} Patching;

static bool spend(const Patching *work, uint64_t steps)
{
	return rift_spend(work->effort, steps, work->bundle);
}

static bool append(const Patching *work, RiftPatched *node, RiftData child)
{
	RiftData *children = rift_take_more(&work->mods->options.allocator, node->children, &node->capacity,
	                                    node->count + 1, sizeof child, work->effort->error);
	if (!children)
		return false;
	node->children = children;
	children[node->count++] = child;
	return true;
}

/* Turns a block or list into one that can be changed, unless it is one already. */
static RiftPatched *unfold(const Patching *work, RiftData *data)
{
	RiftPatched *node = (RiftPatched *)rift_data_patched(*data);
	if (node)
	{
		node->last_author = work->bundle;
		return node;
	}
	size_t count = rift_data_count(*data);
	const RiftAllocator *allocator = &work->mods->options.allocator;
	node = spend(work, count + 16) ? RIFT_TAKE(allocator, RiftPatched, 1, work->effort->error) : NULL;
	if (!node)
		return NULL;
	*node = (RiftPatched){*data, *data, work->bundle, *data, .next = work->mods->patched_nodes};
	work->mods->patched_nodes = node;
	node->children = RIFT_TAKE(allocator, RiftData, count, work->effort->error);
	if (!node->children)
		return NULL;
	for (size_t i = 0; i < count; i++)
		node->children[i] = rift_data_at(*data, i);
	node->count = node->capacity = count;
	*data = (RiftData){.source = node};
	return node;
}

/* ---- Comparing. Each adds what it cost to `steps`. */

static bool is_same_value(RiftData a, RiftData b, uint64_t *steps)
{
	const char *text = rift_data_text(a, NULL), *other = rift_data_text(b, NULL);
	if (text && other)
		*steps += strlen(text) / 64;
	if (text || other)
		return text && other && strcmp(text, other) == 0;
	double x[4] = {0}, y[4] = {0};
	if (rift_data_vector(a, x))
		return rift_data_vector(b, y) && x[0] == y[0] && x[1] == y[1] && x[2] == y[2] && x[3] == y[3];
	/* The second test is for integers past 2^53. */
	return rift_data_number(a, NAN) == rift_data_number(b, NAN) && rift_data_integer(a, 0) == rift_data_integer(b, 0);
}

/* What tells an entry from the others in its list: a block's key field, or a value itself. */
static RiftData identity_of(RiftData entry, uint64_t *steps)
{
	if (rift_data_type(entry) != RIFT_DATA_BLOCK)
		return entry;
	for (size_t i = 0, count = rift_data_count(entry); i < count; i++, ++*steps)
		if (rift_data_flags(rift_data_at(entry, i)) & RIFT_FIELD_IS_KEY)
			return rift_data_at(entry, i);
	return (RiftData){0};
}

static bool is_entry(RiftData entry, RiftData identity, uint64_t *steps)
{
	++*steps;
	return is_same_value(identity_of(entry, steps), identity, steps);
}

/* A block's children go by their names, and a list's by their identities. Zero for one that is like no other. */
static uint64_t hash_of(RiftData child, bool is_in_block, uint64_t *steps)
{
	RiftData identity = is_in_block ? child : identity_of(child, steps);
	const char *text = is_in_block ? rift_data_name(child) : rift_data_text(identity, NULL);
	size_t size = text ? strlen(text) : 0;
	double parts[4] = {rift_data_number(identity, NAN)};
	*steps += 1 + size / 64;
	if (text)
		return rift_checksum(text, size) | 1;
	return !isnan(parts[0]) || rift_data_vector(identity, parts) ? rift_checksum(parts, sizeof parts) | 1 : 0;
}

static bool is_same_child(RiftData child, RiftData over, bool is_in_block, uint64_t *steps)
{
	++*steps;
	if (is_in_block)
		return strcmp(rift_data_name(child), rift_data_name(over)) == 0;
	return is_entry(child, identity_of(over, steps), steps);
}

/* ---- Laying on */

/* Finds the children that a node had before a patch, since hundreds of mods may add to one list. */
typedef struct Finder
{
	RiftPatched *node;
	bool is_block;
	/* One more than a child's place, or 0. */
	size_t *slots;
	size_t mask;
} Finder;

static bool list_children(const Patching *work, const Finder *finder)
{
	for (size_t i = 0; i < finder->node->count; i++)
	{
		uint64_t steps = 0, hash = hash_of(finder->node->children[i], finder->is_block, &steps), at = hash >> 1;
		for (; hash && finder->slots[at & finder->mask]; at++)
			steps++;
		if (hash)
			finder->slots[at & finder->mask] = i + 1;
		if (!spend(work, steps + 1))
			return false;
	}
	return true;
}

static bool merge(const Patching *work, RiftData *target, RiftData over);

static bool lay_on(const Patching *work, RiftData *target, RiftData over)
{
	RiftDataType type = rift_data_type(over) == rift_data_type(*target) ? rift_data_type(over) : RIFT_DATA_NONE;
	if (type == RIFT_DATA_BLOCK || (type == RIFT_DATA_LIST && rift_data_flags(over) & RIFT_FIELD_ADDS_UP))
		return merge(work, target, over);
	*target = over;
	return true;
}

static bool merge_child(const Patching *work, const Finder *finder, RiftData over)
{
	uint64_t steps = 1, hash = hash_of(over, finder->is_block, &steps);
	for (uint64_t at = hash >> 1; hash && finder->slots[at & finder->mask] && steps <= work->effort->left; at++)
	{
		RiftData *child = &finder->node->children[finder->slots[at & finder->mask] - 1];
		if (is_same_child(*child, over, finder->is_block, &steps))
			return spend(work, steps) && lay_on(work, child, over);
	}
	return spend(work, steps) && append(work, finder->node, over);
}

static bool merge(const Patching *work, RiftData *target, RiftData over)
{
	const RiftAllocator *allocator = &work->mods->options.allocator;
	Finder finder = {unfold(work, target), .is_block = rift_data_type(over) == RIFT_DATA_BLOCK};
	if (!finder.node)
		return false;
	finder.node->last_patch = over;
	finder.mask = (size_t)rift_slot_count_for(finder.node->count) - 1;
	finder.slots = RIFT_TAKE(allocator, size_t, finder.mask + 1, work->effort->error);
	bool is_merged = finder.slots && list_children(work, &finder);
	for (size_t i = 0, count = rift_data_count(over); is_merged && i < count; i++)
		is_merged = merge_child(work, &finder, rift_data_at(over, i));
	rift_give_back(allocator, finder.slots);
	return is_merged;
}

/* ---- Removing */

static bool remove_below(const Patching *work, RiftData *target, RiftData path, size_t step);

static bool remove_from_list(const Patching *work, RiftData *target, RiftData path, size_t step)
{
	RiftPatched *list = unfold(work, target);
	if (!list)
		return false;
	RiftData picked = rift_data_at(path, step + 1);
	bool is_last_step = step + 2 >= rift_data_count(path);
	size_t kept = 0;
	for (size_t i = 0; i < list->count; i++)
	{
		uint64_t steps = 1;
		bool is_picked = rift_data_type(picked) == RIFT_DATA_NONE || is_entry(list->children[i], picked, &steps);
		if (!spend(work, steps))
			return false;
		if (is_picked && !is_last_step && !remove_below(work, &list->children[i], path, step + 2))
			return false;
		if (!is_picked || !is_last_step)
			list->children[kept++] = list->children[i];
	}
	list->count = kept;
	return true;
}

static bool remove_below(const Patching *work, RiftData *target, RiftData path, size_t step)
{
	if (rift_data_type(*target) != RIFT_DATA_BLOCK)
		return true;
	RiftPatched *block = unfold(work, target);
	if (!block)
		return false;
	if (!spend(work, block->count))
		return false;
	const char *name = rift_data_text(rift_data_at(path, step), "");
	size_t at = 0;
	while (at < block->count && strcmp(rift_data_name(block->children[at]), name) != 0)
		at++;
	if (at == block->count)
		return true;

	RiftData *field = &block->children[at];
	bool is_list = rift_data_type(*field) == RIFT_DATA_LIST;
	if (!is_list && step + 2 < rift_data_count(path))
		return remove_below(work, field, path, step + 2);
	if (is_list && !remove_from_list(work, field, path, step))
		return false;
	if (!is_list || rift_data_count(*field) == 0)
		memmove(field, field + 1, (--block->count - at) * sizeof *field);
	return true;
}

static bool apply(const Patching *work, RiftData *definition)
{
	RiftPatched *root = unfold(work, definition);
	if (!root)
		return false;
	RiftData removals = rift_patch_removals(work->patch);
	for (size_t i = 0, count = rift_data_count(removals); i < count; i++)
		if (!remove_below(work, definition, rift_data_at(removals, i), 0))
			return false;
	const void *machine;
	size_t machine_size;
	if (!rift_definition_machine(work->patch, &machine, &machine_size, work->effort->error))
		return false;
	if (machine_size)
		root->machine_owner = work->patch;
	return spend(work, machine_size / RIFT_CHECKED_BLOCK) && merge(work, definition, work->patch);
}

/* ---- Finding the targets */

static RiftData *patched_root(Patching *work, RiftKey key, const RiftWinner *winner)
{
	RiftMods *mods = work->mods;
	RiftError *error = work->effort->error;
	if (winner->patched)
		return &mods->patched_roots[winner->patched - 1];
	RiftData root = rift_record_root(mods->bundles[winner->bundle], RIFT_CATALOG_DEFINITIONS, &winner->record, error);
	RiftIndexSlot *slot = root.source ? rift_definition_slot(mods, key, winner, error) : NULL;
	RiftData *roots = slot ? rift_take_more(&mods->options.allocator, mods->patched_roots, &work->root_capacity,
	                                        mods->patched_count + 1, sizeof root, error)
	                       : NULL;
	if (!roots)
		return NULL;
	mods->patched_roots = roots;
	roots[mods->patched_count] = root;
	slot->patched = (uint32_t)++mods->patched_count;
	return &roots[slot->patched - 1];
}

static bool apply_record(Patching *work, size_t patcher, const RiftRecord *record)
{
	RiftError *error = work->effort->error;
	RiftKey key = rift_key(record->key);
	RiftWinner winner;
	work->patch = rift_record_root(work->bundle, RIFT_CATALOG_PATCHES, record, error);
	if (!work->patch.source)
		return false;
	RiftSearch search = rift_mods_find(work->mods, RIFT_CATALOG_DEFINITIONS, key, &winner, error);
	if (search == RIFT_SEARCH_ABSENT)
		rift_set_error(error, RIFT_ERROR_NOT_FOUND, "the mod `%s` patches `%s`, which no installed mod defines",
		               work->bundle->info.id, record->key);
	if (search != RIFT_SEARCH_FOUND || !spend(work, (winner.record.end - winner.record.at) / RIFT_CHECKED_BLOCK))
		return false;
	bool is_overridden_later = winner.bundle > patcher;
	if (is_overridden_later)
		return true;
	RiftData *root = patched_root(work, key, &winner);
	return root && apply(work, root);
}

bool rift_apply_patches(RiftMods *mods, RiftEffort *effort)
{
	Patching work = {.mods = mods, .effort = effort};
	for (size_t i = 0; i < mods->count; i++)
	{
		const RiftCatalog *patches = rift_mods_catalog(mods, i, RIFT_CATALOG_PATCHES);
		work.bundle = mods->bundles[i];
		for (RiftRecord record = {0}; record.end < patches->records_size;)
			if (!rift_catalog_record(patches, record.end, &record, effort->error) || !apply_record(&work, i, &record))
				return false;
	}
	return true;
}
