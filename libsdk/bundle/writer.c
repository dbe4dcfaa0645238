#include "bundle/writer.h"

#include "base/output.h"
#include "runtime/bundle.h"

/* Small enough to stay in the cache between being checksummed and being written. */
#define STAGE_SIZE ((size_t)64 * RIFT_CHECKED_BLOCK)

struct RiftBundleWriter
{
	RiftArena arena;
	RiftTask *task;
	/* With `memory`, only its `end` and `path` are used. */
	RiftOutput output;
	RiftBuffer *memory;
	RIFT_ARRAY(RiftSectionEntry) directory;
	/* The bundle being replaced, once a section has been asked of it. */
	RiftBundle *previous;

	RiftSectionEntry section;
	RIFT_ARRAY(uint64_t) checksums;
	char *stage;
	size_t staged;
};

static const char zeros[RIFT_SECTION_ALIGNMENT];

static void put(RiftBundleWriter *writer, const void *bytes, size_t size)
{
	if (writer->memory)
	{
		rift_append_bytes(writer->memory, bytes, size);
		writer->output.end += size;
	}
	else
		rift_output_append(&writer->output, bytes, size);
}

static RiftBundleWriter *start(RiftBundleWriter *writer, RiftTask *task)
{
	writer->task = task;
	writer->stage = rift_alloc_raw(&writer->arena, STAGE_SIZE, 1);
	put(writer, &(RiftBundleHeader){0}, sizeof(RiftBundleHeader));
	return writer;
}

RiftBundleWriter *rift_writer_open(const char *path, RiftTask *task)
{
	RiftBundleWriter *writer = RIFT_NEW(&task->arena, RiftBundleWriter, 1);
	return rift_output_open(&writer->output, path, task) ? start(writer, task) : NULL;
}

RiftBundleWriter *rift_writer_open_memory(RiftBuffer *empty, RiftTask *task)
{
	RiftBundleWriter *writer = RIFT_NEW(&task->arena, RiftBundleWriter, 1);
	writer->memory = empty;
	return start(writer, task);
}

void rift_section_begin(RiftBundleWriter *writer, uint32_t kind, uint64_t key)
{
	writer->section = (RiftSectionEntry){.kind = kind, .key = key, .offset = writer->output.end};
	writer->checksums.count = 0;
}

static void write_blocks(RiftBundleWriter *writer, const char *bytes, size_t size)
{
	for (size_t at = 0; at < size; at += RIFT_CHECKED_BLOCK)
		RIFT_PUSH(&writer->arena, &writer->checksums,
		          rift_checksum(bytes + at, RIFT_MIN(size - at, RIFT_CHECKED_BLOCK)));
	put(writer, bytes, size);
}

uint64_t rift_section_append(RiftBundleWriter *writer, const void *bytes, size_t size)
{
	uint64_t start = writer->section.size;
	writer->section.size += size;
	for (const char *next = bytes; size > 0;)
	{
		size_t taken = RIFT_MIN(size, STAGE_SIZE - writer->staged);
		const char *whole = next;
		if (taken < STAGE_SIZE)
		{
			memcpy(writer->stage + writer->staged, next, taken);
			whole = writer->stage;
		}
		writer->staged = (writer->staged + taken) % STAGE_SIZE;
		if (writer->staged == 0)
			write_blocks(writer, whole, STAGE_SIZE);
		next += taken;
		size -= taken;
	}
	return start;
}

uint64_t rift_section_align(RiftBundleWriter *writer, size_t alignment)
{
	rift_section_append(writer, zeros, (size_t)(-writer->section.size & (alignment - 1)));
	return writer->section.size;
}

uint64_t rift_section_hash(const RiftBundleWriter *writer)
{
	return rift_checksum_chain(rift_checksum(writer->checksums.items, writer->checksums.count * sizeof(uint64_t)),
	                           rift_checksum(writer->stage, writer->staged));
}

static void write_gap(RiftBundleWriter *writer)
{
	put(writer, zeros, (size_t)(rift_section_padded(writer->output.end) - writer->output.end));
}

void rift_section_end(RiftBundleWriter *writer, uint64_t content_hash)
{
	write_blocks(writer, writer->stage, writer->staged);
	writer->staged = 0;
	write_gap(writer);
	size_t table_size = writer->checksums.count * sizeof(uint64_t);
	put(writer, writer->checksums.items, table_size);
	write_gap(writer);
	writer->section.digest = rift_checksum(writer->checksums.items, table_size);
	writer->section.content_hash = content_hash;
	RIFT_PUSH(&writer->arena, &writer->directory, writer->section);
}

static int compare_offsets(const void *a, const void *b)
{
	return RIFT_COMPARE((*(const RiftSection *const *)a)->entry.offset, (*(const RiftSection *const *)b)->entry.offset);
}

bool rift_section_carry_over(RiftBundleWriter *writer, uint32_t kind, uint64_t key)
{
	if (!writer->previous)
		writer->previous = rift_bundle_open_file(writer->output.path, NULL, NULL);
	if (!writer->previous || !rift_section_find(writer->previous, kind, key))
		return false;
	RIFT_ARRAY(const RiftSection *) sections = {0};
	for (size_t i = 0; i < writer->previous->section_count; i++)
		if (writer->previous->sections[i].entry.key == key)
			RIFT_PUSH(&writer->arena, &sections, &writer->previous->sections[i]);
	for (size_t i = 0; i < sections.count; i++)
		if (!rift_section_verify(sections.items[i], NULL))
			return false;
	rift_sort(sections.items, sections.count, sizeof(const RiftSection *), compare_offsets);
	for (size_t i = 0; i < sections.count; i++)
	{
		RiftSectionEntry entry = sections.items[i]->entry;
		entry.offset = writer->output.end;
		put(writer, sections.items[i]->bytes, (size_t)rift_section_extent(entry.size));
		RIFT_PUSH(&writer->arena, &writer->directory, entry);
	}
	return true;
}

uint32_t rift_add_text(RiftBuffer *texts, RiftStr text)
{
	uint32_t at = (uint32_t)texts->size;
	rift_append_str(texts, text);
	rift_append_char(texts, '\0');
	return at;
}

/* ---- Finishing */

static void write_manifest(RiftBundleWriter *writer, const RiftBundleIdentity *identity)
{
	const RiftProject *project = identity->project;
	size_t count = project->dependencies.count;
	/* Offsets count from the start of the section, so the texts start with room for what comes before them. */
	size_t records_size = sizeof(RiftManifest) + count * sizeof(RiftManifestDependency);
	RiftBuffer texts = {.arena = &writer->arena};
	rift_append_room(&texts, records_size);
	RiftManifest manifest = {.version = project->version,
	                         .shard = identity->shard,
	                         .shard_count = RIFT_MAX(identity->shard_count, 1),
	                         .dependency_count = (uint32_t)count};
	manifest.id_at = rift_add_text(&texts, project->id);
	manifest.name_at = rift_add_text(&texts, project->name);
	manifest.description_at = rift_add_text(&texts, project->description);
	manifest.author_at = rift_add_text(&texts, project->author);
	manifest.game_at = rift_add_text(&texts, identity->game);
	manifest.language_at = rift_add_text(&texts, project->language);
	manifest.version_text_at = rift_add_text(&texts, project->version_text);

	rift_section_begin(writer, RIFT_SECTION_MANIFEST, 0);
	rift_section_append(writer, &manifest, sizeof manifest);
	for (size_t i = 0; i < count; i++)
	{
		const RiftProjectDependency *dependency = &project->dependencies.items[i];
		RiftManifestDependency stored = {.lowest = dependency->range.lowest, .below = dependency->range.below};
		stored.id_at = rift_add_text(&texts, dependency->id);
		stored.range_at = rift_add_text(&texts, dependency->range_text);
		rift_section_append(writer, &stored, sizeof stored);
	}
	rift_section_append(writer, texts.data + records_size, texts.size - records_size);
	rift_section_end(writer, 0);
}

static int compare_entries(const void *a, const void *b)
{
	const RiftSectionEntry *x = a, *y = b;
	return x->kind != y->kind ? RIFT_COMPARE(x->kind, y->kind) : RIFT_COMPARE(x->key, y->key);
}

static void write_directory(RiftBundleWriter *writer)
{
	RiftSectionEntry *entries = writer->directory.items;
	size_t count = writer->directory.count;
	rift_sort(entries, count, sizeof *entries, compare_entries);
	put(writer, entries, count * sizeof *entries);

	RiftBundleHeader header = {.format = RIFT_BUNDLE_FORMAT,
	                           .section_count = (uint32_t)count,
	                           .file_size = writer->output.end,
	                           .directory_checksum = rift_checksum(entries, count * sizeof *entries)};
	memcpy(header.magic, RIFT_BUNDLE_MAGIC, sizeof header.magic);
	header.checksum = rift_checksum(&header, offsetof(RiftBundleHeader, checksum));
	if (writer->memory)
		memcpy(writer->memory->data, &header, sizeof header);
	else
		rift_output_write_at(&writer->output, 0, &header, sizeof header);
}

/* Before the commit, since Windows does not replace a file that is mapped. */
static void release(RiftBundleWriter *writer)
{
	rift_bundle_close(writer->previous);
	rift_arena_free(&writer->arena);
}

bool rift_writer_commit(RiftBundleWriter *writer, const RiftBundleIdentity *identity, uint64_t *size)
{
	if (writer->directory.count >= RIFT_MAX_SECTIONS)
	{
		rift_report(writer->task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = rift_str(writer->output.path)},
		            "a bundle holds at most %d sections, and each map takes one", RIFT_MAX_SECTIONS);
		rift_writer_discard(writer);
		return false;
	}
	write_manifest(writer, identity);
	write_directory(writer);
	release(writer);
	*size = writer->output.end;
	return writer->memory || rift_output_commit(&writer->output, writer->task);
}

void rift_writer_discard(RiftBundleWriter *writer)
{
	release(writer);
	if (!writer->memory)
		rift_output_discard(&writer->output);
}
