#include "base/thread.h"

#include "base/jobs.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

size_t rift_processor_count(void)
{
	SYSTEM_INFO system;
	GetSystemInfo(&system);
	return system.dwNumberOfProcessors;
}

static DWORD WINAPI enter(void *argument)
{
	RiftThread *thread = argument;
	thread->run(thread->context);
	return 0;
}

bool rift_thread_start(RiftThread *thread)
{
	thread->handle = CreateThread(NULL, RIFT_THREAD_STACK, enter, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
	return thread->handle != NULL;
}

void rift_thread_join(RiftThread *thread)
{
	WaitForSingleObject(thread->handle, INFINITE);
	CloseHandle(thread->handle);
}

void rift_thread_yield(void)
{
	SwitchToThread();
}
