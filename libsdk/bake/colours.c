#include "bake/colours.h"

#include "base/image.h"

#include <stb_image.h>

#define SWATCH_SIDE 512
#define CLAMP_TO_EDGE 33071
#define MIRRORED_REPEAT 33648
/* A file may unpack to this many pixels for each byte that the caller allows, and never to more than the most. */
#define PIXELS_PER_BYTE 32
#define MOST_PIXELS ((size_t)8192 * 8192)

struct RiftSwatch
{
	RiftStr file;
	size_t width, height;
	uint8_t (*texels)[4];
};

static void decode_swatch(void *context, size_t index, size_t worker)
{
	(void)worker;
	RiftSwatch *swatch = (RiftSwatch *)context + index;
	if (!swatch->texels)
		return;
	int width, height;
	stbi_uc *pixels =
	    stbi_load_from_memory((const stbi_uc *)swatch->file.data, (int)swatch->file.size, &width, &height, NULL, 4);
	for (size_t y = 0; pixels && y < swatch->height; y++)
	{
		const stbi_uc *row = pixels + 4 * (size_t)width * ((2 * y + 1) * (size_t)height / (2 * swatch->height));
		for (size_t x = 0; x < swatch->width; x++)
			memcpy(swatch->texels[y * swatch->width + x], row + 4 * ((2 * x + 1) * (size_t)width / (2 * swatch->width)),
			       4);
	}
	if (!pixels)
		swatch->texels = NULL;
	stbi_image_free(pixels);
}

static void plan_swatch(RiftSwatch *swatch, RiftStr file, size_t largest_file, RiftArena *arena)
{
	int width, height;
	if (swatch->texels || file.size > largest_file || !rift_image_size(file, &width, &height) ||
	    (size_t)width * (size_t)height / PIXELS_PER_BYTE > RIFT_MIN(largest_file, MOST_PIXELS / PIXELS_PER_BYTE))
		return;
	*swatch = (RiftSwatch){file, (size_t)RIFT_MIN(width, SWATCH_SIDE), (size_t)RIFT_MIN(height, SWATCH_SIDE), NULL};
	swatch->texels = rift_alloc_raw(arena, swatch->width * swatch->height, 4);
}

RiftColours rift_colours_load(const RiftScene *scene, size_t largest_file, RiftArena *arena, size_t jobs)
{
	RiftSwatch *swatches = RIFT_NEW(arena, RiftSwatch, scene->images.count);
	for (size_t i = 0; i < scene->materials.count; i++)
	{
		uint32_t image = scene->materials.items[i].base_texture.image;
		if (image != RIFT_NO_INDEX)
			plan_swatch(&swatches[image], scene->images.items[image].bytes, largest_file, arena);
	}
	rift_parallel_for(jobs, scene->images.count, decode_swatch, swatches);
	return (RiftColours){scene, swatches};
}

const float *rift_colours_uvs(const RiftColours *colours, const RiftPart *part)
{
	const RiftTextureUse *texture = &rift_scene_material(colours->scene, part->material)->base_texture;
	bool is_textured = texture->image != RIFT_NO_INDEX && texture->uv_set < RIFT_COLOUR - RIFT_TEXCOORD;
	return is_textured ? part->attributes[RIFT_TEXCOORD + texture->uv_set] : NULL;
}

bool rift_colours_are_known(const RiftColours *colours, const RiftPart *part)
{
	uint32_t image = rift_scene_material(colours->scene, part->material)->base_texture.image;
	return !rift_colours_uvs(colours, part) || colours->swatches[image].texels;
}

/* By doubling a small angle, since libm's sine differs from one system to the next. */
static void turn(double uv[2], double radians)
{
	double sine = radians / 4096, cosine = 1 - sine * sine / 2;
	for (int i = 0; i < 12; i++)
	{
		double doubled = 2 * sine * cosine;
		cosine = cosine * cosine - sine * sine;
		sine = doubled;
	}
	double u = uv[0], v = uv[1];
	uv[0] = cosine * u + sine * v;
	uv[1] = cosine * v - sine * u;
}

static size_t texel_index(double at, uint32_t wrap, size_t size)
{
	if (wrap == MIRRORED_REPEAT)
		at = 1 - fabs(at - 2 * floor(at / 2) - 1);
	else if (wrap != CLAMP_TO_EDGE)
		at -= floor(at);
	return at >= 1 ? size - 1 : at > 0 ? (size_t)(at * (double)size) : 0;
}

static RiftColour texture_colour(const RiftSwatch *swatch, const RiftTextureUse *texture, double u, double v)
{
	if (!swatch->texels)
		return (RiftColour){{0.6, 0.6, 0.6}, 1};
	double uv[2] = {u * texture->scale[0], v * texture->scale[1]};
	if (texture->rotation != 0)
		turn(uv, texture->rotation);
	size_t x = texel_index(uv[0] + texture->offset[0], texture->wrap_s, swatch->width);
	size_t y = texel_index(uv[1] + texture->offset[1], texture->wrap_t, swatch->height);
	const uint8_t *texel = swatch->texels[y * swatch->width + x];
	return (RiftColour){{texel[0] / 255.0, texel[1] / 255.0, texel[2] / 255.0}, texel[3] / 255.0};
}

static double blend(const float *values, size_t width, const uint16_t *corners, double u, double v)
{
	return (1 - u - v) * values[width * corners[0]] + u * values[width * corners[1]] + v * values[width * corners[2]];
}

/* A square root is near enough to the sRGB curve, and is the same on every system. */
static double to_screen(double linear)
{
	return linear >= 1 ? 1 : linear > 0 ? sqrt(linear) : 0;
}

RiftColour rift_colour_at(const RiftColours *colours, const RiftPart *part, size_t triangle, double u, double v)
{
	const RiftSceneMaterial *material = rift_scene_material(colours->scene, part->material);
	const uint16_t *corners = part->indices + 3 * triangle;
	const float *uvs = rift_colours_uvs(colours, part), *tints = part->attributes[RIFT_COLOUR];
	double tint[4];
	for (size_t k = 0; k < 4; k++)
		tint[k] = material->base_colour[k] * (tints ? blend(tints + k, 4, corners, u, v) : 1);
	RiftColour texel = {{1, 1, 1}, 1};
	if (uvs)
		texel = texture_colour(&colours->swatches[material->base_texture.image], &material->base_texture,
		                       blend(uvs, 2, corners, u, v), blend(uvs + 1, 2, corners, u, v));
	return (RiftColour){
	    {texel.rgb.x * to_screen(tint[0]), texel.rgb.y * to_screen(tint[1]), texel.rgb.z * to_screen(tint[2])},
	    texel.alpha * tint[3]};
}
