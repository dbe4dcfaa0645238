/* The rules as the references list them: `riftmod explain`, the man page and a game's manual. */
#ifndef RIFT_BASE_RULE_LIST_H
#define RIFT_BASE_RULE_LIST_H

#include "base/diagnostic.h"

#define RIFT_LEVELS_TEXT \
	"An error is certainly wrong, a warning probably is, and a note is something that could not be checked.\n" \
	"The level given is the usual one."

/* All RIFT_DIAG_COUNT of them. */
const RiftRule *rift_rules_by_code(RiftArena *arena);

#endif
