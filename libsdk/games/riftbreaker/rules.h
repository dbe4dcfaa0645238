/* The checks of a Riftbreaker mod that its schema cannot express. */
#ifndef RIFT_GAMES_RIFTBREAKER_RULES_H
#define RIFT_GAMES_RIFTBREAKER_RULES_H

#include "check/check.h"

/* Whether a schema is The Riftbreaker's, or builds on it. */
bool rift_is_riftbreaker(const RiftSchema *schema);
/* For any number of checks under such a schema. */
RiftCheckHooks rift_riftbreaker_hooks(void);

#endif
