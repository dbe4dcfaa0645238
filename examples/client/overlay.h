/* Text over the picture. What it holds ends with the OpenGL context. */
#ifndef CLIENT_OVERLAY_H
#define CLIENT_OVERLAY_H

#include "gl.h"

typedef struct Overlay
{
	GLuint program, vertex_array, buffer;
} Overlay;

typedef enum Alignment
{
	ALIGN_LEFT,
	ALIGN_CENTRE,
	ALIGN_RIGHT
} Alignment;

Overlay overlay_create(void);
/* `x` and `y` go from 0 at the top left to 1. The font has only ASCII. */
void overlay_print_at(const Overlay *overlay, double x, double y, Alignment alignment, Vec3 colour, const char *text);
/* White, from the left. */
void overlay_print(const Overlay *overlay, double x, double y, const char *text);

#endif
