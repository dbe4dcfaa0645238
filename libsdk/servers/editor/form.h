/* A definition's form, which page/types.js describes. */
#ifndef RIFT_SERVERS_EDITOR_FORM_H
#define RIFT_SERVERS_EDITOR_FORM_H

#include "base/buffer.h"
#include "servers/editor/outline.h"

/* Writes the member `form`. */
void rift_form_write(RiftBuffer *out, const RiftOutlined *item);
/* Writes the member `choices`: values for a field of a block that hold what has been typed. */
void rift_choices_write(RiftBuffer *out, const RiftOutlined *item, const RiftPart *block, RiftStr key, RiftStr typed);

#endif
