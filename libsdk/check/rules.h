/* The rules across files that every game has. */
#ifndef RIFT_CHECK_RULES_H
#define RIFT_CHECK_RULES_H

#include "check/check.h"

void rift_check_duplicates(RiftCheck *check);
/* Cycles, and required fields. */
void rift_check_inheritance(RiftCheck *check);

/* The second runs for each file, on any thread. */
void rift_references_start(RiftCheck *check);
void rift_references_check(RiftFileCheck *turn);
void rift_references_finish(RiftCheck *check);

#endif
