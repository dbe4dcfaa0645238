/* How the runtime reaches a bundle's bytes. Any number of threads may call these at once. */
#ifndef RIFT_RUNTIME_SECTION_H
#define RIFT_RUNTIME_SECTION_H

#include "format/container.h"
#include "runtime/support.h"

#include <stdatomic.h>

/* It lasts as long as its bundle. */
typedef struct RiftSection
{
	RiftSectionEntry entry;
	const RiftBundle *bundle;
	/* Not yet verified: read through rift_section_range. */
	const unsigned char *bytes;
	/* A bit for each block. */
	atomic_uint *verified;
	/* What holds the bytes and the bits, in a bundle that is not read in place. */
	struct RiftSectionCopy *copy;
} RiftSection;

/* NULL if there is none. */
const RiftSection *rift_section_find(const RiftBundle *bundle, uint32_t kind, uint64_t key);
/* The sections of one kind, as an array sorted by key. */
const RiftSection *rift_sections_of(const RiftBundle *bundle, uint32_t kind, size_t *count);

/*
 * `count` things of `size` bytes at `offset`, verified against their checksums. NULL, with RIFT_ERROR_DAMAGED, if they
 * reach past the section, are not aligned to `alignment` (a power of two up to 16), or are damaged.
 */
const void *rift_section_range(const RiftSection *section, uint64_t offset, uint64_t count, size_t size,
                               size_t alignment, RiftError *error);
#define RIFT_SECTION_ARRAY(section, Type, offset, count, error) \
	((const Type *)rift_section_range(section, offset, count, sizeof(Type), _Alignof(Type), error))

/* rift_section_range for look-ups, with a short cut for bytes that lie in one block that is verified. */
static inline const void *rift_section_bytes(const RiftSection *section, uint64_t offset, uint64_t size,
                                             RiftError *error)
{
	uint64_t block = offset / RIFT_CHECKED_BLOCK;
	if (offset + size <= section->entry.size && (offset + size - 1) / RIFT_CHECKED_BLOCK == block &&
	    (atomic_load_explicit(&section->verified[block / 32], memory_order_relaxed) >> block % 32 & 1))
		return section->bytes + offset;
	return rift_section_range(section, offset, size, 1, 1, error);
}

/* Every byte that the section takes in the file, its checksums and gaps included. */
bool rift_section_verify(const RiftSection *section, RiftError *error);

/* For content that makes no sense: sets RIFT_ERROR_DAMAGED, "BUNDLE is damaged: WHAT", and gives false. */
bool rift_damaged(const RiftBundle *bundle, const char *what, RiftError *error);
/* Its file, or else its id, for messages. */
const char *rift_bundle_label(const RiftBundle *bundle);

#endif
