/* A mounted set, and the stages that make one. */
#ifndef RIFT_RUNTIME_MODS_H
#define RIFT_RUNTIME_MODS_H

#include "runtime/bundle.h"

#define RIFT_MAX_MOUNTED 4096

typedef struct RiftIndexSlot
{
	uint32_t hash;
	/* As in the slot of the winner's own catalog. Zero in an empty slot. */
	uint32_t key_at;
	uint32_t bundle;
	/* One more than its place in `patched_roots`, or 0. */
	uint32_t patched;
} RiftIndexSlot;

/*
 * Which bundle has each key of one kind of catalog. The largest catalog serves as its own index, and the slots hold
 * the keys of the others. So mounting one bundle costs nothing, nor does the game's own when mods are added to it.
 */
typedef struct RiftModsIndex
{
	RiftIndexSlot *slots;
	uint32_t slot_count;
	uint32_t largest;
	size_t key_count;
} RiftModsIndex;

struct RiftMods
{
	RiftModsIndex indexes[RIFT_INDEXED_CATALOGS];
	/* In load order. */
	RiftBundle **bundles;
	size_t count;
	RiftData *patched_roots;
	size_t patched_count;
	RiftPatched *patched_nodes;
	const RiftSection **maps;
	size_t map_count;
	uint64_t hash;

	RiftOpenOptions options;
	/* What rift_mods_open was given, if that is a folder. */
	char *folder;
	/* The files as they were when last looked at, and whether what kept them from loading then may pass. */
	_Atomic uint64_t seen_stamp;
	atomic_bool is_worth_retrying;
};

/* The work that mounting may still do, so that no content can make it hang. */
typedef struct RiftEffort
{
	uint64_t left;
	RiftError *error;
} RiftEffort;

/* False, with an error that blames the bundle, once there is none left. */
bool rift_spend(RiftEffort *effort, uint64_t steps, const RiftBundle *bundle);

/* Sorts `bundles` into load order, and checks their games, ids and dependencies. */
bool rift_order_bundles(RiftMods *mods, RiftError *error);

static inline const RiftCatalog *rift_mods_catalog(const RiftMods *mods, size_t bundle, RiftCatalogKind kind)
{
	return &mods->bundles[bundle]->catalogs[kind];
}

typedef struct RiftWinner
{
	RiftRecord record;
	uint32_t bundle;
	uint32_t patched;
} RiftWinner;

bool rift_index_mods(RiftMods *mods, RiftCatalogKind kind, RiftEffort *effort);
RiftSearch rift_mods_find(const RiftMods *mods, RiftCatalogKind kind, RiftKey key, RiftWinner *winner,
                          RiftError *error);
/* The slot of a definition that has been found, made if it had none. NULL with the error set. */
RiftIndexSlot *rift_definition_slot(RiftMods *mods, RiftKey key, const RiftWinner *winner, RiftError *error);

bool rift_apply_patches(RiftMods *mods, RiftEffort *effort);

#endif
