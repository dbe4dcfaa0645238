/* What a project keeps in spreadsheets: translations, and numbers for its items. */
#ifndef RIFT_ITEMS_TABLES_H
#define RIFT_ITEMS_TABLES_H

#include "doc/csv.h"
#include "items/items.h"

/* Reports a file with no header, as a failed export leaves. */
RiftCsv *rift_sheet_read(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task);

/* A balance table as the document that says the same: a Patch for each row, or an Item for one that has `extends`. */
RiftDoc *rift_balance_read(RiftArena *arena, RiftCsv *csv, const RiftBlock *item, RiftTask *task);

/* Fills `items->languages` from tables in the task's arena, and warns of rows that just miss an item's text. */
void rift_texts_read(RiftCsv *const *tables, size_t count, RiftItems *items, RiftTask *task);

/* A heading that is empty or starts with `#` is over the author's own notes. */
static inline bool rift_is_note_heading(RiftStr heading)
{
	return heading.size == 0 || heading.data[0] == '#';
}

#endif
