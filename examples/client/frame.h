/* What to draw. The level and the range fill a frame, and the renderer draws it. */
#ifndef CLIENT_FRAME_H
#define CLIENT_FRAME_H

#include "mesh.h"

#define WHITE ((Vec3){1, 1, 1})

typedef struct Draw
{
	const Mesh *mesh;
	uint32_t first_index, index_count;
	Mat4 matrix;
	/* A sphere around it. */
	Vec3 centre;
	double radius;
	Vec3 tint;
	/* It stands between the camera and the player. */
	bool is_faded;
} Draw;

typedef struct Frame
{
	Vec3 camera, forward;
	/* Shadows are drawn around this point. */
	Vec3 focus;
	Vec3 to_sun;
	Draw *draws;
	size_t count, capacity;
} Frame;

/* All of a mesh, untinted, and tried against no sphere. */
Draw draw_whole(const Mesh *mesh, Mat4 matrix);
void frame_add(Frame *frame, Draw draw);
/* By material and then mesh, so that the copies of a model, from any cell, can share a draw call. */
void frame_sort(Frame *frame);

#endif
