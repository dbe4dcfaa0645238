/* Playing from a script, a command to a line. docs/client.md lists the commands. */
#ifndef CLIENT_SCRIPT_H
#define CLIENT_SCRIPT_H

#include "display.h"

#include <stdio.h>

/* Time passes only when a command says so. Each line's output is flushed, so a program can drive it through a pipe. */
bool play_by_script(Game *game, Display *display, FILE *script, RiftError *error);

#endif
