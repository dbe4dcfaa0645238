#include "runtime/bundle.h"

const char *rift_bundle_label(const RiftBundle *bundle)
{
	if (bundle->info.path[0])
		return bundle->info.path;
	return bundle->info.id ? bundle->info.id : "the bundle";
}

bool rift_damaged(const RiftBundle *bundle, const char *what, RiftError *error)
{
	return RIFT_FAIL(error, RIFT_ERROR_DAMAGED, "%s is damaged: %s", rift_bundle_label(bundle), what);
}

static bool section_damaged(const RiftSection *section, const char *what, uint64_t offset, RiftError *error)
{
	return RIFT_FAIL(error, RIFT_ERROR_DAMAGED, "%s is damaged: %s, at byte %llu in section %.4s",
	                 rift_bundle_label(section->bundle), what, (unsigned long long)offset,
	                 (const char *)&section->entry.kind);
}

static size_t first_from(const RiftBundle *bundle, uint64_t kind, uint64_t key)
{
	size_t low = 0, high = bundle->section_count;
	while (low < high)
	{
		size_t middle = low + (high - low) / 2;
		const RiftSectionEntry *entry = &bundle->sections[middle].entry;
		if (entry->kind < kind || (entry->kind == kind && entry->key < key))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const RiftSection *rift_section_find(const RiftBundle *bundle, uint32_t kind, uint64_t key)
{
	size_t at = first_from(bundle, kind, key);
	if (at == bundle->section_count)
		return NULL;
	const RiftSection *section = &bundle->sections[at];
	return section->entry.kind == kind && section->entry.key == key ? section : NULL;
}

const RiftSection *rift_sections_of(const RiftBundle *bundle, uint32_t kind, size_t *count)
{
	size_t first = first_from(bundle, kind, 0);
	*count = first_from(bundle, (uint64_t)kind + 1, 0) - first;
	return &bundle->sections[first];
}

static const uint64_t *checksums_of(const RiftSection *section)
{
	return (const uint64_t *)(section->bytes + rift_section_padded(section->entry.size));
}

/* The bytes never change, so threads need no order between them: at worst two verify the same block. */
static bool verify_block(const RiftSection *section, uint64_t block, RiftError *error)
{
	atomic_uint *word = &section->verified[block / 32];
	unsigned bit = 1u << block % 32;
	if (atomic_load_explicit(word, memory_order_relaxed) & bit)
		return true;
	uint64_t offset = block * RIFT_CHECKED_BLOCK, rest = section->entry.size - offset;
	size_t size = rest < RIFT_CHECKED_BLOCK ? (size_t)rest : RIFT_CHECKED_BLOCK;
	if (rift_checksum(section->bytes + offset, size) != checksums_of(section)[block])
		return section_damaged(section, "a block does not match its checksum", offset, error);
	atomic_fetch_or_explicit(word, bit, memory_order_relaxed);
	return true;
}

const void *rift_section_range(const RiftSection *section, uint64_t offset, uint64_t count, size_t size,
                               size_t alignment, RiftError *error)
{
	uint64_t limit = section->entry.size;
	if (offset > limit || (size && count > (limit - offset) / size) || (offset & (alignment - 1)))
	{
		section_damaged(section, "an offset or a count is wrong", offset, error);
		return NULL;
	}
	uint64_t end = offset + count * size;
	for (uint64_t block = offset / RIFT_CHECKED_BLOCK; end > offset && block * RIFT_CHECKED_BLOCK < end; block++)
	{
		if (atomic_load_explicit(&section->verified[block / 32], memory_order_relaxed) == UINT32_MAX)
			block |= 31;
		else if (!verify_block(section, block, error))
			return NULL;
	}
	return section->bytes + offset;
}

static bool verify_gap(const RiftSection *section, uint64_t start, RiftError *error)
{
	for (uint64_t at = start; at < rift_section_padded(start); at++)
		if (section->bytes[at])
			return section_damaged(section, "a gap is not zero", at, error);
	return true;
}

bool rift_section_verify(const RiftSection *section, RiftError *error)
{
	uint64_t size = section->entry.size, table_at = rift_section_padded(size);
	size_t table_size = (size_t)rift_section_block_count(size) * sizeof(uint64_t);
	if (rift_checksum(checksums_of(section), table_size) != section->entry.digest)
		return section_damaged(section, "the checksums do not match the directory", table_at, error);
	return rift_section_range(section, 0, size, 1, 1, error) && verify_gap(section, size, error) &&
	       verify_gap(section, table_at + table_size, error);
}
