/* Playing with the keyboard and the mouse. */
#ifndef CLIENT_KEYBOARD_H
#define CLIENT_KEYBOARD_H

#include "display.h"

/* Until the window is closed. */
bool play_by_keyboard(Game *game, Display *display, RiftError *error);

#endif
