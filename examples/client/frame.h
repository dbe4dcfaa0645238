/* What to draw. The level and the range fill a frame, and the renderer draws it. */
#ifndef CLIENT_FRAME_H
#define CLIENT_FRAME_H

#include "mesh.h"

#define WHITE ((Vec3){1, 1, 1})
/* From the bottom of the picture to its top. */
#define FIELD_OF_VIEW (60 * DEGREES)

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

typedef struct Rod
{
	Vec3 start, direction;
	double length, width;
	Vec3 colour;
} Rod;

typedef struct Frame
{
	Vec3 camera, forward;
	/* Shadows are drawn around this point. */
	Vec3 focus;
	Vec3 to_sun;
	/* From 0 to 1. The sky's light then fades, and the player's lamp comes on. */
	double indoors;
	Draw *draws;
	size_t count, capacity;
} Frame;

/* All of a mesh, untinted, and tried against no sphere. */
Draw draw_whole(const Mesh *mesh, Mat4 matrix);
void frame_add(Frame *frame, Draw draw);
void frame_add_rod(Frame *frame, const Mesh *cylinder, Rod rod);
/* By material and then mesh, so that the copies of a model, from any cell, can share a draw call. */
void frame_sort(Frame *frame);

#endif
