#ifndef RIFT_WORKSHOP_PRIVACY_H
#define RIFT_WORKSHOP_PRIVACY_H

#include "base/str.h"

/* Paths in someone's home folder, such as `C:\Users\ada\gun.png`, or below `top`. One may be listed twice. */
RiftStrList rift_find_private_paths(RiftArena *arena, RiftStr bytes, RiftStr top);
/* All of such a path but its root and the name of a file. */
RiftStr rift_telling_part(RiftStr path);

#endif
