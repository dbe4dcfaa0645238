#ifndef RIFT_WORKSHOP_CHANGELOG_H
#define RIFT_WORKSHOP_CHANGELOG_H

#include "base/str.h"

/* From the line that starts a version's entry to the next that starts another's. Empty if the version has none. */
RiftStr rift_changelog_entry(RiftStr log, RiftStr version);

#endif
