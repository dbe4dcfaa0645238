/* The low version of one mesh. */
#ifndef RIFT_BAKE_LOW_SIMPLIFY_H
#define RIFT_BAKE_LOW_SIMPLIFY_H

#include "bake/low/pattern.h"

/* A mesh with this many faces has some to spare, so at a thrift of 1 its outline is held at every height. */
#define RIFT_RICH_FACE_COUNT 6000

typedef struct RiftSimplifyOptions
{
	RiftStance stance;
	/* Above 1, it pays that many times the fair price for fewer triangles. */
	double thrift;
	const RiftColours *colours;
	/* How many other meshes a pattern would serve. */
	size_t kin_count;
	size_t jobs;
} RiftSimplifyOptions;

/*
 * Gives the mesh itself where no simpler one covers as well. Otherwise sets `pattern`, if one would save work.
 * The results are in `arena`, and nothing of them in `scratch`.
 */
const RiftMesh *rift_simplify(const RiftMesh *mesh, const RiftSimplifyOptions *options, const RiftPattern **pattern,
                              RiftArena *arena, RiftArena *scratch);

#endif
