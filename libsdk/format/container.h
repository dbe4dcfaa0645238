/*
 * A bundle as a file of sections. docs/bundle-format.md describes it in full. All numbers are little-endian.
 *
 *   header | section, its checksums | section, its checksums | ... | directory
 *
 * Each part starts on a multiple of RIFT_SECTION_ALIGNMENT, and the gaps are zero.
 */
#ifndef RIFT_FORMAT_CONTAINER_H
#define RIFT_FORMAT_CONTAINER_H

#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Bundles are read in place, which needs a little-endian machine."
#endif

#define RIFT_BUNDLE_EXTENSION ".rift"
/* Like PNG's, it shows a transfer that changed line ends or dropped the eighth bit. */
#define RIFT_BUNDLE_MAGIC "\x89RIFT\r\n\x1a"
#define RIFT_BUNDLE_FORMAT 1

#define RIFT_SECTION_ALIGNMENT 16
/* Each this many bytes of a section, and the rest at its end, have a checksum. */
#define RIFT_CHECKED_BLOCK 4096
#define RIFT_MAX_SECTIONS 65536

/* Four letters, which a hex dump shows in order. */
#define RIFT_SECTION_KIND(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define RIFT_SECTION_MANIFEST RIFT_SECTION_KIND('M', 'A', 'N', 'I')

/* A reader that does not know the section's kind must refuse the bundle. Without this flag it skips the section. */
#define RIFT_SECTION_REQUIRED 1u

typedef struct RiftBundleHeader
{
	char magic[8];
	uint32_t format;
	uint32_t section_count;
	uint64_t file_size;
	uint64_t directory_checksum;
	uint64_t reserved;
	/* Of the bytes before it. */
	uint64_t checksum;
} RiftBundleHeader;

/* The directory ends the file. It is sorted by kind and then key, and no two entries agree in both. */
typedef struct RiftSectionEntry
{
	uint32_t kind;
	uint32_t flags;
	/* Tells apart the sections of one kind. */
	uint64_t key;
	uint64_t offset, size;
	/* The checksum of its checksums, which stands for all its bytes. */
	uint64_t digest;
	/* Of what in it bears on play. Zero for a cosmetic section. */
	uint64_t content_hash;
} RiftSectionEntry;

/* The manifest is this, its dependencies, and then texts. Each `_at` is the offset in it of a text with a NUL. */
typedef struct RiftManifest
{
	uint64_t version;
	uint32_t id_at, name_at, description_at, author_at, game_at, language_at, version_text_at;
	uint32_t shard, shard_count;
	uint32_t dependency_count;
} RiftManifest;

typedef struct RiftManifestDependency
{
	uint64_t lowest, below;
	uint32_t id_at, range_at;
} RiftManifestDependency;

/* XXH3, 64 bits, with no seed. It is also the hash of every table's keys. */
uint64_t rift_checksum(const void *bytes, size_t size);
/* Folds one more number into a hash. Never zero. */
uint64_t rift_checksum_chain(uint64_t hash, uint64_t next);

static inline uint64_t rift_section_padded(uint64_t size)
{
	return (size + RIFT_SECTION_ALIGNMENT - 1) & ~(uint64_t)(RIFT_SECTION_ALIGNMENT - 1);
}

static inline uint64_t rift_section_block_count(uint64_t size)
{
	return (size + RIFT_CHECKED_BLOCK - 1) / RIFT_CHECKED_BLOCK;
}

/* What a section of this size takes in the file, with its checksums and gaps. */
static inline uint64_t rift_section_extent(uint64_t size)
{
	return rift_section_padded(size) + rift_section_padded(rift_section_block_count(size) * sizeof(uint64_t));
}

#endif
