#include "materials.h"

#include "support.h"

#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

static GLuint upload_image(const RiftMapImage *file)
{
	int width, height;
	stbi_uc *pixels =
	    file->size <= INT_MAX ? stbi_load_from_memory(file->bytes, (int)file->size, &width, &height, NULL, 4) : NULL;
	if (!pixels)
	{
		fputs("client: an image of the map is in a format that this client cannot show\n", stderr);
		return 0;
	}
	GLuint image;
	glGenTextures(1, &image);
	glBindTexture(GL_TEXTURE_2D, image);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
	glGenerateMipmap(GL_TEXTURE_2D);
	stbi_image_free(pixels);
	return image;
}

static GLuint make_sampler(const RiftMapTexture *texture)
{
	GLuint sampler;
	glGenSamplers(1, &sampler);
	glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, (GLint)texture->wrap_s);
	glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, (GLint)texture->wrap_t);
	glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture->mag_filter ? (GLint)texture->mag_filter : GL_LINEAR);
	glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
	                    texture->min_filter ? (GLint)texture->min_filter : GL_LINEAR_MIPMAP_LINEAR);
	return sampler;
}

static bool load_texture(Materials *materials, Material *material, const RiftMap *map, RiftError *error)
{
	uint32_t number = material->source.textures[RIFT_MAP_BASE_COLOUR_TEXTURE].texture;
	RiftMapTexture texture = {.image = RIFT_MAP_NONE};
	if (number != RIFT_MAP_NONE && !rift_map_texture(map, number, &texture, error))
		return false;
	if (texture.image == RIFT_MAP_NONE)
		return true;
	RiftMapImage file;
	if (!rift_map_image(map, texture.image, &file, error))
		return false;
	if (!materials->images[texture.image])
		materials->images[texture.image] = upload_image(&file);
	material->image = materials->images[texture.image];
	material->sampler = make_sampler(&texture);
	return true;
}

bool materials_load(Materials *materials, const RiftMap *map, RiftError *error)
{
	const RiftMapInfo *info = rift_map_info(map);
	*materials = (Materials){allocate(info->material_count, sizeof(Material)),
	                         allocate(info->image_count, sizeof(GLuint)), info->material_count, info->image_count};
	for (uint32_t i = 0; i < materials->count; i++)
		if (!rift_map_material(map, i, &materials->items[i].source, error) ||
		    !load_texture(materials, &materials->items[i], map, error))
			return false;
	return true;
}

void materials_free(Materials *materials)
{
	for (uint32_t i = 0; i < materials->count; i++)
		glDeleteSamplers(1, &materials->items[i].sampler);
	glDeleteTextures((GLsizei)materials->image_count, materials->images);
	free(materials->items);
	free(materials->images);
}

const Material *materials_find(const Materials *materials, uint32_t number)
{
	static const Material plain = {.source.base_colour = {1, 1, 1, 1}};
	return number == RIFT_MAP_NONE ? &plain : &materials->items[number];
}
