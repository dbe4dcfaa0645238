/* Which of the files in a mod's folder are the game's, and which only its author's. */
#ifndef RIFT_GAMES_RIFTBREAKER_CONTENT_H
#define RIFT_GAMES_RIFTBREAKER_CONTENT_H

#include "base/str.h"

/* Whether The Riftbreaker has a folder of this name at the top of its data. */
bool rift_is_content_folder(RiftStr name);
/* By its path from the top of the mod. False for notes, backups, art sources and hidden files. */
bool rift_game_loads(RiftStr path);

#endif
