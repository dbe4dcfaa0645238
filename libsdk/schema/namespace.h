/* Ids such as `arsenal:rifle`, which start with the id of the mod that they belong to. */
#ifndef RIFT_SCHEMA_NAMESPACE_H
#define RIFT_SCHEMA_NAMESPACE_H

#include "base/str.h"

/* What stands before the colon. Empty if there is none. */
RiftStr rift_id_owner(RiftStr id);
/* An id in full, as the mod `owner` means it. The empty id stays empty. */
RiftStr rift_id_qualify(RiftArena *arena, RiftStr owner, RiftStr id);

#endif
