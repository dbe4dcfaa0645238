#include "overlay.h"

#include "shaders.h"
#include "support.h"

#include <stb_easy_font.h>

#define MAX_LETTERS 512
#define MAX_STROKES 4096
/* The font is scaled by a whole number, as far as this many of its dots still fit the window's height. */
#define DOTS_HIGH 360

/* As the font writes it. Four make a stroke. */
typedef struct FontVertex
{
	float position[3];
	unsigned char colour[4];
} FontVertex;

Overlay overlay_create(void)
{
	Overlay overlay = {.program = shader_for_overlay()};
	glGenVertexArrays(1, &overlay.vertex_array);
	glGenBuffers(1, &overlay.buffer);
	glBindVertexArray(overlay.vertex_array);
	glBindBuffer(GL_ARRAY_BUFFER, overlay.buffer);
	glEnableVertexAttribArray(0);
	glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(FontVertex), NULL);
	stb_easy_font_spacing(0);
	return overlay;
}

static int upload_strokes(const Overlay *overlay, const char *text, int *width)
{
	char letters[MAX_LETTERS] = "";
	for (size_t i = 0; i < MAX_LETTERS - 1 && text[i]; i++)
		letters[i] = (char)(text[i] == '\n' || (text[i] >= ' ' && text[i] <= '~') ? text[i] : '?');
	*width = stb_easy_font_width(letters);
	FontVertex strokes[MAX_STROKES][4];
	int count = stb_easy_font_print(0, 0, letters, NULL, strokes, sizeof strokes);
	glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
	glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof strokes[0], strokes, GL_STREAM_DRAW);
	return count;
}

static void draw_strokes(const Overlay *overlay, int count, float x, float y, Vec3 colour)
{
	GLint firsts[MAX_STROKES], sizes[MAX_STROKES];
	for (int i = 0; i < count; i++)
	{
		firsts[i] = 4 * i;
		sizes[i] = 4;
	}
	glUniform2f(glGetUniformLocation(overlay->program, "offset"), x, y);
	gl_set_vec3(overlay->program, "colour", colour);
	glMultiDrawArrays(GL_TRIANGLE_FAN, firsts, sizes, count);
}

void overlay_print_at(const Overlay *overlay, double x, double y, Alignment alignment, Vec3 colour, const char *text)
{
	float viewport[4];
	glGetFloatv(GL_VIEWPORT, viewport);
	float scale = fmaxf(floorf(viewport[3] / DOTS_HIGH), 1), width = viewport[2] / scale, height = viewport[3] / scale;
	glDisable(GL_DEPTH_TEST);
	glDisable(GL_CULL_FACE);
	glUseProgram(overlay->program);
	glUniform2f(glGetUniformLocation(overlay->program, "screen"), width, height);
	glBindVertexArray(overlay->vertex_array);
	int text_width, count = upload_strokes(overlay, text, &text_width);
	float left = roundf((float)x * width - (float)text_width * (float)alignment / 2), top = roundf((float)y * height);
	static const float outline[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
	for (size_t i = 0; i < COUNT(outline); i++)
		draw_strokes(overlay, count, left + outline[i][0], top + outline[i][1], (Vec3){0.08, 0.08, 0.1});
	draw_strokes(overlay, count, left, top, colour);
}

void overlay_print(const Overlay *overlay, double x, double y, const char *text)
{
	overlay_print_at(overlay, x, y, ALIGN_LEFT, (Vec3){1, 1, 1}, text);
}
