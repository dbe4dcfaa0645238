#include "format/container.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(sizeof(RiftBundleHeader) == 48 && sizeof(RiftSectionEntry) == 48, "the format has no hidden padding");
_Static_assert(sizeof(RiftManifest) == 48 && sizeof(RiftManifestDependency) == 24, "the format has no hidden padding");

uint64_t rift_checksum(const void *bytes, size_t size)
{
	return XXH3_64bits(bytes, size);
}

uint64_t rift_checksum_chain(uint64_t hash, uint64_t next)
{
	const uint64_t pair[] = {hash, next};
	uint64_t chained = rift_checksum(pair, sizeof pair);
	return chained ? chained : 1;
}
