/* A weapon for The Riftbreaker is checked under a schema of its own, to which the game's names are only texts. */
#ifndef RIFT_SERVERS_LSP_WEAPONS_H
#define RIFT_SERVERS_LSP_WEAPONS_H

#include "items/catalogue.h"
#include "servers/lsp/spot.h"

/* The kind of the game's name that a key of the tree holds. NULL for any other key, and in a file of no weapons. */
const RiftNameKind *rift_lsp_weapon_kind(const RiftCheck *check, const RiftLspTree *tree, RiftStr key);
/* The project's weapons. NULL if the tree is not of a file of them. */
const RiftCatalogue *rift_lsp_weapons(const RiftSnapshot *snapshot, const RiftLspTree *tree);
/* The one that a value in the tree names. NULL if there is none. */
const RiftEntry *rift_lsp_weapon(const RiftSnapshot *snapshot, const RiftLspTree *tree, RiftStr id);

#endif
