/* From a project's items to the game's own files. */
#ifndef RIFT_GAMES_RIFTBREAKER_WEAPONS_H
#define RIFT_GAMES_RIFTBREAKER_WEAPONS_H

#include "games/riftbreaker/made.h"
#include "items/catalogue.h"
#include "items/items.h"

#define RIFT_WEAPON_SCHEMA "schemas/riftbreaker_items.ent"

/* For items that were compiled under that schema with no error. Gives how many weapons there are. */
size_t rift_make_weapons(RiftMaking *making, const RiftItems *items, const RiftCatalogue *catalogue);

#endif
