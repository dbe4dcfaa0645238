/* Unsaved edits are copied to a file in the project's `build`, so that they outlast the editor however it ends. */
#ifndef RIFT_SERVERS_EDITOR_RECOVERY_H
#define RIFT_SERVERS_EDITOR_RECOVERY_H

#include "servers/editor/drafts.h"

typedef struct RiftRecovery
{
	/* Of what this editor last wrote or read there. 0 for no file. */
	uint64_t hash;
} RiftRecovery;

/* Takes up the edits that an earlier editor left, as one step that can be undone. */
void rift_recovery_restore(RiftRecovery *recovery, RiftDrafts *drafts);
/*
 * Makes the file hold the edits that are unsaved now, and removes it if there are none. Gives the reason if they could
 * not be kept, and otherwise nothing.
 */
RiftStr rift_recovery_update(RiftRecovery *recovery, const RiftDrafts *drafts, RiftArena *arena);
/* For edits that the user gives up. */
void rift_recovery_drop(RiftRecovery *recovery, const RiftDrafts *drafts, RiftArena *arena);

#endif
