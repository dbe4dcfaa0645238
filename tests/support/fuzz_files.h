/* For fuzzers whose readers take their input from disk. */
#ifndef RIFT_TESTS_FUZZ_FILES_H
#define RIFT_TESTS_FUZZ_FILES_H

#include "base/output.h"

#include <stdlib.h>

static inline void write_input(const char *path, RiftStr content, RiftTask *task)
{
	if (!rift_file_write(path, content, task))
		abort();
}

/* The first byte picks one of `count` readers, and `a` is the first. */
static inline size_t take_choice(RiftStr *input, size_t count)
{
	size_t choice = input->size ? (uint8_t)(input->data[0] - 'a') % count : 0;
	*input = rift_str_slice(*input, 1, SIZE_MAX);
	return choice;
}

#endif
