/* The colour that a surface shows: its material's, times its base texture's, times its vertices'. */
#ifndef RIFT_BAKE_COLOURS_H
#define RIFT_BAKE_COLOURS_H

#include "bake/mesh.h"

typedef struct RiftSwatch RiftSwatch;

typedef struct RiftColours
{
	const RiftScene *scene;
	/* A small copy of each of the scene's images. */
	RiftSwatch *swatches;
} RiftColours;

/* As a screen shows it, from 0 to 1. */
typedef struct RiftColour
{
	RiftVec3 rgb;
	double alpha;
} RiftColour;

/* A base texture whose file has more bytes than `largest_file`, or is no PNG or JPEG, stays unknown. */
RiftColours rift_colours_load(const RiftScene *scene, size_t largest_file, RiftArena *arena, size_t jobs);

/* NULL if the part shows no base texture. */
const float *rift_colours_uvs(const RiftColours *colours, const RiftPart *part);
bool rift_colours_are_known(const RiftColours *colours, const RiftPart *part);

/* At the point of a triangle where its second and third corners weigh `u` and `v`. An unknown texture is grey. */
RiftColour rift_colour_at(const RiftColours *colours, const RiftPart *part, size_t triangle, double u, double v);

#endif
