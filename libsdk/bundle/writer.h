/* Writes a bundle one section after another, straight to its file. One thread uses a writer at a time. */
#ifndef RIFT_BUNDLE_WRITER_H
#define RIFT_BUNDLE_WRITER_H

#include "base/buffer.h"
#include "format/container.h"
#include "project/project.h"

typedef struct RiftBundleWriter RiftBundleWriter;

/* NULL after reporting. Otherwise finish with rift_writer_commit or rift_writer_discard. */
RiftBundleWriter *rift_writer_open(const char *path, RiftTask *task);
/* The same with a buffer in place of the file. */
RiftBundleWriter *rift_writer_open_memory(RiftBuffer *empty, RiftTask *task);

/* `key` tells apart the sections of one kind: for a map's, the rift_checksum of its name. */
void rift_section_begin(RiftBundleWriter *writer, uint32_t kind, uint64_t key);
/* Any size, small ones too. Returns where in the section the bytes start. The commit reports a failed write. */
uint64_t rift_section_append(RiftBundleWriter *writer, const void *bytes, size_t size);
/* Pads with zeros to a power of two up to RIFT_SECTION_ALIGNMENT, and returns the section's size. */
uint64_t rift_section_align(RiftBundleWriter *writer, size_t alignment);
/* Of the bytes that the section has so far. */
uint64_t rift_section_hash(const RiftBundleWriter *writer);
/* `content_hash` is of what in it bears on play, or 0 for a section that is only cosmetic. */
void rift_section_end(RiftBundleWriter *writer, uint64_t content_hash);

/*
 * Copies a section, and those of other kinds with its key, from the bundle that this one will replace. The result is
 * the same as writing them again. False, with nothing written or reported, if that bundle or one is missing or damaged.
 */
bool rift_section_carry_over(RiftBundleWriter *writer, uint32_t kind, uint64_t key);

/* Appends a text and a NUL, and gives where it starts. */
uint32_t rift_add_text(RiftBuffer *texts, RiftStr text);

typedef struct RiftBundleIdentity
{
	const RiftProject *project;
	/* The name that the game's schema declares. */
	RiftStr game;
	/* From 0. Both are 0 for a bundle that is no shard. */
	uint32_t shard, shard_count;
} RiftBundleIdentity;

/* Adds the manifest and the directory, and puts the file in place. `size` gets the file's. */
bool rift_writer_commit(RiftBundleWriter *writer, const RiftBundleIdentity *identity, uint64_t *size);
void rift_writer_discard(RiftBundleWriter *writer);

#endif
