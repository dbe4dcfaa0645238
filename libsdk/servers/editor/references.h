/* Keeping the project whole when a definition gets a new id. */
#ifndef RIFT_SERVERS_EDITOR_REFERENCES_H
#define RIFT_SERVERS_EDITOR_REFERENCES_H

#include "servers/editor/study.h"

/* Changes every field that names the entry, as a part of the drafts' last step. */
void rift_references_follow(const RiftStudy *study, RiftDrafts *drafts, const RiftEntry *entry, RiftStr id,
                            RiftTask *task);

#endif
