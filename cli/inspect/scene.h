#ifndef RIFT_CLI_INSPECT_SCENE_H
#define RIFT_CLI_INSPECT_SCENE_H

#include "../command.h"

/* By its extension. */
bool names_scene(const char *path);
/* A baked scene's grid, layers and merged nodes. */
void inspect_scene(Invocation *call, const char *path);

#endif
