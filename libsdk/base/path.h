/* Paths as text. Both `/` and `\` separate, since mods are made on Windows and checked anywhere. */
#ifndef RIFT_BASE_PATH_H
#define RIFT_BASE_PATH_H

#include "base/str.h"

static inline bool rift_is_separator(char c)
{
	return c == '/' || c == '\\';
}

/* Of `a/b.tar.gz`: `a`, `b.tar.gz`, `b.tar` and `.gz`. The folder of a bare name is empty. */
RiftStr rift_path_folder(RiftStr path);
RiftStr rift_path_name(RiftStr path);
RiftStr rift_path_stem(RiftStr path);
RiftStr rift_path_extension(RiftStr path);
/* `extension` has its dot. Letter case is ignored. */
bool rift_path_has_extension(RiftStr path, const char *extension);
/* The same for a list with spaces between, such as ".ogg .wav". */
bool rift_path_has_extension_among(RiftStr path, const char *extensions);
/* Starts with a separator or a drive letter. */
bool rift_path_is_absolute(RiftStr path);
/* Windows keeps some names for devices, such as `nul` and `com1`, with any extension. */
bool rift_is_device_name(RiftStr name);

/* Whether a normalized path is `part` or lies below it, whatever its letter case. Every path lies within "". */
bool rift_path_within(RiftStr part, RiftStr path);

/* Ends in a NUL. An empty `folder` gives `name` alone. */
RiftStr rift_path_join(RiftArena *arena, RiftStr folder, RiftStr name);
/* With `/`, without `.`, `..` or empty parts, and ending in a NUL. False if it is absolute or climbs out of its top. */
bool rift_path_normalize(RiftArena *arena, RiftStr relative, RiftStr *normal);

#endif
