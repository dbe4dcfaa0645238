/* The game on the screen. */
#ifndef CLIENT_DISPLAY_H
#define CLIENT_DISPLAY_H

#include "game.h"
#include "overlay.h"
#include "renderer.h"
#include "window.h"

typedef struct Display
{
	Window window;
	Renderer renderer;
	Overlay overlay;
	Mesh cylinder;
	Frame frame;
	bool shows_hud;
	/* Of the last picture. */
	size_t draw_calls, faded_parts;
} Display;

Display display_open(int width, int height);
void display_close(Display *display);
/* Into the window's back buffer. */
void display_draw(Display *display, const Game *game);

#endif
