/* Memory for the threads of rift_parallel_for, which index it by `worker`. */
#ifndef RIFT_BASE_WORKERS_H
#define RIFT_BASE_WORKERS_H

#include "base/memory.h"

typedef struct RiftWorkerArenas
{
	RiftArena kept, scratch;
	/* Keeps two workers' arenas out of one cache line. */
	char apart[64];
} RiftWorkerArenas;

/* `owner` takes over what they kept, and their scratch is freed. */
static inline void rift_workers_end(RiftWorkerArenas *workers, size_t jobs, RiftArena *owner)
{
	for (size_t i = 0; i < jobs; i++)
	{
		rift_arena_adopt(owner, &workers[i].kept);
		rift_arena_free(&workers[i].scratch);
	}
}

#endif
