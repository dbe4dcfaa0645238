/* What the form can do to a definition. Inherited parts are overridden, or taken over, as inheritance requires. */
#ifndef RIFT_SERVERS_EDITOR_CHANGE_H
#define RIFT_SERVERS_EDITOR_CHANGE_H

#include "doc/splice.h"
#include "servers/editor/outline.h"

/* Start with `{.item = an item that has a document}`. The result is that document's text, unless there is a refusal. */
typedef struct RiftItemChange
{
	RiftOutlined item;
	/* A sentence for the user. Once it is set, nothing more is done. */
	RiftStr refusal;
} RiftItemChange;

void rift_change_refuse(RiftItemChange *change, const char *format, ...) RIFT_PRINTF(2, 3);

/* Every part may be out of date, since each function looks for it anew. An empty value leaves a single field out. */
void rift_part_set(RiftItemChange *change, const RiftPart *part, RiftStr value);
/* Gives the new part, or NULL. A block gets a name of its own if it needs one and `children` has none. */
const RiftPart *rift_part_add(RiftItemChange *change, const RiftPart *block, RiftStr key, RiftStr value,
                              RiftNewNode *children);
/* Also if it is inherited. */
void rift_part_remove(RiftItemChange *change, const RiftPart *part);
/* Drops what the item itself says of it. */
void rift_part_reset(RiftItemChange *change, const RiftPart *part);
/* The same for all of a list, and for what the item has removed from it. */
void rift_list_reset(RiftItemChange *change, const RiftPart *block, RiftStr key);
/* It changes places with another entry of its list. Gives it in its new place. */
const RiftPart *rift_part_move(RiftItemChange *change, const RiftPart *part, size_t index);
/* Makes every entry of the part's list the item's own, with the same one first. Gives the part. */
const RiftPart *rift_list_take_over(RiftItemChange *change, const RiftPart *part);

/* Whether an entry of the item's `remove` picks a field, or something in its list. */
bool rift_removal_concerns(const RiftOutlined *item, const RiftPart *removal, const RiftPart *block, RiftStr key);
RiftNewNode *rift_new_node(RiftArena *arena, const RiftField *field, RiftStr key, RiftStr value);

#endif
