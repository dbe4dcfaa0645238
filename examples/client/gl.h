/* OpenGL 3.3, through libepoxy, which finds its functions on every system. */
#ifndef CLIENT_GL_H
#define CLIENT_GL_H

#include "linear.h"

#include <epoxy/gl.h>

GLuint gl_program(const char *vertex_source, const char *fragment_source);
void gl_set_vec3(GLuint program, const char *name, Vec3 value);
void gl_set_mat4(GLuint program, const char *name, const Mat4 *value);

#endif
