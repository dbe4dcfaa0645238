/* What the running program has been given: arguments, environment, terminal and per-user folders. */
#ifndef RIFT_BASE_PROCESS_H
#define RIFT_BASE_PROCESS_H

#include "base/str.h"

#include <stdio.h>

/* Readies the standard streams for UTF-8 and colour, and returns main's arguments in UTF-8. */
const char **rift_process_start(RiftArena *arena, int *argc, char **argv);
/* NULL when unset or empty. */
const char *rift_environment(RiftArena *arena, const char *name);
/* For a library that opens a file itself. On Windows this lifts the limit of 260 characters. */
const char *rift_path_for_library(RiftArena *arena, const char *path);
bool rift_is_terminal(FILE *stream);
/* True when the console window closes with the program, as after a drop or a double click in Explorer. */
bool rift_owns_console(void);

/* While they are held, which must be brief, Ctrl+C and a closed terminal wait. No other thread may be running. */
void rift_hold_interrupts(bool are_held);

typedef enum RiftUserFolder
{
	RIFT_SETTINGS_FOLDER,
	RIFT_CACHE_FOLDER
} RiftUserFolder;

/* Where the system keeps such files for every program. NULL for a user with no home. */
const char *rift_system_folder(RiftArena *arena, RiftUserFolder folder);
/* riftmod's own, unless RIFTMOD_SETTINGS_DIR or RIFTMOD_CACHE_DIR names another. It may not exist yet, or be NULL. */
const char *rift_user_folder(RiftArena *arena, RiftUserFolder folder);

#endif
