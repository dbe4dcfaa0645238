/* An item's behaviour as states and the transitions between them. */
#ifndef RIFT_SERVERS_EDITOR_GRAPH_H
#define RIFT_SERVERS_EDITOR_GRAPH_H

#include "base/buffer.h"
#include "servers/editor/change.h"

/* NULL for an item that cannot have one. The part may be empty. */
const RiftPart *rift_behaviour_part(const RiftOutlined *item);
void rift_graph_write(RiftBuffer *out, const RiftOutlined *item, const RiftPart *behaviour);

bool rift_is_state(const RiftPart *part);
/* Transitions that lead to the state follow it. Gives the state. */
const RiftPart *rift_state_rename(RiftItemChange *change, const RiftPart *state, RiftStr name);
/* With the transitions that lead to it. */
void rift_state_remove(RiftItemChange *change, const RiftPart *state);

#endif
