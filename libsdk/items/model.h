#ifndef RIFT_ITEMS_MODEL_H
#define RIFT_ITEMS_MODEL_H

#include "base/task.h"

typedef struct RiftItemModelFile
{
	/* From the top of the project. */
	RiftStr path;
	/* The file's, and then those of a GLB that needs no other file. */
	RiftStr bytes;
	bool is_read;
	RiftStrList node_names;
} RiftItemModelFile;

/* Checks a model in the project's `folder`. The names live in `names`, and new bytes in `arena`. */
void rift_model_compile(RiftStr folder, RiftItemModelFile *model, RiftArena *arena, RiftArena *names, RiftTask *task);

#endif
