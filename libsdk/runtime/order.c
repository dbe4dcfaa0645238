#include "runtime/mods.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_MOD SIZE_MAX

/* One bundle, or all the shards of one. */
typedef struct Mod
{
	const RiftBundle *bundle;
	size_t first, count;
	/* The dependencies before `next_dependency` are placed, or are the one that it waits for. */
	uint32_t next_dependency;
	size_t waits_for;
	bool is_placed;
} Mod;

typedef struct Ordering
{
	RiftBundle **by_id;
	Mod *mods;
	size_t count;
} Ordering;

static int compare_bundles(const void *a, const void *b)
{
	const RiftBundleInfo *x = &(*(RiftBundle *const *)a)->info, *y = &(*(RiftBundle *const *)b)->info;
	int order = strcmp(x->id, y->id);
	if (!order)
		order = (x->shard > y->shard) - (x->shard < y->shard);
	return order ? order : strcmp(x->path, y->path);
}

static bool check_games(const RiftMods *set, RiftError *error)
{
	for (size_t i = 0; i < set->count; i++)
	{
		const RiftBundle *first = set->bundles[0], *bundle = set->bundles[i];
		if (!rift_bundle_is_for(bundle, set->options.game, error))
			return false;
		if (strcmp(first->info.game, bundle->info.game) != 0)
			return RIFT_FAIL(error, RIFT_ERROR_WRONG_GAME, "%s is a mod for the game `%s`, but %s is for `%s`",
			                 rift_bundle_label(first), first->info.game, rift_bundle_label(bundle), bundle->info.game);
	}
	return true;
}

static bool check_shard(const RiftBundle *last, const RiftBundle *bundle, RiftError *error)
{
	const RiftBundleInfo *a = &last->info, *b = &bundle->info;
	if (a->shard != b->shard && a->shard_count == b->shard_count && a->version == b->version)
		return true;
	return RIFT_FAIL(error, RIFT_ERROR_DUPLICATE_MOD, "the mod `%s` is there twice: %s in %s, and %s in %s", a->id,
	                 a->version_text, rift_bundle_label(last), b->version_text, rift_bundle_label(bundle));
}

static bool group_shards(Ordering *ordering, size_t bundle_count, RiftError *error)
{
	RiftBundle **bundles = ordering->by_id;
	for (size_t i = 0; i < bundle_count; i++)
	{
		if (i == 0 || strcmp(bundles[i - 1]->info.id, bundles[i]->info.id) != 0)
			ordering->mods[ordering->count++] = (Mod){.bundle = bundles[i], .first = i, .waits_for = NO_MOD};
		else if (!check_shard(bundles[i - 1], bundles[i], error))
			return false;
		Mod *mod = &ordering->mods[ordering->count - 1];
		if (mod->bundle->info.shard != 0)
			return RIFT_FAIL(error, RIFT_ERROR_MISSING_DEPENDENCY,
			                 "the mod `%s` lacks its first shard, which holds its definitions", mod->bundle->info.id);
		mod->count++;
	}
	return true;
}

static int compare_id(const void *id, const void *mod)
{
	return strcmp(id, ((const Mod *)mod)->bundle->info.id);
}

static const Mod *find_mod(const Ordering *ordering, const char *id)
{
	return bsearch(id, ordering->mods, ordering->count, sizeof(Mod), compare_id);
}

static bool check_dependency(const Ordering *ordering, const RiftBundleInfo *needy, const RiftDependency *dependency,
                             RiftError *error)
{
	const Mod *mod = find_mod(ordering, dependency->id);
	if (!mod)
		return RIFT_FAIL(error, RIFT_ERROR_MISSING_DEPENDENCY, "the mod `%s` needs `%s` (%s), which is not installed",
		                 needy->id, dependency->id, dependency->range[0] ? dependency->range : "any version");
	const RiftBundleInfo *found = &mod->bundle->info;
	if (found->version < dependency->lowest || found->version >= dependency->below)
		return RIFT_FAIL(error, RIFT_ERROR_WRONG_VERSION, "the mod `%s` needs `%s` %s, but %s is installed", needy->id,
		                 dependency->id, dependency->range, found->version_text);
	return true;
}

static bool check_dependencies(const Ordering *ordering, RiftError *error)
{
	for (size_t i = 0; i < ordering->count; i++)
	{
		const RiftBundleInfo *info = &ordering->mods[i].bundle->info;
		for (uint32_t j = 0; j < info->dependency_count; j++)
			if (!check_dependency(ordering, info, &info->dependencies[j], error))
				return false;
	}
	return true;
}

static bool is_ready(const Ordering *ordering, Mod *mod)
{
	const RiftBundleInfo *info = &mod->bundle->info;
	while (mod->waits_for == NO_MOD || ordering->mods[mod->waits_for].is_placed)
	{
		if (mod->next_dependency == info->dependency_count)
			return true;
		mod->waits_for = (size_t)(find_mod(ordering, info->dependencies[mod->next_dependency++].id) - ordering->mods);
	}
	return false;
}

/* Every mod that is left waits for another, so following them from any one leads into a cycle. */
static bool report_cycle(const Ordering *ordering, size_t start, RiftError *error)
{
	const Mod *mods = ordering->mods;
	for (size_t i = 0; i < ordering->count; i++)
		start = mods[start].waits_for;
	for (size_t at = mods[start].waits_for, end = start; at != end; at = mods[at].waits_for)
		start = at < start ? at : start;

	char path[sizeof error->message] = "";
	size_t at = start, size = 0;
	do
	{
		at = mods[at].waits_for;
		size += (size_t)snprintf(path + size, sizeof path - size, "%s needs `%s`", size ? ", which" : "",
		                         mods[at].bundle->info.id);
	} while (at != start && size < sizeof path);
	return RIFT_FAIL(error, RIFT_ERROR_DEPENDENCY_CYCLE, "mods need each other in a circle: `%s`%s",
	                 mods[start].bundle->info.id, path);
}

/* Always the first by id of those that can go next, so that adding a mod never reorders the others. */
static bool place_mods(const Ordering *ordering, RiftBundle **placed, RiftError *error)
{
	for (size_t first = 0; first < ordering->count;)
	{
		Mod *mod = &ordering->mods[first], *end = ordering->mods + ordering->count;
		while (mod < end && (mod->is_placed || !is_ready(ordering, mod)))
			mod++;
		if (mod == end)
			return report_cycle(ordering, first, error);
		mod->is_placed = true;
		for (size_t i = 0; i < mod->count; i++)
			*placed++ = ordering->by_id[mod->first + i];
		while (first < ordering->count && ordering->mods[first].is_placed)
			first++;
	}
	return true;
}

bool rift_order_bundles(RiftMods *mods, RiftError *error)
{
	const RiftAllocator *allocator = &mods->options.allocator;
	qsort(mods->bundles, mods->count, sizeof(RiftBundle *), compare_bundles);
	Ordering ordering = {.by_id = mods->bundles, .mods = RIFT_TAKE(allocator, Mod, mods->count, error)};
	RiftBundle **placed = ordering.mods ? RIFT_TAKE(allocator, RiftBundle *, mods->count, error) : NULL;
	bool is_ordered = placed && check_games(mods, error) && group_shards(&ordering, mods->count, error) &&
	                  check_dependencies(&ordering, error) && place_mods(&ordering, placed, error);
	if (is_ordered)
		memcpy(mods->bundles, placed, mods->count * sizeof(RiftBundle *));
	rift_give_back(allocator, ordering.mods);
	rift_give_back(allocator, placed);
	return is_ordered;
}
