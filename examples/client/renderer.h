/* Draws a frame with a sky, the sun and its shadows. What it holds ends with the OpenGL context. */
#ifndef CLIENT_RENDERER_H
#define CLIENT_RENDERER_H

#include "frame.h"

typedef struct Renderer
{
	GLuint surfaces, shadows, sky;
	GLuint no_vertices;
	GLuint shadow_target, shadow_image;
	/* Multisampled, and as large as the window. */
	GLuint target, buffers[2];
	int width, height;
} Renderer;

Renderer renderer_create(void);
/* Into the window's back buffer. Gives the number of draw calls that the camera needed. */
size_t renderer_draw(Renderer *renderer, const Frame *frame, int width, int height);

#endif
