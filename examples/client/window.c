#include "gl.h"

#include "support.h"
#include "window.h"

#include <stb_image_write.h>

#define JPEG_QUALITY 88

Window window_open(int width, int height)
{
	if (SDL_Init(SDL_INIT_VIDEO) != 0)
		give_up("cannot start SDL", SDL_GetError());
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
	Window window = {.handle = SDL_CreateWindow("riftmod", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
	                                            height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE)};
	window.context = window.handle ? SDL_GL_CreateContext(window.handle) : NULL;
	if (!window.context)
		give_up("cannot open a window with OpenGL 3.3", SDL_GetError());
	SDL_GL_SetSwapInterval(1);
	return window;
}

void window_close(Window *window)
{
	SDL_GL_DeleteContext(window->context);
	SDL_DestroyWindow(window->handle);
	SDL_Quit();
}

bool window_save_picture(const Window *window, const char *path)
{
	int width, height;
	SDL_GL_GetDrawableSize(window->handle, &width, &height);
	unsigned char *pixels = allocate((size_t)width * (size_t)height, 3);
	glPixelStorei(GL_PACK_ALIGNMENT, 1);
	glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
	stbi_flip_vertically_on_write(1);
	const char *extension = strrchr(path, '.');
	int is_saved = extension && strcmp(extension, ".jpg") == 0
	                   ? stbi_write_jpg(path, width, height, 3, pixels, JPEG_QUALITY)
	                   : stbi_write_png(path, width, height, 3, pixels, 0);
	free(pixels);
	return is_saved;
}
