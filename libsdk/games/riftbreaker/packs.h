/* The installed game: its zips, and an index of them that is kept for each user and made anew when a pack changes. */
#ifndef RIFT_GAMES_RIFTBREAKER_PACKS_H
#define RIFT_GAMES_RIFTBREAKER_PACKS_H

#include "resolve/game_names.h"

#define RIFT_RIFTBREAKER "riftbreaker"
/* In the user's settings folder: `{"packs": "C:/Games/The Riftbreaker/packs"}`. */
#define RIFT_SETTINGS_FILE "settings.json"

typedef struct RiftPacks
{
	const char *folder;
	RiftGameNames names;
	/* The built-in schema, with all that the game's own files use. */
	const RiftSchema *schema;
	RiftVfs *files;
	RiftStr mapped_index;
} RiftPacks;

/* `option` if it is not NULL, else RIFTMOD_PACKS, else what the settings name. NULL if none does. */
const char *rift_packs_folder(const char *option, RiftTask *task);
/* In the task's arena. NULL after reporting. */
RiftPacks *rift_packs_open(const char *folder, RiftTask *task);
/* Takes NULL. */
void rift_packs_close(RiftPacks *packs);

/* The zips as one tree, opened when first asked for. NULL after reporting. */
RiftVfs *rift_packs_files(RiftPacks *packs, RiftTask *task);
/* The path of the file that defines a name of a kind such as `blueprint`. Empty if none does. */
RiftStr rift_packs_find(const RiftPacks *packs, const char *kind, RiftStr name);

#endif
