/* Keeping what riftmod writes out of a project's repository. */
#ifndef RIFT_PROJECT_GITIGNORE_H
#define RIFT_PROJECT_GITIGNORE_H

#include "base/str.h"

#define RIFT_GITIGNORE ".gitignore"

/*
 * `content` with those lines of `wanted` that it has no word on, in its own encoding and with its own line ends. Empty
 * if there are none. `content` is as base/file.h gives it.
 */
RiftStr rift_gitignore_extended(RiftArena *arena, RiftStr content, RiftStr wanted);

#endif
