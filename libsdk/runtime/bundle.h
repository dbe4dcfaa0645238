/* An open bundle. */
#ifndef RIFT_RUNTIME_BUNDLE_H
#define RIFT_RUNTIME_BUNDLE_H

#include "base/os.h"
#include "runtime/data.h"

struct RiftBundle
{
	RiftCatalog catalogs[RIFT_CATALOG_KINDS];
	RiftCells definitions, patches, defaults;
	/* May be NULL. */
	const RiftSection *shapes;
	RiftBundleInfo info;
	RiftSection *sections;
	size_t section_count;

	RiftAllocator allocator;
	atomic_size_t references;
	bool is_live;
	/* The file as it was before it was read. */
	uint64_t stamp;
	/* What it owns beside its sections. Each may be NULL. */
	const void *mapping;
	atomic_uint *verified;
	RiftDependency *dependencies;
	char path[];
};

/* Changes whenever the file does. */
uint64_t rift_file_stamp(const RiftFileInfo *info);
void rift_cannot_read(const char *path, int code, RiftError *error);

RiftBundle *rift_bundle_retain(RiftBundle *bundle);
/* Opens the bundle's file again. A live bundle shares with it the sections that are as they were. */
RiftBundle *rift_bundle_reopen(const RiftBundle *previous, RiftError *error);
/* Fills in `info` and `dependencies`. */
bool rift_manifest_open(RiftBundle *bundle, RiftError *error);
/* `game` may be NULL, for any. */
bool rift_bundle_is_for(const RiftBundle *bundle, const char *game, RiftError *error);

bool rift_asset_read(const RiftBundle *bundle, const RiftRecord *record, RiftAsset *asset, RiftError *error);

#endif
