#ifndef RIFT_WORKSHOP_PRIVACY_H
#define RIFT_WORKSHOP_PRIVACY_H

#include "base/str.h"

/* A path in someone's home folder, such as `C:\Users\ada\gun.png`, or below `top`. Empty if the bytes hold none. */
RiftStr rift_find_private_path(RiftStr bytes, RiftStr top);

#endif
