/* A map's materials, with their base colour textures on the GPU. */
#ifndef CLIENT_MATERIALS_H
#define CLIENT_MATERIALS_H

#include "gl.h"

typedef struct Material
{
	RiftMapMaterial source;
	/* Zero if it has no base colour texture that can be read. */
	GLuint image, sampler;
} Material;

typedef struct Materials
{
	Material *items;
	GLuint *images;
	uint32_t count, image_count;
} Materials;

/* Free them whatever the result. */
bool materials_load(Materials *materials, const RiftMap *map, RiftError *error);
void materials_free(Materials *materials);

/* Plain white for RIFT_MAP_NONE, and then `materials` may be NULL. */
const Material *materials_find(const Materials *materials, uint32_t number);

#endif
