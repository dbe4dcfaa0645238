#include "gl.h"

#include "support.h"

static void attach(GLuint program, GLenum stage, const char *source)
{
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 2, (const char *[]){"#version 330 core\n", source}, NULL);
	glCompileShader(shader);
	GLint is_compiled;
	char log[1024] = "";
	glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
	glGetShaderInfoLog(shader, sizeof log, NULL, log);
	if (!is_compiled)
		give_up("a shader does not compile", log);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

GLuint gl_program(const char *vertex_source, const char *fragment_source)
{
	GLuint program = glCreateProgram();
	attach(program, GL_VERTEX_SHADER, vertex_source);
	attach(program, GL_FRAGMENT_SHADER, fragment_source);
	glLinkProgram(program);
	GLint is_linked;
	char log[1024] = "";
	glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
	glGetProgramInfoLog(program, sizeof log, NULL, log);
	if (!is_linked)
		give_up("a shader does not link", log);
	return program;
}

void gl_set_vec3(GLuint program, const char *name, Vec3 value)
{
	glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void gl_set_mat4(GLuint program, const char *name, const Mat4 *value)
{
	float floats[16];
	mat4_store(value, floats);
	glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, floats);
}
