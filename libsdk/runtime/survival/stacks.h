#ifndef RIFT_RUNTIME_SURVIVAL_STACKS_H
#define RIFT_RUNTIME_SURVIVAL_STACKS_H

#include "riftmod/runtime.h"

/* The most that a definition can ask for at once, whatever a bundle says. */
#define RIFT_MOST_IN_A_PORTION 1000000

/* NULL if there is none. */
RiftStack *rift_stacks_find(const RiftStacks *stacks, const char *item);
/* False if it needs a new stack and there is no room. A count stops at the most that it can hold. */
bool rift_stacks_add(RiftStacks *stacks, RiftStack added);
/* An integer field from 0 to RIFT_MOST_IN_A_PORTION. */
int64_t rift_data_amount(RiftData block, const char *name, int64_t otherwise);

#endif
