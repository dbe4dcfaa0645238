#ifndef RIFT_ITEMS_SOUND_H
#define RIFT_ITEMS_SOUND_H

#include "base/task.h"

/* Reports a file that is not a whole WAV or Ogg Vorbis recording. It walks the container, and decodes nothing. */
void rift_sound_check(RiftStr path, RiftStr content, RiftTask *task);

#endif
