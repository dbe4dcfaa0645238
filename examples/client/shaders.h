/* The renderer's programs. Positions are relative to the camera, and colours are linear until they are written. */
#ifndef CLIENT_SHADERS_H
#define CLIENT_SHADERS_H

#include "gl.h"

/* The most copies of a mesh in one draw call. */
#define MAX_INSTANCES 32

GLuint shader_for_surfaces(void);
GLuint shader_for_shadows(void);
/* It covers the screen with three vertices and no buffer. */
GLuint shader_for_sky(void);
/* For flat shapes, placed in pixels. */
GLuint shader_for_overlay(void);

#endif
