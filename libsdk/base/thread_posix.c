/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for sched_getaffinity. */
#define _GNU_SOURCE
#include "base/thread.h"

#include "base/jobs.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_t) <= sizeof(void *), "a thread's id must fit its handle");

size_t rift_processor_count(void)
{
#ifdef __linux__
	cpu_set_t allowed;
	if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
		return (size_t)CPU_COUNT(&allowed);
#endif
	long count = sysconf(_SC_NPROCESSORS_ONLN);
	return count > 0 ? (size_t)count : 1;
}

static void *enter(void *argument)
{
	RiftThread *thread = argument;
	thread->run(thread->context);
	return NULL;
}

bool rift_thread_start(RiftThread *thread)
{
	pthread_attr_t attributes;
	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, RIFT_THREAD_STACK);
	pthread_t id;
	bool has_started = pthread_create(&id, &attributes, enter, thread) == 0;
	pthread_attr_destroy(&attributes);
	if (has_started)
		memcpy(&thread->handle, &id, sizeof id);
	return has_started;
}

void rift_thread_join(RiftThread *thread)
{
	pthread_t id;
	memcpy(&id, &thread->handle, sizeof id);
	pthread_join(id, NULL);
}

void rift_thread_yield(void)
{
	sched_yield();
}
