#ifndef RIFT_ITEMS_MODEL_H
#define RIFT_ITEMS_MODEL_H

#include "base/task.h"

/* Checks a model in the project's `folder`, and turns `bytes`, its file's, into a GLB that needs no other file. */
void rift_model_compile(RiftStr folder, RiftStr path, RiftStr *bytes, RiftArena *arena, RiftTask *task);

#endif
