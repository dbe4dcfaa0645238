/* The checks of modular items that need more than one definition. */
#ifndef RIFT_ITEMS_RULES_SLOTS_H
#define RIFT_ITEMS_RULES_SLOTS_H

#include "items/catalogue.h"

/* That items can be spawned with the attachments they start with and, with `knows_all`, that modifiers name a Stat. */
void rift_check_slots(const RiftCatalogue *catalogue, bool knows_all, RiftTask *task);

#endif
