/* Finding what a mod defines, for commands that are not about its mistakes. */
#ifndef RIFT_GAMES_RIFTBREAKER_DEFINITIONS_H
#define RIFT_GAMES_RIFTBREAKER_DEFINITIONS_H

#include "check/check.h"

/* The fields that name an entry in the game's lists, the likeliest first, ending in NULL. */
extern const char *const rift_naming_fields[];

/* Each file's summary, in the task's arena. Only a failure to read is reported. */
const RiftCheck *rift_summarize_mod(RiftVfs *mod, const RiftSchema *schema, RiftTask *task);
/* A file's tree, as well as it can be read. Only a failure to read is reported, and gives NULL. */
RiftDoc *rift_read_quietly(RiftArena *arena, RiftVfs *vfs, const RiftVfsFile *file, RiftStr name, RiftTask *task);

/* Zeroed is empty. Its documents last until its arena is freed. */
typedef struct RiftDocCache
{
	RiftArena arena;
	RiftTable indices;
	RIFT_ARRAY(RiftDoc *) docs;
} RiftDocCache;

/* The same, but each file is read once. It is known by its path below `folder`. */
RiftDoc *rift_read_cached(RiftDocCache *cache, RiftVfs *vfs, const RiftVfsFile *file, RiftStr folder, RiftTask *task);

/* The innermost block that holds the span of a definition's name, or NULL. */
const RiftNode *rift_block_around(const RiftDoc *doc, RiftSpan span);

#endif
