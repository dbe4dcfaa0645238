#include "runtime/bundle.h"

#include <errno.h>
#include <string.h>

/* Followed by the section as it is in the file, and then by its bits. Bundles share it across a reload. */
typedef struct RiftSectionCopy
{
	_Alignas(RIFT_SECTION_ALIGNMENT) atomic_size_t references;
} RiftSectionCopy;

/* A bundle's bytes: in memory, or else in a file. */
typedef struct Source
{
	const unsigned char *bytes;
	const RiftFile *file;
	uint64_t size;
	bool is_copied;
	/* May be NULL. */
	const RiftBundle *previous;
} Source;

uint64_t rift_file_stamp(const RiftFileInfo *info)
{
	const uint64_t parts[] = {info->size, (uint64_t)info->modified_ns, (uint64_t)info->changed_ns};
	return rift_checksum(parts, sizeof parts);
}

/* Not strerror, whose text may be shared between threads. */
void rift_cannot_read(const char *path, int code, RiftError *error)
{
	if (code == ENOMEM)
		rift_set_error(error, RIFT_ERROR_OUT_OF_MEMORY, "out of memory while reading %s", path);
	else if (code == ENOENT)
		rift_set_error(error, RIFT_ERROR_CANNOT_READ, "cannot read %s: there is no such file or folder", path);
	else if (code == EACCES)
		rift_set_error(error, RIFT_ERROR_CANNOT_READ, "cannot read %s: access is denied", path);
	else if (code == EISDIR || code == ESPIPE)
		rift_set_error(error, RIFT_ERROR_CANNOT_READ, "cannot read %s: it is not a file", path);
	else
		rift_set_error(error, RIFT_ERROR_CANNOT_READ, "cannot read %s: system error %d", path, code);
}

static bool read_source(const RiftBundle *bundle, const Source *source, uint64_t offset, void *bytes, size_t size,
                        RiftError *error)
{
	int code = 0;
	if (source->file)
		code = rift_os_read_at(source->file, offset, bytes, size);
	else if (size)
		memcpy(bytes, source->bytes + offset, size);
	if (code)
		rift_cannot_read(bundle->path, code, error);
	return code == 0;
}

/* ---- The header and the directory */

static bool read_header(const RiftBundle *bundle, const Source *source, RiftBundleHeader *header, RiftError *error)
{
	const char *label = rift_bundle_label(bundle);
	size_t size = source->size < sizeof *header ? (size_t)source->size : sizeof *header;
	if (!read_source(bundle, source, 0, header, size, error))
		return false;
	if (memcmp(header->magic, RIFT_BUNDLE_MAGIC, sizeof header->magic) != 0)
		return RIFT_FAIL(error, RIFT_ERROR_NOT_A_BUNDLE, "%s is not a riftmod bundle",
		                 bundle->path[0] ? bundle->path : "the data");
	if (size < sizeof *header || header->checksum != rift_checksum(header, offsetof(RiftBundleHeader, checksum)))
		return rift_damaged(bundle, "its header does not match its checksum", error);
	if (header->format != RIFT_BUNDLE_FORMAT)
		return RIFT_FAIL(error, RIFT_ERROR_TOO_NEW, "%s is in format %lu, and this game reads format %d", label,
		                 (unsigned long)header->format, RIFT_BUNDLE_FORMAT);
	if (header->file_size != source->size)
		return RIFT_FAIL(error, RIFT_ERROR_DAMAGED, "%s is damaged: it has %llu bytes and should have %llu", label,
		                 (unsigned long long)source->size, (unsigned long long)header->file_size);
	if (header->section_count > RIFT_MAX_SECTIONS ||
	    header->section_count > (source->size - sizeof *header) / sizeof(RiftSectionEntry))
		return rift_damaged(bundle, "its directory does not fit in it", error);
	return true;
}

static bool comes_after(const RiftSectionEntry *entry, const RiftSectionEntry *last)
{
	return entry->kind > last->kind || (entry->kind == last->kind && entry->key > last->key);
}

/* The sizes must add up too, so that overlapping sections cannot make a small file cost much. */
static bool check_entries(const RiftBundle *bundle, const RiftSectionEntry *entries, size_t count, uint64_t end,
                          RiftError *error)
{
	uint64_t unclaimed = end - sizeof(RiftBundleHeader);
	for (const RiftSectionEntry *entry = entries; entry < entries + count; entry++)
	{
		uint64_t extent = rift_section_extent(entry->size);
		if (entry->size > end || extent > unclaimed || entry->offset < sizeof(RiftBundleHeader) ||
		    entry->offset > end - extent || entry->offset % RIFT_SECTION_ALIGNMENT ||
		    (entry > entries && !comes_after(entry, entry - 1)))
			return rift_damaged(bundle, "a section is out of place", error);
		if (entry->flags & RIFT_SECTION_REQUIRED && entry->kind != RIFT_SECTION_MANIFEST)
			return RIFT_FAIL(error, RIFT_ERROR_TOO_NEW, "%s needs a newer game, which knows its section %.4s",
			                 rift_bundle_label(bundle), (const char *)&entry->kind);
		unclaimed -= extent;
	}
	return unclaimed == 0 || rift_damaged(bundle, "its sections do not fill it", error);
}

static bool take_entries(RiftBundle *bundle, const RiftSectionEntry *entries, size_t count, RiftError *error)
{
	bundle->sections = RIFT_TAKE(&bundle->allocator, RiftSection, count, error);
	if (!bundle->sections)
		return false;
	for (size_t i = 0; i < count; i++)
		bundle->sections[i] = (RiftSection){.entry = entries[i], .bundle = bundle};
	bundle->section_count = count;
	return true;
}

static bool read_directory(RiftBundle *bundle, const Source *source, RiftError *error)
{
	RiftBundleHeader header = {0};
	if (!read_header(bundle, source, &header, error))
		return false;
	size_t count = header.section_count, size = count * sizeof(RiftSectionEntry);
	RiftSectionEntry *entries = rift_take_raw(&bundle->allocator, count, sizeof *entries, error);
	bool is_read = entries && read_source(bundle, source, source->size - size, entries, size, error) &&
	               (rift_checksum(entries, size) == header.directory_checksum ||
	                rift_damaged(bundle, "its directory does not match its checksum", error)) &&
	               check_entries(bundle, entries, count, source->size - size, error) &&
	               take_entries(bundle, entries, count, error);
	rift_give_back(&bundle->allocator, entries);
	return is_read;
}

/* ---- The sections' bytes */

static size_t bit_words(const RiftSection *section)
{
	return (size_t)(rift_section_block_count(section->entry.size) / 32 + 1);
}

static bool point_at_sections(RiftBundle *bundle, const Source *source, RiftError *error)
{
	size_t words = 0;
	for (size_t i = 0; i < bundle->section_count; i++)
		words += bit_words(&bundle->sections[i]);
	bundle->verified = RIFT_TAKE(&bundle->allocator, atomic_uint, words, error);
	atomic_uint *next = bundle->verified;
	for (size_t i = 0; next && i < bundle->section_count; i++)
	{
		RiftSection *section = &bundle->sections[i];
		section->bytes = source->bytes + section->entry.offset;
		section->verified = next;
		next += bit_words(section);
	}
	return next != NULL;
}

static bool share_section(RiftSection *section, const RiftBundle *previous)
{
	const RiftSection *old = previous ? rift_section_find(previous, section->entry.kind, section->entry.key) : NULL;
	if (!old || !old->copy || old->entry.size != section->entry.size || old->entry.digest != section->entry.digest ||
	    !rift_section_verify(old, NULL))
		return false;
	atomic_fetch_add(&old->copy->references, 1);
	section->copy = old->copy;
	section->bytes = old->bytes;
	section->verified = old->verified;
	return true;
}

static bool copy_section(const RiftBundle *bundle, RiftSection *section, const Source *source, RiftError *error)
{
	size_t extent = (size_t)rift_section_extent(section->entry.size), bits = bit_words(section) * sizeof(atomic_uint);
	section->copy = rift_take_raw(&bundle->allocator, 1, sizeof(RiftSectionCopy) + extent + bits, error);
	if (!section->copy)
		return false;
	atomic_init(&section->copy->references, 1);
	unsigned char *bytes = (unsigned char *)(section->copy + 1);
	section->bytes = bytes;
	section->verified = memset(bytes + extent, 0, bits);
	return read_source(bundle, source, section->entry.offset, bytes, extent, error);
}

static bool reach_sections(RiftBundle *bundle, const Source *source, RiftError *error)
{
	if (!source->is_copied)
		return point_at_sections(bundle, source, error);
	for (RiftSection *section = bundle->sections; section < bundle->sections + bundle->section_count; section++)
		if (!share_section(section, source->previous) && !copy_section(bundle, section, source, error))
			return false;
	return true;
}

/* ---- Opening and closing */

static RiftCells cells_of(const RiftBundle *bundle, RiftCatalogKind kind, RiftLayout layout)
{
	const RiftSection *section = bundle->catalogs[kind].section;
	return (RiftCells){section ? section->bytes : NULL, bundle->shapes ? bundle->shapes->bytes : NULL, layout, bundle};
}

static bool open_content(RiftBundle *bundle, RiftError *error)
{
	for (RiftCatalogKind kind = 0; kind < RIFT_CATALOG_KINDS; kind++)
		if (!rift_catalog_open(bundle, kind, &bundle->catalogs[kind], error))
			return false;
	RiftLayout layout;
	if (!rift_layout_open(bundle, &layout, error))
		return false;
	bundle->shapes = rift_section_find(bundle, RIFT_SECTION_SHAPES, 0);
	bundle->definitions = cells_of(bundle, RIFT_CATALOG_DEFINITIONS, layout);
	bundle->patches = cells_of(bundle, RIFT_CATALOG_PATCHES, layout);
	const unsigned char *layout_bytes = (const unsigned char *)layout.bytes;
	bundle->defaults = (RiftCells){layout_bytes, layout_bytes, layout, bundle};
	return true;
}

static bool load(RiftBundle *bundle, const Source *source, RiftError *error)
{
	bundle->info.size = source->size;
	return read_directory(bundle, source, error) && reach_sections(bundle, source, error) &&
	       rift_manifest_open(bundle, error) && open_content(bundle, error);
}

static bool load_file(RiftBundle *bundle, const RiftBundle *previous, RiftError *error)
{
	RiftFileInfo info;
	RiftFile file;
	int code = rift_os_info(bundle->path, &info);
	if (!code)
		code = rift_os_open(bundle->path, &file);
	if (code)
	{
		rift_cannot_read(bundle->path, code, error);
		return false;
	}
	bundle->stamp = rift_file_stamp(&info);
	Source source = {.file = &file, .size = file.size, .is_copied = true, .previous = previous};
	const void *mapping = NULL;
	if (file.size > SIZE_MAX / 2)
		code = ENOMEM;
	else if (!bundle->is_live && !(code = rift_os_map(&file, &mapping)))
		source = (Source){.bytes = bundle->mapping = mapping, .size = file.size};
	if (code)
		rift_cannot_read(bundle->path, code, error);
	bool is_loaded = !code && load(bundle, &source, error);
	rift_os_close(&file);
	return is_loaded;
}

static RiftBundle *new_bundle(const char *path, const RiftOpenOptions *options, RiftError *error)
{
	RiftAllocator allocator = options ? options->allocator : (RiftAllocator){0};
	size_t path_size = strlen(path) + 1;
	RiftBundle *bundle = rift_take(&allocator, 1, sizeof *bundle + path_size, error);
	if (!bundle)
		return NULL;
	bundle->allocator = allocator;
	bundle->is_live = options && options->is_live;
	bundle->info.path = memcpy(bundle->path, path, path_size);
	atomic_init(&bundle->references, 1);
	return bundle;
}

static RiftBundle *kept_if(bool is_loaded, RiftBundle *bundle, const RiftOpenOptions *options, RiftError *error)
{
	if (is_loaded && rift_bundle_is_for(bundle, options ? options->game : NULL, error))
		return bundle;
	rift_bundle_close(bundle);
	return NULL;
}

RiftBundle *rift_bundle_open(const void *bytes, size_t size, const RiftOpenOptions *options, RiftError *error)
{
	Source source = {.bytes = bytes, .size = bytes ? size : 0, .is_copied = (uintptr_t)bytes % RIFT_SECTION_ALIGNMENT};
	RiftBundle *bundle = new_bundle("", options, error);
	return kept_if(bundle && load(bundle, &source, error), bundle, options, error);
}

RiftBundle *rift_bundle_open_file(const char *path, const RiftOpenOptions *options, RiftError *error)
{
	RiftBundle *bundle = new_bundle(path ? path : "", options, error);
	return kept_if(bundle && load_file(bundle, NULL, error), bundle, options, error);
}

RiftBundle *rift_bundle_reopen(const RiftBundle *previous, RiftError *error)
{
	RiftOpenOptions options = {.allocator = previous->allocator, .is_live = previous->is_live};
	RiftBundle *bundle = new_bundle(previous->path, &options, error);
	return kept_if(bundle && load_file(bundle, previous, error), bundle, &options, error);
}

RiftBundle *rift_bundle_retain(RiftBundle *bundle)
{
	atomic_fetch_add(&bundle->references, 1);
	return bundle;
}

void rift_bundle_close(RiftBundle *bundle)
{
	if (!bundle || atomic_fetch_sub(&bundle->references, 1) > 1)
		return;
	RiftAllocator allocator = bundle->allocator;
	for (size_t i = 0; i < bundle->section_count; i++)
	{
		RiftSectionCopy *copy = bundle->sections[i].copy;
		if (copy && atomic_fetch_sub(&copy->references, 1) == 1)
			rift_give_back(&allocator, copy);
	}
	if (bundle->mapping)
		rift_os_unmap(bundle->mapping, (size_t)bundle->info.size);
	rift_give_back(&allocator, bundle->sections);
	rift_give_back(&allocator, bundle->verified);
	rift_give_back(&allocator, bundle->dependencies);
	rift_give_back(&allocator, bundle);
}
