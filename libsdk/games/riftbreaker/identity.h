/* What a mod is known by: its GUID, and the manifest and preview that are named after it. */
#ifndef RIFT_GAMES_RIFTBREAKER_IDENTITY_H
#define RIFT_GAMES_RIFTBREAKER_IDENTITY_H

#include "games/riftbreaker/made.h"
#include "project/project.h"

/* That of the manifest at the top of a folder, with its braces. Empty if there is none. */
RiftStr rift_folder_guid(RiftArena *arena, const char *folder);
/* For a new project in this folder. No two are alike. */
RiftStr rift_fresh_guid(RiftArena *arena, const char *folder);
/* Makes the manifest and the preview, unless the project has its own. `icon` may be NULL. */
void rift_make_manifest(RiftMaking *making, const RiftProject *project, const RiftVfsFile *icon);

#endif
