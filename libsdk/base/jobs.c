#include "base/jobs.h"

#include "base/memory.h"
#include "base/thread.h"

typedef struct Loop
{
	RiftJob *job;
	void *context;
	size_t count;
	atomic_size_t next;
	atomic_bool is_out_of_memory;
} Loop;

typedef struct Worker
{
	Loop *loop;
	size_t index;
	RiftThread thread;
} Worker;

static void take_jobs(void *context)
{
	const Worker *worker = context;
	Loop *loop = worker->loop;
	for (size_t index; !loop->is_out_of_memory && (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
		loop->job(loop->context, index, worker->index);
}

static void work(void *context)
{
	const Worker *worker = context;
	if (!rift_attempt(take_jobs, context))
		worker->loop->is_out_of_memory = true;
}

void rift_parallel_for(size_t jobs, size_t count, RiftJob *job, void *context)
{
	Loop loop = {.job = job, .context = context, .count = count};
	Worker workers[RIFT_MAX_JOBS];
	size_t wanted = RIFT_MIN(RIFT_MIN(jobs, count), RIFT_MAX_JOBS), started = 1;
	/* If the system has no more threads to give, those that did start share the work. */
	for (; started < wanted; started++)
	{
		workers[started] = (Worker){&loop, started, {.run = work, .context = &workers[started]}};
		if (!rift_thread_start(&workers[started].thread))
			break;
	}
	workers[0] = (Worker){.loop = &loop};
	work(&workers[0]);
	for (size_t i = 1; i < started; i++)
		rift_thread_join(&workers[i].thread);
	if (loop.is_out_of_memory)
		rift_out_of_memory();
}

void rift_lock(RiftLock *lock)
{
	while (atomic_exchange_explicit(&lock->is_held, true, memory_order_acquire))
		rift_thread_yield();
}

void rift_unlock(RiftLock *lock)
{
	atomic_store_explicit(&lock->is_held, false, memory_order_release);
}

void rift_with_lock(RiftLock *lock, void (*section)(void *context), void *context)
{
	rift_lock(lock);
	bool has_finished = rift_attempt(section, context);
	rift_unlock(lock);
	if (!has_finished)
		rift_out_of_memory();
}
