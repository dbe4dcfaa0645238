/* How real files use a schema: what each field is given, how often and where. */
#ifndef RIFT_MANUAL_USES_H
#define RIFT_MANUAL_USES_H

#include "schema/schema.h"

typedef struct RiftSighting
{
	/* NULL for none. */
	const RiftVfsFile *file;
	uint32_t offset, line;
} RiftSighting;

typedef struct RiftSnippet
{
	/* Of the key that it shows. */
	RiftSighting at;
	RiftStr text;
	uint32_t first_line;
	/* The one with the highest is kept, and of those the first. */
	size_t merit;
} RiftSnippet;

typedef struct RiftValueUse
{
	RiftStr text;
	size_t count;
	RiftSighting first;
} RiftValueUse;

typedef struct RiftFieldUses
{
	size_t count;
	/* The most frequent first. */
	RIFT_ARRAY(RiftValueUse) values;
	RiftTable value_indices;
	RiftSnippet snippet;
} RiftFieldUses;

typedef struct RiftBlockUses
{
	size_t count, file_count;
	const RiftVfsFile *last_file;
	/* One for each field, and then one whose values are the keys of a map. NULL while `count` is 0. */
	RiftFieldUses *fields;
	RiftSnippet example;
} RiftBlockUses;

/* A block that defines a name. */
typedef struct RiftNamedUse
{
	const RiftBlock *block;
	RiftStr name, title;
	RiftSighting at;
} RiftNamedUse;

typedef struct RiftUses
{
	size_t file_count;
	/* By the block's index. */
	RiftBlockUses *blocks;
	/* By kind, and then by name. */
	RIFT_ARRAY(RiftNamedUse) names;
} RiftUses;

/*
 * Reads every file that the schema describes, but for those in the folder `passed_over`, which may be empty. Only a
 * failure to read is reported. The result is in the task's arena and points into `files`, which may be NULL.
 */
RiftUses rift_find_uses(const RiftSchema *schema, RiftVfs *files, RiftStr passed_over, RiftTask *task);

#endif
