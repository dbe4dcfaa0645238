/* The parts of rules.h. Those that take a turn run on any thread. */
#ifndef RIFT_GAMES_RIFTBREAKER_CHECKS_H
#define RIFT_GAMES_RIFTBREAKER_CHECKS_H

#include "check/check.h"

const RiftNameKind *rift_kind_named(const RiftCheck *check, const char *name);
/* The same for texts that are the same, and never 0. */
uint32_t rift_content_hash(RiftStr text);

void rift_check_ogre_script(RiftFileCheck *turn);
void rift_check_localization(RiftFileCheck *turn);
/* In braces, and with only these digits. */
bool rift_is_guid(RiftStr name, const char *digits);
void rift_check_manifest(RiftFileCheck *turn);
/* For any PNG: it may be the one that a manifest uses. */
void rift_check_preview(RiftFileCheck *turn);
void rift_check_logic_links(RiftFileCheck *turn);

void rift_note_biome_lists(RiftFileCheck *turn);
void rift_check_biome_lists(RiftCheck *check);
void rift_check_overrides(RiftCheck *check);

#endif
