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

static inline double rift_look_contrast(const RiftLook *look, size_t face, size_t other)
{
	return rift_vec3_length(rift_vec3_sub(look->colours[face], look->colours[other]));
}

#endif
