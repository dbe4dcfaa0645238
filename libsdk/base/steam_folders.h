/* Where this system's Steam clients keep themselves. */
#ifndef RIFT_BASE_STEAM_FOLDERS_H
#define RIFT_BASE_STEAM_FOLDERS_H

#include "base/str.h"

/* The likeliest first. Each ends in a NUL, and may not exist or be another's second name. */
RiftStrList rift_system_steam_folders(RiftArena *arena);

/* Those of a Linux user, which a program under Wine can reach too. Takes a NULL `home`. */
void rift_add_linux_steam_folders(RiftArena *arena, RiftStrList *folders, const char *home);

#endif
