/* The installed game: its zips, and an index of them that is kept for each user and made anew when a pack changes. */
#ifndef RIFT_GAMES_RIFTBREAKER_PACKS_H
#define RIFT_GAMES_RIFTBREAKER_PACKS_H

#include "games/riftbreaker/steam_library.h"
#include "resolve/game_names.h"

/* In the user's settings folder: `{"packs": "C:/Games/The Riftbreaker/packs"}`. */
#define RIFT_SETTINGS_FILE "settings.json"
/* In place of a folder: do without the game, even where it is installed. */
#define RIFT_NO_PACKS "none"

typedef struct RiftPacks
{
	const char *folder;
	RiftGameNames names;
	/* The built-in schema, with all that the game's own files use. */
	const RiftSchema *schema;
	RiftVfs *files;
	RiftStr mapped_index;
} RiftPacks;

/* In the order in which they are asked. */
typedef enum RiftPacksSource
{
	RIFT_PACKS_BY_OPTION,
	RIFT_PACKS_BY_ENVIRONMENT,
	RIFT_PACKS_BY_SETTINGS,
	RIFT_PACKS_BY_STEAM
} RiftPacksSource;

typedef struct RiftPacksChoice
{
	/* NULL when there are to be no packs, or none were found. */
	const char *folder;
	/* The one that answered, or the last. */
	RiftPacksSource source;
	/* These two are set if the choice came to them. The file need not exist. */
	const char *settings_file;
	RiftSteamSearch steam;
} RiftPacksChoice;

/* `option` may be NULL. */
RiftPacksChoice rift_choose_packs(const char *option, RiftTask *task);
/* The folder of that choice. */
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
