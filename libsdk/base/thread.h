/* The system's threads, for jobs.c. */
#ifndef RIFT_BASE_THREAD_H
#define RIFT_BASE_THREAD_H

#include <stdbool.h>

#define RIFT_THREAD_STACK (8 << 20)

typedef struct RiftThread
{
	void (*run)(void *context);
	void *context;
	void *handle;
} RiftThread;

bool rift_thread_start(RiftThread *thread);
void rift_thread_join(RiftThread *thread);
void rift_thread_yield(void);

#endif
