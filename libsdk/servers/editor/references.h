/* Keeping the project whole when a definition gets a new id, or a state a new name. */
#ifndef RIFT_SERVERS_EDITOR_REFERENCES_H
#define RIFT_SERVERS_EDITOR_REFERENCES_H

#include "servers/editor/study.h"

/*
 * These two change all that names it, as a part of the drafts' last step, which is the renaming itself. The study must
 * be from before that step. They check the project again, so its entries are gone afterwards.
 */
void rift_references_follow(RiftStudy *study, RiftDrafts *drafts, const RiftEntry *entry, RiftStr id, RiftTask *task);
void rift_state_references_follow(RiftStudy *study, RiftDrafts *drafts, RiftStr item, RiftStr old, RiftStr name,
                                  RiftTask *task);

/* An item that starts from this one and has a state of that name. NULL if there is none. */
const RiftEntry *rift_heir_with_state(const RiftStudy *study, const RiftEntry *entry, RiftStr name, RiftArena *arena);

#endif
