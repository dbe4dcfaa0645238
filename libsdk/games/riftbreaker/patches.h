/* Patches to the game's files and to the mod's own: applying them, and writing them from two versions of a file. */
#ifndef RIFT_GAMES_RIFTBREAKER_PATCHES_H
#define RIFT_GAMES_RIFTBREAKER_PATCHES_H

#include "doc/diff.h"
#include "games/riftbreaker/made.h"

/* For editors alone: the lines of a patch are read by doc/patch.c. */
#define RIFT_PATCH_SCHEMA "schemas/riftbreaker_patches.ent"

/* A scene's number of entities, which patching keeps right by itself. */
#define RIFT_ENTITY_COUNT "entity_count"

/* Applies the `Patch` blocks of each document in order, and adds the files that they change. */
void rift_patch_game_files(RiftMaking *making, RiftDoc *const *docs, size_t count);

RiftDiff rift_diff_game_file(RiftArena *arena, const RiftDoc *before, const RiftDoc *after);
/* For two trees of the same shape: whether each node stands under the same `#ifdef` in both. */
bool rift_have_same_arms(const RiftDoc *a, const RiftDoc *b);
/* The `Patch` block for a file with this path. Empty if, when tried on `before`, it does not give `after`'s tree. */
RiftStr rift_patch_text(RiftArena *arena, RiftStr path, RiftDiff diff, const RiftDoc *before, const RiftDoc *after);

#endif
