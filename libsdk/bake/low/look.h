/* How the faces of a surface look. */
#ifndef RIFT_BAKE_LOW_LOOK_H
#define RIFT_BAKE_LOW_LOOK_H

#include "bake/low/surface.h"

typedef struct RiftLook
{
	RiftVec3 *colours;
	/* The first face of each face's chart: a stretch over which the texture and the vertex colours run on unbroken. */
	uint32_t *charts;
	/* For each edge that comes before its twin: how much it shows as a line, from 0 to 1. */
	float *lines;
} RiftLook;

RiftLook rift_look_make(const RiftSurface *surface, const RiftColours *colours, RiftArena *arena);

/* Colours that were guessed may lie farther apart than black and white do. */
#define RIFT_MOST_CONTRAST 1.75

static inline double rift_look_contrast(const RiftLook *look, size_t face, size_t other)
{
	double distance = rift_vec3_length(rift_vec3_sub(look->colours[face], look->colours[other]));
	return RIFT_MIN(distance, RIFT_MOST_CONTRAST);
}

#endif
