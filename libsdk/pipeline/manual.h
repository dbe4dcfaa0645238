/* The whole job of `schema docs`: finding a game's real files, and writing its manual. */
#ifndef RIFT_PIPELINE_MANUAL_H
#define RIFT_PIPELINE_MANUAL_H

#include "project/project.h"
#include "schema/schema.h"

typedef struct RiftManualOptions
{
	const RiftSchema *game;
	/* A folder of zips. With NULL, The Riftbreaker's are looked for as in a check. */
	const char *packs;
	/* A project or mod, whose files serve where there are no packs. May be NULL. */
	const char *mod;
	/* Inside that, the folder of the game's schemas. May be empty. */
	RiftStr schema_folder;
	const char *output;
} RiftManualOptions;

typedef struct RiftManualResult
{
	size_t written_count, read_count;
} RiftManualResult;

/* False after reporting. */
bool rift_write_manual(const RiftManualOptions *options, RiftManualResult *result, RiftTask *task);

#endif
