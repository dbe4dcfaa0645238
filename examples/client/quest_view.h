/* The mission on the screen: its creatures and markers in the world, and its objectives over the picture. */
#ifndef CLIENT_QUEST_VIEW_H
#define CLIENT_QUEST_VIEW_H

#include "frame.h"
#include "overlay.h"
#include "quest.h"

void quest_draw(const Quest *quest, const Mesh *cylinder, Frame *frame);
/* `aspect` is the window's width over its height. */
void quest_print(const Quest *quest, const RiftMods *mods, const Frame *frame, double aspect, const Overlay *overlay);

#endif
