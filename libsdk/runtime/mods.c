#include "runtime/mods.h"
#include "format/map.h"
#include "runtime/content.h"

#include <string.h>

/* About a second's work, and more for larger bundles. */
#define BASE_EFFORT 50000000

bool rift_spend(RiftEffort *effort, uint64_t steps, const RiftBundle *bundle)
{
	if (steps > effort->left)
		return RIFT_FAIL(effort->error, RIFT_ERROR_OVER_LIMIT,
		                 "%s takes too long to mount: it changes too much at once", rift_bundle_label(bundle));
	effort->left -= steps;
	return true;
}

static bool copy_game(RiftMods *mods, RiftError *error)
{
	const char *game = mods->options.game;
	if (!game)
		return true;
	char *copy = rift_take_raw(&mods->options.allocator, strlen(game) + 1, 1, error);
	mods->options.game = copy ? memcpy(copy, game, strlen(game) + 1) : NULL;
	return copy != NULL;
}

static bool retain_bundles(RiftMods *mods, RiftBundle *const *bundles, size_t count, RiftError *error)
{
	if (count > RIFT_MAX_MOUNTED)
		return RIFT_FAIL(error, RIFT_ERROR_OVER_LIMIT, "more than %d bundles cannot be mounted", RIFT_MAX_MOUNTED);
	mods->bundles = RIFT_TAKE(&mods->options.allocator, RiftBundle *, count, error);
	for (size_t i = 0; mods->bundles && i < count; i++)
	{
		if (!bundles[i])
			return RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "a bundle to mount is NULL");
		mods->bundles[mods->count++] = rift_bundle_retain(bundles[i]);
	}
	return mods->bundles != NULL;
}

size_t rift_mods_map_winner(const RiftMods *mods, uint64_t key)
{
	for (size_t number = mods->count; number-- > 0;)
		if (rift_section_find(mods->bundles[number], RIFT_SECTION_MAP, key))
			return number;
	return SIZE_MAX;
}

static bool list_maps(RiftMods *mods, RiftEffort *effort)
{
	for (size_t bundle = 0, capacity = 0, count; bundle < mods->count; bundle++)
	{
		const RiftSection *sections = rift_sections_of(mods->bundles[bundle], RIFT_SECTION_MAP, &count);
		for (size_t i = 0; i < count; i++)
		{
			size_t winner = rift_mods_map_winner(mods, sections[i].entry.key);
			if (!rift_spend(effort, mods->count - winner, mods->bundles[bundle]))
				return false;
			if (winner != bundle)
				continue;
			void *maps = rift_take_more(&mods->options.allocator, mods->maps, &capacity, mods->map_count + 1,
			                            sizeof(void *), effort->error);
			if (!maps)
				return false;
			mods->maps = maps;
			mods->maps[mods->map_count++] = &sections[i];
		}
	}
	return true;
}

const RiftSection *rift_mods_map(const RiftMods *mods, size_t number)
{
	return number < mods->map_count ? mods->maps[number] : NULL;
}

static bool combine_content(RiftMods *mods, RiftError *error)
{
	RiftEffort effort = {BASE_EFFORT, error};
	for (size_t i = 0; i < mods->count; i++)
	{
		const RiftBundle *bundle = mods->bundles[i];
		for (RiftCatalogKind kind = 0; kind < RIFT_CATALOG_KINDS; kind++)
			effort.left += bundle->catalogs[kind].records_size;
		if (bundle->info.content_hash)
			mods->hash = rift_checksum_chain(mods->hash, bundle->info.content_hash);
	}
	for (RiftCatalogKind kind = 0; kind < RIFT_INDEXED_CATALOGS; kind++)
		if (!rift_index_mods(mods, kind, &effort))
			return false;
	return rift_apply_patches(mods, &effort) && list_maps(mods, &effort);
}

RiftMods *rift_mods_mount(RiftBundle *const *bundles, size_t count, const RiftOpenOptions *options, RiftError *error)
{
	RiftOpenOptions chosen = options ? *options : (RiftOpenOptions){0};
	RiftMods *mods = RIFT_TAKE(&chosen.allocator, RiftMods, 1, error);
	if (!mods)
		return NULL;
	mods->options = chosen;
	if (copy_game(mods, error) && retain_bundles(mods, bundles, count, error) && rift_order_bundles(mods, error) &&
	    combine_content(mods, error))
		return mods;
	rift_mods_close(mods);
	return NULL;
}

void rift_mods_close(RiftMods *mods)
{
	if (!mods)
		return;
	RiftAllocator allocator = mods->options.allocator;
	for (RiftPatched *node = mods->patched_nodes, *next; node; node = next)
	{
		next = node->next;
		rift_give_back(&allocator, node->children);
		rift_give_back(&allocator, node);
	}
	for (RiftCatalogKind kind = 0; kind < RIFT_INDEXED_CATALOGS; kind++)
		rift_give_back(&allocator, mods->indexes[kind].slots);
	for (size_t i = 0; i < mods->count; i++)
		rift_bundle_close(mods->bundles[i]);
	rift_give_back(&allocator, mods->patched_roots);
	rift_give_back(&allocator, mods->maps);
	rift_give_back(&allocator, mods->bundles);
	rift_give_back(&allocator, mods->folder);
	rift_give_back(&allocator, (char *)mods->options.game);
	rift_give_back(&allocator, mods);
}

size_t rift_mods_count(const RiftMods *mods)
{
	return mods->count;
}

const RiftBundle *rift_mods_bundle(const RiftMods *mods, size_t number)
{
	return number < mods->count ? mods->bundles[number] : NULL;
}

uint64_t rift_mods_hash(const RiftMods *mods)
{
	return mods->hash;
}

const RiftAllocator *rift_mods_allocator(const RiftMods *mods)
{
	return &mods->options.allocator;
}
