/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for poll. */
#define _POSIX_C_SOURCE 200809L
#include "base/input.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

struct RiftInput
{
	char bytes[RIFT_INPUT_PIECE];
};

RiftInput *rift_input_open(void)
{
	return malloc(sizeof(RiftInput));
}

bool rift_input_read(RiftInput *input, double seconds, RiftStr *bytes)
{
	*bytes = (RiftStr){input->bytes, 0};
	struct pollfd wanted = {.fd = STDIN_FILENO, .events = POLLIN};
	int ready = poll(&wanted, 1, seconds < 0 ? -1 : (int)(seconds * 1000 + 0.999));
	if (ready <= 0)
		return ready == 0 || errno == EINTR;
	ssize_t size = read(STDIN_FILENO, input->bytes, sizeof input->bytes);
	bytes->size = size > 0 ? (size_t)size : 0;
	return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

void rift_input_close(RiftInput *input)
{
	free(input);
}
