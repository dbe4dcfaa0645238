/* What a season's schema cannot say. */
#ifndef RIFT_ITEMS_RULES_SEASONS_H
#define RIFT_ITEMS_RULES_SEASONS_H

#include "items/catalogue.h"

void rift_check_seasons(const RiftCatalogue *catalogue, RiftTask *task);

#endif
