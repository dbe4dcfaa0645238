/* The standard input as bytes, for a program that has other things to do while none come. */
#ifndef RIFT_BASE_INPUT_H
#define RIFT_BASE_INPUT_H

#include "base/str.h"

#define RIFT_INPUT_PIECE (64 << 10)

typedef struct RiftInput RiftInput;

/* NULL if the system refuses. Nothing else may read the standard input afterwards. */
RiftInput *rift_input_open(void);
/*
 * What has come, which holds until the next call. It is empty once `seconds` have passed, and a negative number waits
 * for ever. False at the end of the input.
 */
bool rift_input_read(RiftInput *input, double seconds, RiftStr *bytes);
void rift_input_close(RiftInput *input);

#endif
