#include "renderer.h"

#include "shaders.h"

#define SHADOW_TEXELS 4096
/* From the focus to the edge of the shadows, in metres. */
#define SHADOW_REACH 120.0
#define SHADOW_UNIT 1
#define SAMPLES 4

typedef struct Pass
{
	const Frame *frame;
	GLuint program;
	Mat4 projection;
	bool is_blended;
} Pass;

static void make_shadow_target(Renderer *renderer)
{
	glGenTextures(1, &renderer->shadow_image);
	glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
	glBindTexture(GL_TEXTURE_2D, renderer->shadow_image);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
	             NULL);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
	glActiveTexture(GL_TEXTURE0);
	glGenFramebuffers(1, &renderer->shadow_target);
	glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_image, 0);
	glDrawBuffer(GL_NONE);
	glReadBuffer(GL_NONE);
}

Renderer renderer_create(void)
{
	Renderer renderer = {.surfaces = shader_for_surfaces(), .shadows = shader_for_shadows(), .sky = shader_for_sky()};
	glGenVertexArrays(1, &renderer.no_vertices);
	glGenFramebuffers(1, &renderer.target);
	glGenRenderbuffers(2, renderer.buffers);
	make_shadow_target(&renderer);
	glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
	return renderer;
}

static void bind_target(Renderer *renderer, int width, int height)
{
	static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
	static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
	glBindFramebuffer(GL_FRAMEBUFFER, renderer->target);
	glViewport(0, 0, width, height);
	for (int i = 0; i < 2 && (width != renderer->width || height != renderer->height); i++)
	{
		glBindRenderbuffer(GL_RENDERBUFFER, renderer->buffers[i]);
		glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, formats[i], width, height);
		glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, renderer->buffers[i]);
	}
	renderer->width = width;
	renderer->height = height;
}

static void set_material(GLuint program, const Material *material)
{
	const RiftMapMaterial *source = &material->source;
	const RiftMapTextureUse *use = &source->textures[RIFT_MAP_BASE_COLOUR_TEXTURE];
	float cosine = cosf(use->rotation), sine = sinf(use->rotation);
	float uv_transform[] = {cosine * use->scale[0], -sine * use->scale[0], sine * use->scale[1],
	                        cosine * use->scale[1], use->offset[0],        use->offset[1]};
	bool is_evenly_emissive = source->textures[RIFT_MAP_EMISSIVE_TEXTURE].texture == RIFT_MAP_NONE;
	glUniformMatrix3x2fv(glGetUniformLocation(program, "uv_transform"), 1, GL_FALSE, uv_transform);
	glUniform4fv(glGetUniformLocation(program, "factor"), 1, source->base_colour);
	glUniform3fv(glGetUniformLocation(program, "emissive"), 1, is_evenly_emissive ? source->emissive : (float[3]){0});
	glUniform1f(glGetUniformLocation(program, "alpha_cutoff"),
	            source->alpha_mode == RIFT_MAP_MASKED ? source->alpha_cutoff : 0);
	glUniform1i(glGetUniformLocation(program, "is_unlit"), source->is_unlit);
	glUniform1i(glGetUniformLocation(program, "has_image"), material->image != 0);
	glBindTexture(GL_TEXTURE_2D, material->image);
	glBindSampler(0, material->sampler);
	(source->is_double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

static bool is_in_pass(const Pass *pass, const Draw *draw)
{
	return (draw->mesh->material->source.alpha_mode == RIFT_MAP_BLENDED) == pass->is_blended &&
	       mat4_sees(&pass->projection, vec3_sub(draw->centre, pass->frame->camera), draw->radius);
}

static bool differ_only_in_place(const Draw *a, const Draw *b)
{
	return a->mesh == b->mesh && a->first_index == b->first_index && a->index_count == b->index_count &&
	       a->is_faded == b->is_faded && vec3_length(vec3_sub(a->tint, b->tint)) == 0 &&
	       mat4_is_mirror(&a->matrix) == mat4_is_mirror(&b->matrix);
}

/* One draw call for the draws from `first` on that are copies of it. Gives the first that is not. */
static const Draw *draw_copies(const Pass *pass, const Draw *first)
{
	const Draw *draw = first, *end = pass->frame->draws + pass->frame->count;
	Mat4 to_camera = mat4_translation(vec3_scale(pass->frame->camera, -1));
	float models[MAX_INSTANCES][16];
	GLsizei count = 0;
	for (; draw < end && count < MAX_INSTANCES && differ_only_in_place(first, draw); draw++)
	{
		Mat4 model = mat4_multiply(to_camera, draw->matrix);
		if (is_in_pass(pass, draw))
			mat4_store(&model, models[count++]);
	}
	glUniformMatrix4fv(glGetUniformLocation(pass->program, "models"), count, GL_FALSE, models[0]);
	glUniform1i(glGetUniformLocation(pass->program, "is_faded"), first->is_faded);
	gl_set_vec3(pass->program, "tint", first->tint);
	glFrontFace(mat4_is_mirror(&first->matrix) ? GL_CW : GL_CCW);
	glBindVertexArray(first->mesh->vertex_array);
	glVertexAttrib3f(INPUT_NORMAL, 0, 0, 0);
	glVertexAttrib4f(INPUT_COLOUR, 1, 1, 1, 1);
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
	const void *offset = (const void *)(first->first_index * sizeof(uint16_t));
	glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)first->index_count, GL_UNSIGNED_SHORT, offset, count);
	return draw;
}

static size_t run_pass(const Pass *pass)
{
	glUseProgram(pass->program);
	gl_set_mat4(pass->program, "projection", &pass->projection);
	const Material *material = NULL;
	size_t calls = 0;
	for (const Draw *draw = pass->frame->draws; draw < pass->frame->draws + pass->frame->count;)
	{
		if (!is_in_pass(pass, draw))
		{
			draw++;
			continue;
		}
		if (draw->mesh->material != material)
			set_material(pass->program, material = draw->mesh->material);
		draw = draw_copies(pass, draw);
		calls++;
	}
	return calls;
}

/* It moves by whole texels, so that the shadows' edges keep still while the camera moves. */
static Mat4 shadow_projection(const Frame *frame)
{
	Mat4 flatten = {{[0] = 1 / SHADOW_REACH, [5] = 1 / SHADOW_REACH, [10] = -0.25 / SHADOW_REACH, [15] = 1}};
	Mat4 view = mat4_multiply(flatten, mat4_view(vec3_scale(frame->to_sun, -1)));
	Mat4 at_focus = mat4_multiply(view, mat4_translation(frame->focus));
	Mat4 projection = mat4_multiply(view, mat4_translation(frame->camera));
	for (int i = 12; i < 15; i++)
		projection.m[i] -= round(at_focus.m[i] * SHADOW_TEXELS / 2) * 2 / SHADOW_TEXELS;
	return projection;
}

static void draw_shadows(const Renderer *renderer, const Frame *frame)
{
	glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
	glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
	glClear(GL_DEPTH_BUFFER_BIT);
	glEnable(GL_DEPTH_TEST);
	run_pass(&(Pass){frame, renderer->shadows, shadow_projection(frame), false});
}

static void draw_sky(const Renderer *renderer, const Frame *frame, const Mat4 *projection)
{
	glDisable(GL_DEPTH_TEST);
	glDisable(GL_CULL_FACE);
	glUseProgram(renderer->sky);
	gl_set_mat4(renderer->sky, "projection", projection);
	gl_set_vec3(renderer->sky, "to_sun", frame->to_sun);
	glBindVertexArray(renderer->no_vertices);
	glDrawArrays(GL_TRIANGLES, 0, 3);
}

static size_t draw_surfaces(const Renderer *renderer, const Frame *frame, const Mat4 *projection)
{
	GLuint program = renderer->surfaces;
	Mat4 shadows = shadow_projection(frame);
	glUseProgram(program);
	glUniform1i(glGetUniformLocation(program, "shadows"), SHADOW_UNIT);
	gl_set_mat4(program, "shadow_projection", &shadows);
	gl_set_vec3(program, "to_sun", frame->to_sun);
	gl_set_vec3(program, "forward", frame->forward);
	glUniform1f(glGetUniformLocation(program, "indoors"), (float)frame->indoors);
	glClear(GL_DEPTH_BUFFER_BIT);
	glEnable(GL_DEPTH_TEST);
	size_t calls = run_pass(&(Pass){frame, program, *projection, false});
	glEnable(GL_BLEND);
	glDepthMask(GL_FALSE);
	calls += run_pass(&(Pass){frame, program, *projection, true});
	glDepthMask(GL_TRUE);
	glDisable(GL_BLEND);
	return calls;
}

size_t renderer_draw(Renderer *renderer, const Frame *frame, int width, int height)
{
	Mat4 lens = mat4_perspective(FIELD_OF_VIEW, (double)width / height, 0.3, 6000);
	Mat4 projection = mat4_multiply(lens, mat4_view(frame->forward));
	draw_shadows(renderer, frame);
	bind_target(renderer, width, height);
	draw_sky(renderer, frame, &projection);
	size_t calls = draw_surfaces(renderer, frame, &projection);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
	glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	return calls;
}
