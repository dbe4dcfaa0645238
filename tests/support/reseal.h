/* Makes a bundle's checksums right again after its bytes were changed, as an attacker would. */
#ifndef RIFT_TESTS_RESEAL_H
#define RIFT_TESTS_RESEAL_H

#include "format/container.h"

#include <string.h>

static inline void reseal_section(unsigned char *bytes, size_t size, RiftSectionEntry *entry)
{
	if (entry->offset > size || entry->size > size || rift_section_extent(entry->size) > size - entry->offset)
		return;
	unsigned char *table = bytes + entry->offset + rift_section_padded(entry->size);
	size_t count = (size_t)rift_section_block_count(entry->size);
	for (size_t i = 0; i < count; i++)
	{
		size_t at = i * RIFT_CHECKED_BLOCK, rest = (size_t)entry->size - at;
		uint64_t sum = rift_checksum(bytes + entry->offset + at, rest < RIFT_CHECKED_BLOCK ? rest : RIFT_CHECKED_BLOCK);
		memcpy(table + i * sizeof sum, &sum, sizeof sum);
	}
	entry->digest = rift_checksum(table, count * sizeof(uint64_t));
}

static inline void reseal_bundle(unsigned char *bytes, size_t size)
{
	RiftBundleHeader header;
	if (size < sizeof header)
		return;
	memcpy(&header, bytes, sizeof header);
	header.file_size = size;
	if (header.section_count <= (size - sizeof header) / sizeof(RiftSectionEntry))
	{
		unsigned char *directory = bytes + size - header.section_count * sizeof(RiftSectionEntry);
		for (size_t i = 0; i < header.section_count; i++)
		{
			RiftSectionEntry entry;
			memcpy(&entry, directory + i * sizeof entry, sizeof entry);
			reseal_section(bytes, size, &entry);
			memcpy(directory + i * sizeof entry, &entry, sizeof entry);
		}
		header.directory_checksum = rift_checksum(directory, header.section_count * sizeof(RiftSectionEntry));
	}
	header.checksum = rift_checksum(&header, offsetof(RiftBundleHeader, checksum));
	memcpy(bytes, &header, sizeof header);
}

#endif
