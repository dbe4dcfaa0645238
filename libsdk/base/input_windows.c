/* Windows cannot wait on a pipe for a time, so a thread does the reading. ReadFile changes no line ends. */
#include "base/input.h"

#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

struct RiftInput
{
	HANDLE is_wanted, has_come;
	bool is_reading;
	/* Zero at the end of the input. */
	DWORD size;
	char bytes[RIFT_INPUT_PIECE];
};

static DWORD WINAPI read_when_wanted(void *context)
{
	RiftInput *input = context;
	while (WaitForSingleObject(input->is_wanted, INFINITE) == WAIT_OBJECT_0)
	{
		if (!ReadFile(GetStdHandle(STD_INPUT_HANDLE), input->bytes, sizeof input->bytes, &input->size, NULL))
			input->size = 0;
		SetEvent(input->has_come);
	}
	return 0;
}

RiftInput *rift_input_open(void)
{
	RiftInput *input = calloc(1, sizeof *input);
	if (!input)
		return NULL;
	input->is_wanted = CreateEventW(NULL, FALSE, FALSE, NULL);
	input->has_come = CreateEventW(NULL, FALSE, FALSE, NULL);
	HANDLE thread =
	    input->is_wanted && input->has_come ? CreateThread(NULL, 0, read_when_wanted, input, 0, NULL) : NULL;
	if (thread)
		CloseHandle(thread);
	else
		free(input);
	return thread ? input : NULL;
}

bool rift_input_read(RiftInput *input, double seconds, RiftStr *bytes)
{
	*bytes = (RiftStr){input->bytes, 0};
	if (!input->is_reading)
		SetEvent(input->is_wanted);
	input->is_reading =
	    WaitForSingleObject(input->has_come, seconds < 0 ? INFINITE : (DWORD)(seconds * 1000 + 0.999)) == WAIT_TIMEOUT;
	bytes->size = input->is_reading ? 0 : input->size;
	return input->is_reading || input->size > 0;
}

/* A read under way cannot be called off for certain, so the thread and its buffer stay until the program ends. */
void rift_input_close(RiftInput *input)
{
	(void)input;
}
