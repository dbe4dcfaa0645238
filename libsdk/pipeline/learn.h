/* The whole job of `schema learn`. */
#ifndef RIFT_PIPELINE_LEARN_H
#define RIFT_PIPELINE_LEARN_H

#include "base/task.h"

typedef struct RiftLearned
{
	/* A whole schema file. */
	RiftStr text;
	size_t file_count;
} RiftLearned;

/* `path` is a folder, a zip or a folder of packs. `base_game` is a built-in game, or NULL to start from nothing. */
bool rift_learn_schema(const char *path, const char *base_game, RiftLearned *learned, RiftTask *task);

#endif
