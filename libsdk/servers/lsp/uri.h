/* Between `file:` URIs and paths. A path has `/` and none at its end: `/home/a`, `c:/mods/a` or `//server/share/a`. */
#ifndef RIFT_SERVERS_LSP_URI_H
#define RIFT_SERVERS_LSP_URI_H

#include "base/str.h"

/* Ends in a NUL. Empty for another scheme. */
RiftStr rift_uri_path(RiftArena *arena, RiftStr uri);
/* Whether it writes a drive as VS Code does, `c%3A`. */
bool rift_uri_escapes_drive(RiftStr uri);
RiftStr rift_uri_of_path(RiftArena *arena, RiftStr path, bool escapes_drive);

/* Whether `path` is `folder` or lies in it, and then the rest. Letter case counts only where a path is not Windows'. */
bool rift_path_below(RiftStr folder, RiftStr path, RiftStr *rest);
bool rift_is_same_path(RiftStr a, RiftStr b);
/* The folder that holds a path. False at the top of a drive or share. */
bool rift_path_climb(RiftStr *path);

#endif
