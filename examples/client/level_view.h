/* A level as the draws of one frame. */
#ifndef CLIENT_LEVEL_VIEW_H
#define CLIENT_LEVEL_VIEW_H

#include "level.h"

/* Fades what hides `player` from the frame's camera, and gives the number of such parts. Tints show the layers. */
size_t level_draw(const Level *level, Vec3 player, bool is_tinted, Frame *frame);

#endif
