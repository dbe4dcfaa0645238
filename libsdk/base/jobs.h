/* Work spread over threads. */
#ifndef RIFT_BASE_JOBS_H
#define RIFT_BASE_JOBS_H

#include <stdatomic.h>
#include <stddef.h>

#define RIFT_MAX_JOBS 256

size_t rift_processor_count(void);

/* `worker` is below `jobs`, and no two calls run with the same one at once: index per-thread scratch with it. */
typedef void RiftJob(void *context, size_t index, size_t worker);

/* Runs `job` for each index below `count`, handed out in rising order, and returns when all are done. */
void rift_parallel_for(size_t jobs, size_t count, RiftJob *job, void *context);

/* For short critical sections. Zeroed is unlocked. */
typedef struct RiftLock
{
	atomic_bool is_held;
} RiftLock;

void rift_lock(RiftLock *lock);
void rift_unlock(RiftLock *lock);
/* For a section that allocates: the lock is released also when memory runs out. */
void rift_with_lock(RiftLock *lock, void (*section)(void *context), void *context);

#endif
