/* The window and its OpenGL context. */
#ifndef CLIENT_WINDOW_H
#define CLIENT_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

typedef struct Window
{
	SDL_Window *handle;
	SDL_GLContext context;
} Window;

Window window_open(int width, int height);
void window_close(Window *window);
/* Saves the back buffer: as a JPEG if the name ends in `.jpg`, and otherwise as a PNG. */
bool window_save_picture(const Window *window, const char *path);

#endif
